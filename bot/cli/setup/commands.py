"""`manifest`, `init` and `doctor`. Each imports its own machinery, so that --help answers at once."""

from typing import Annotated, Literal

import typer

Url = Annotated[str | None, typer.Option(help="The bot's public https:// address, for HTTP in place of Socket Mode.")]
AgentSurface = Annotated[bool, typer.Option(help="Slack's agent features. Guests cannot use an app that has them.")]


def manifest(
    url: Url = None,
    form: Annotated[Literal["json", "yaml"], typer.Option("--format", help="JSON, or YAML.")] = "json",
    agent_surface: AgentSurface = True,
) -> None:
    """Print the Slack app's manifest, for the features in use."""
    from threadesk.adapters.runtime import process
    from threadesk.bot.cli.setup.start import print_manifest

    process.run(print_manifest(url, form, agent_surface=agent_surface))


def init(url: Url = None, agent_surface: AgentSurface = True) -> None:
    """Write the configuration files and .env, and print a link that creates the Slack app."""
    from threadesk.adapters.runtime import process
    from threadesk.bot.cli.setup.start import initialise

    process.run(initialise(url, agent_surface=agent_surface))


def doctor() -> None:
    """Check Slack, the agents, the model, the sandbox and the database, and name each fix."""
    from threadesk.adapters.runtime import process
    from threadesk.bot.cli.setup.doctor import examine

    process.run(examine())
