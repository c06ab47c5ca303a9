"""Reads the commands of `threadesk` from the same definitions as their --help."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from typer.main import get_group

from threadesk.bot.cli.approve.arguments import make_parser
from threadesk.bot.cli.commands import app


@dataclass(frozen=True)
class Command:
    name: str
    description: str
    parameters: list[tuple[str, str]]  # how each is written, and what it means


def commands() -> Iterator[Command]:
    for name, command in get_group(app).commands.items():
        if name == "approve":
            yield _approve()
        else:
            yield Command(name, command.help or "", [_parameter(each) for each in command.params])


def _parameter(parameter: Any) -> tuple[str, str]:
    meaning = parameter.help or ""
    if parameter.param_type_name == "argument":
        return parameter.name.upper(), meaning
    if parameter.secondary_opts and parameter.default is True:
        meaning += f" `{parameter.secondary_opts[0]}` turns this off."
    elif parameter.default:
        meaning += f" The default is `{parameter.default}`."
    return parameter.opts[0], meaning


def _approve() -> Command:
    """It has a parser of its own, since it goes around Typer."""
    parser = make_parser()
    parameters = []
    for action in parser._actions:  # argparse has no public list of them
        spelling = action.option_strings[0] if action.option_strings else action.dest.upper()
        parameters.append((spelling, action.help or ""))
    return Command("approve", f"{parser.description} {parser.epilog}", parameters)
