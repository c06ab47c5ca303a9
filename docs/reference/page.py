"""Fills the tables into configuration.md.in, which has the page's headings and the prose between them."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from string import Template

import yaml

from docs.reference.commands import commands
from docs.reference.keys import keys_of
from threadesk.agents.manager.graph import Options as ManagerOptions
from threadesk.agents.reviewer.verdict import Options as ReviewerOptions
from threadesk.agents.worker.graph import Options as WorkerOptions
from threadesk.config.agent import AgentConfig, DelegateConfig
from threadesk.config.bot import BotConfig, ChannelConfig
from threadesk.config.callers import CallerConfig
from threadesk.config.files import Section
from threadesk.config.policy import Rule

_HERE = Path(__file__).parent
PAGE = _HERE.parent / "configuration.md"

# The sections that have a table of their own, by their placeholders. Any other stands in its parent's table.
TABLES: dict[str, type[Section]] = {
    "bot": BotConfig,
    "delegate": DelegateConfig,
    "channel": ChannelConfig,
    "rule": Rule,
    "caller": CallerConfig,
    "agent": AgentConfig,
    "manager": ManagerOptions,
    "worker": WorkerOptions,
    "reviewer": ReviewerOptions,
}


def variables() -> dict[str, str]:
    """Each environment variable's description, by its name."""
    return dict(yaml.safe_load((_HERE / "variables.yaml").read_text(encoding="utf-8")))


def render() -> str:
    tables = {placeholder: _key_table(section) for placeholder, section in TABLES.items()}
    tables["commands"] = _command_table()
    tables["variables"] = _table(("Variable", "Meaning"), ((f"`{name}`", text) for name, text in variables().items()))
    return Template((_HERE / "configuration.md.in").read_text(encoding="utf-8")).substitute(tables)


def _key_table(section: type[Section]) -> str:
    keys = keys_of(section, apart=TABLES.values())
    rows = ((f"`{key.path}`", key.kind, key.default, key.description) for key in keys)
    return _table(("Key", "Type", "Default", "Meaning"), rows)


def _command_table() -> str:
    rows = []
    for command in commands():
        rows.append((f"`threadesk {command.name}`", "", command.description))
        rows.extend(("", f"`{spelling}`", meaning) for spelling, meaning in command.parameters)
    return _table(("Command", "Argument", "Meaning"), rows)


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    rule = "|" + "---|" * len(headings)
    return "\n".join([_row(headings), rule, *map(_row, rows)])


def _row(cells: Sequence[str]) -> str:
    on_one_line = (" ".join(cell.split()) for cell in cells)
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in on_one_line) + " |"
