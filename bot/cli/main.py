"""The `threadesk` command. Each command imports its own machinery, so that --help answers at once."""

import os
import sys
from typing import Annotated, Literal, NoReturn

import typer

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)

Host = Annotated[str, typer.Option(help="The address that PORT is opened on.")]


def _module(name: str, *args: str) -> list[str]:
    # -P keeps the current folder, which may hold anything, off the import path.
    return [sys.executable, "-P", "-m", f"threadesk.{name}", *args]


def _become(command: list[str]) -> NoReturn:
    os.execv(command[0], command)


@app.callback()
def main() -> None:
    """Slack as the human console for A2A agents."""
    from dotenv import load_dotenv

    load_dotenv(".env", encoding="utf-8-sig", interpolate=False)


@app.command()
def up(host: Host = "127.0.0.1") -> None:
    """Run the bot and its agents, and restart any that crashes."""
    from threadesk.adapters import process
    from threadesk.bot.cli.supervisor import supervise
    from threadesk.config.bot import load_bot
    from threadesk.config.slack import load_slack

    async def run() -> int:
        load_slack()  # fails before anything is started
        return await supervise(load_bot().agents, bot_command=_module("bot", host), env=os.environ)

    process.run(run())


@app.command()
def bot(host: Host = "127.0.0.1") -> None:
    """Run the bot alone."""
    _become(_module("bot", host))


@app.command()
def agent(name: str) -> None:
    """Run one agent alone: manager, worker, reviewer, or one of your own."""
    _become(_module("agents", name))


@app.command()
def demo(port: Annotated[int, typer.Option(help="The page's port; 0 picks a free one.")] = 8765) -> None:
    """Run everything against a local stand-in for Slack, with a web page to try it in."""
    from threadesk.adapters import process
    from threadesk.bot.cli.demo import run_demo

    process.run(run_demo(port, _module("bot")))


@app.command()
def audit(
    form: Annotated[Literal["jsonl", "csv"], typer.Option("--format", help="JSON Lines, or CSV.")] = "jsonl",
    since: Annotated[str | None, typer.Option(help="From this ISO 8601 date or time; UTC unless it says.")] = None,
    until: Annotated[str | None, typer.Option(help="Before this time, or through this date.")] = None,
    run: Annotated[str | None, typer.Option(help="Only the run with this id.")] = None,
    user: Annotated[str | None, typer.Option(help="Only this member id's runs and decisions.")] = None,
) -> None:
    """Print who asked what, each verdict, and who decided which content and when."""
    from threadesk.adapters import process
    from threadesk.bot.cli.audit import print_audit

    process.run(print_audit(form, since, until, run, user))
