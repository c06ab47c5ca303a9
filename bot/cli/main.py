"""The entry point of the `threadesk` command."""

import sys


def app() -> None:
    """Runs the command that the arguments name.

    `approve` goes around Typer, which with the pydantic that it loads would take most of that command's start.
    """
    if sys.argv[1:2] == ["approve"]:
        from threadesk.bot.cli.approve import command

        sys.exit(command.main(sys.argv[2:]))

    from threadesk.bot.cli import commands

    commands.app()
