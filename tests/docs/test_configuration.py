"""docs/configuration.md is current, and leaves out no key, command or variable."""

import re

import pytest

from docs.reference.commands import commands
from docs.reference.keys import Key, keys_of, section_in
from docs.reference.page import PAGE, TABLES, render, variables
from tests.support.paths import ROOT
from threadesk.config.bot import Windows
from threadesk.config.budget import Budget
from threadesk.config.files import Section

SOURCE = ("adapters", "agents", "bot", "config")


class Undescribed(Section):
    """A class's docstring describes none of its fields."""

    first: int = 1
    second: bool = False
    """The second."""


def test_the_page_is_current():
    assert PAGE.read_text(encoding="utf-8") == render(), "run `make docs`"


@pytest.mark.parametrize("section", TABLES.values(), ids=list(TABLES))
def test_every_key_has_a_description(section):
    assert [key.path for key in keys_of(section) if not key.description] == []


def test_a_description_belongs_to_the_field_above_it():
    assert list(keys_of(Undescribed)) == [
        Key("first", "whole number", "`1`", ""),
        Key("second", "true or false", "`false`", "The second."),
    ]


def test_a_field_with_a_new_default_keeps_its_description():
    keys = {key.path: key for key in keys_of(Budget)}
    assert keys["per_task.calls"].default == "`40`"
    assert keys["per_day.calls"].default == "`2000`"
    assert keys["per_task.calls"].description.startswith("The most model calls")


def within(section):
    yield from section.__mro__
    for field in section.model_fields.values():
        inner = section_in(field.annotation)
        if inner:
            yield from within(inner)


def subclasses(parent):
    for child in parent.__subclasses__():
        yield child
        yield from subclasses(child)


def test_every_settings_class_is_on_the_page():
    shown = {section for table in TABLES.values() for section in within(table)}
    missing = [each for each in subclasses(Section) if each.__module__.startswith("threadesk.") and each not in shown]
    assert [each.__name__ for each in missing] == ["Recipe"]  # packaged data, not a setting


def test_every_command_and_argument_has_a_description():
    for command in commands():
        assert command.description, command.name
        assert [spelling for spelling, meaning in command.parameters if not meaning] == [], command.name


def test_the_listed_variables_are_those_that_the_source_names():
    source = "\n".join(path.read_text() for folder in SOURCE for path in (ROOT / folder).rglob("*.py"))
    named = set(re.findall(r'"((?:THREADESK|SLACK|OPENAI|DATABASE|XDG)_[A-Z_]*[A-Z]|BRAIN|PORT)"', source))
    named |= {f"THREADESK_{window.upper()}" for window in Windows.model_fields}
    named.discard("SLACK_CLIENT_ID")  # only removed, so that Bolt does not act on it
    # Leaves out the families, the proxies, which Python reads, and the tests' own.
    elsewhere = re.compile(r".*<NAME>|.*_PROXY|THREADESK_TEST_.*|THREADESK_SCREENSHOT")
    assert {name for name in variables() if not elsewhere.fullmatch(name)} == named
