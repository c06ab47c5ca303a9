"""A tool call as a card and as a form."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from threadesk.adapters.a2a.forms.arguments import argument_fields, entered_arguments
from threadesk.adapters.a2a.forms.calls import call_markdown, is_same
from threadesk.adapters.a2a.prompt import ToolCall
from threadesk.adapters.playground import shown
from threadesk.bot.slack.text import markdown

_leaves = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text()
_values = st.recursive(
    _leaves, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3)
)
seeded = settings(max_examples=100, derandomize=True, deadline=None)


def card(**arguments):
    return call_markdown(ToolCall(id="1", name="send", arguments=arguments))


@pytest.mark.parametrize(
    ("value", "row"),
    [
        (40, "- to: `40`"),
        ("40", '- to: `"40"`'),
        ("", '- to: `""`'),
        ("a ", '- to: `"a "`'),
        ({"city": "Busan", "tags": ["a"]}, "- to.city: `Busan`\n- to.tags[1]: `a`"),
        ("one\ntwo", "- to:\n  ```\n  one\n  two\n  ```"),
    ],
)
def test_each_argument_has_its_row(value, row):
    assert card(to=value) == f"**send**\n\n{row}"


@seeded
@given(st.text("`*_[]()<>!#-\\&;@ a\n", min_size=1, max_size=12), st.text("`*_[]()<>#. a", max_size=6))
def test_no_argument_becomes_markup_or_hides_the_next(value, name):
    text = shown({"blocks": markdown(card(**{name: value, "zz": "last"}))})
    assert "zz: last" in text.replace("`", "")
    for line in value.strip().split("\n"):
        assert line.strip().replace("\\", "") in text.replace("\\", "")


@seeded
@given(st.dictionaries(st.text(), _values, max_size=4))
def test_a_form_left_alone_changes_nothing(arguments):
    fields = argument_fields(arguments, "0:")
    entries = {field.name: field.default for field in fields if field.default != ""}
    edited, mistakes = entered_arguments(arguments, fields, "0:", entries)
    assert (is_same(edited, arguments), mistakes) == (True, {})


def test_an_entry_keeps_its_arguments_type():
    arguments = {"amount": 40, "note": "7", "tags": ["a"], "urgent": False, "body": "x" * 4000}
    fields = argument_fields(arguments, "")
    entries = {"amount": "1,250.5", "note": "8", "tags": "[“b”]", "urgent": True}
    edited, _ = entered_arguments(arguments, fields, "", entries)
    assert edited == {"amount": 1250.5, "note": "8", "tags": ["b"], "urgent": True, "body": "x" * 4000}
    _, mistakes = entered_arguments(arguments, fields, "", entries | {"amount": "lots", "tags": ""})
    assert list(mistakes) == ["amount", "tags"]
