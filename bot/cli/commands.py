"""The commands of `threadesk`. Each imports its own machinery, so that --help answers at once."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Literal, NoReturn

import typer

from threadesk.bot.cli.modules import module
from threadesk.bot.cli.setup.commands import doctor, init, manifest

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)

Host = Annotated[str, typer.Option(help="The address that PORT is opened on.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON on standard output.")]
Folder = Annotated[
    Path | None, typer.Option(file_okay=False, help="Save the files that the run returns in this folder.")
]


@contextmanager
def _plain_errors() -> Iterator[None]:
    """Turns a ConfigError into its message and exit code 2, with no traceback."""
    from threadesk.config.files import ConfigError

    try:
        yield
    except ConfigError as error:
        print(error, file=sys.stderr)
        raise typer.Exit(2) from None


def _exec(command: list[str]) -> NoReturn:
    """Replaces this process with the command."""
    os.execv(command[0], command)


@app.callback()
def main() -> None:
    """Slack as the human console for A2A agents."""
    if "--help" in sys.argv:
        return
    with _plain_errors():
        from threadesk.config.dotenv import load_env

        load_env()


@app.command()
def up(host: Host = "127.0.0.1") -> None:
    """Run the bot and its agents, and restart any that crashes."""
    from threadesk.adapters.runtime import process
    from threadesk.bot.cli.supervisor import sole_supervisor, supervise
    from threadesk.config.bot import load_bot
    from threadesk.config.slack import load_slack

    async def run() -> int:
        load_slack()  # fails before anything is started
        with sole_supervisor():  # if another has the folder, the bot says so
            return await supervise(load_bot().agents, bot_command=module("bot", host), env=os.environ)

    process.run(run(), "up")


@app.command()
def bot(host: Host = "127.0.0.1") -> None:
    """Run the bot alone."""
    _exec(module("bot", host))


@app.command()
def agent(
    name: Annotated[str, typer.Argument(help="The name of its YAML file, without .yaml.")],
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="In place of the port in its YAML.")] = None,
    url: Annotated[str | None, typer.Option(help="The address that its card names, such as a balancer's.")] = None,
) -> None:
    """Run one agent alone: manager, worker, reviewer, or one of your own."""
    from threadesk.config.card import CARD_URL

    if url:
        os.environ[CARD_URL] = url
    options = [f"--host={host}"]
    if port:
        options.append(f"--port={port}")
    _exec(module("agents", name, *options))


@app.command()
def demo(port: Annotated[int, typer.Option(help="The page's port; 0 picks a free one.")] = 8765) -> None:
    """Run everything against a local stand-in for Slack, with a web page to try it in."""
    from threadesk.adapters.runtime import process
    from threadesk.bot.cli.demo import run_demo

    process.run(run_demo(port, module("bot")))


@app.command()
def audit(
    form: Annotated[Literal["jsonl", "csv"], typer.Option("--format", help="JSON Lines, or CSV.")] = "jsonl",
    since: Annotated[str | None, typer.Option(help="From this ISO 8601 date or time; UTC unless it says.")] = None,
    until: Annotated[str | None, typer.Option(help="Before this time, or through this date.")] = None,
    run: Annotated[str | None, typer.Option(help="Only the run with this id, or its start.")] = None,
    user: Annotated[str | None, typer.Option(help="Only this member id's runs and decisions.")] = None,
) -> None:
    """Print who asked what, each verdict, and who decided which content and when."""
    from threadesk.adapters.runtime import process
    from threadesk.bot.cli.audit import print_audit

    process.run(print_audit(form, since, until, run, user))


@app.command()
def approve() -> None:
    """Ask for an approval in Slack, and wait for the decision."""
    # This only lists it in --help: `main.py` runs it without Typer.
    raise typer.BadParameter("approve must be the first argument")


def erase(
    user: Annotated[str, typer.Option(help="This member id's runs, schedules, and answers in others' runs.")] = "",
    run: Annotated[str, typer.Option(help="The run with this id, or its start.")] = "",
    yes: Annotated[bool, typer.Option("--yes", help="Do it. Without this, only say what would be erased.")] = False,
) -> None:
    """Remove a person's or a run's words and files from the bot and its agents. Who decided what stays.

    Exit codes: 0 done, 1 something is left for another try, 2 bad input or no --yes.
    """
    from threadesk.adapters.runtime import process
    from threadesk.bot.cli import erase as erasing

    if bool(user.strip()) == bool(run.strip()):
        raise typer.BadParameter("give either --user or --run")
    process.run(erasing.erase(user.strip(), run.strip().lower(), confirmed=yes))


def ask(
    request: Annotated[list[str] | None, typer.Argument(help="What you need; - reads it from standard input.")] = None,
    file: Annotated[list[Path] | None, typer.Option(help="Add this text file to the request, as code.")] = None,
    resume: Annotated[str | None, typer.Option(metavar="RUN", help="Take this run up, or reply to it.")] = None,
    as_json: AsJson = False,
    save: Folder = None,
) -> None:
    """Make a request and follow it here. Without one, hold a conversation.

    Exit codes: 0 done, 1 failed, 2 bad input or configuration, 3 waits for a person, 4 rejected, 5 stopped,
    6 expired, 130 interrupted.
    """
    from threadesk.bot.cli.terminal import commands

    with _plain_errors():
        text = commands.read_request(request or [], file or [], resume)
    commands.run(commands.ask(text, resume, as_json, save))


def runs(
    run: Annotated[str | None, typer.Argument(help="A run's id, or its start.")] = None,
    limit: Annotated[int, typer.Option(min=1, max=1000, help="How many to list.")] = 20,
    as_json: AsJson = False,
    save: Folder = None,
) -> None:
    """List the runs of every console, or show one."""
    from threadesk.bot.cli.terminal import commands

    if save and run is None:
        raise typer.BadParameter("it needs a run's id", param_hint="--save")
    commands.run(commands.runs(run, limit, as_json, save))


def web() -> None:
    """Print the web console's address, and keep it served until Ctrl-C."""
    from threadesk.bot.cli.terminal import commands

    commands.run(commands.web())


for command in (manifest, init, doctor):
    app.command()(command)
if find_spec("threadesk.bot.cli.terminal"):  # each console can be removed
    app.command()(erase)
    app.command()(ask)
    app.command()(runs)
    app.command()(web)
