import jsonschema
import pytest
from hypothesis import given

from tests.adapters.a2a.dialects.asking import junk, paused, sent
from threadesk.adapters.a2a.dialects import problems, write_answer
from threadesk.adapters.a2a.dialects.structured import URI
from threadesk.adapters.a2a.prompt import Answer
from threadesk.adapters.a2a.types import Message, Part

TEXT, BOOLEAN = {"type": "string"}, {"type": "boolean"}


def asked(schema, *more, **marker):
    request = Part(data=schema, metadata={URI: {"type": "input_schema", "id": "r", **marker}})
    return paused(Part(text="Deploy?"), request, *more)


def record(optional=None, **required):
    return {"type": "object", "properties": required | (optional or {}), "required": list(required)}


def value(prompt, **given):
    [part] = sent(prompt, **given).parts
    assert part.metadata[URI] == {"type": "structured_input", "id": "r", "answered_by": "person"}
    jsonschema.validate(part.data, prompt.ref["schema"])
    return part.data


FORM = record(
    {"ratio": {"type": "number", "default": 0.5}, "extra": {"type": "object", "required": ["k"]}},
    count={"type": "integer", "minimum": 1.0},
    zone={"$ref": "#/$defs/zone", "title": "Zone"},
    tags={"type": "array", "items": {"enum": ["x", "y"]}, "maxItems": 1},
    note={"anyOf": [TEXT, {"type": "null"}]},
    notify=BOOLEAN,
) | {"$defs": {"zone": {"enum": ["eu", "us"], "default": "us"}}}
FILLED = {"count": " 1,200 ", "zone": "eu", "tags": ["y"], "notify": False}


@pytest.mark.parametrize(
    ("schema", "choices", "text", "expected"),
    [
        (TEXT, (), "x", "x"),
        (record(city=TEXT), (), "x", {"city": "x"}),
        ({"enum": [1.0, "1", None]}, ("1", "1 (2)", "null"), "1 (2)", "1"),
        (record(n={"oneOf": [{"const": 1, "title": "One"}, {"const": 2}]}), ("One", "2"), "One", {"n": 1}),
    ],
)
def test_one_field_is_a_question_or_a_choice(schema, choices, text, expected):
    prompt = asked(schema)
    assert (prompt.kind, prompt.choices) == ("choice" if choices else "question", choices)
    assert value(prompt, text=text) == expected


def test_a_form():
    prompt = asked(FORM, answer_from="person")
    assert [(f.label, f.kind, f.required, f.default) for f in prompt.fields] == [
        ("count", "integer", True, None),
        ("Zone", "choice", True, "us"),
        ("tags", "choices", False, None),
        ("note", "text", False, None),
        ("notify", "boolean", True, None),
        ("ratio", "number", False, "0.5"),
        ("extra", "json", False, None),
    ]
    expected = FILLED | {"count": 1200, "note": None, "extra": {"k": 1}}
    assert value(prompt, values=FILLED | {"extra": "{“k”: 1}", "ratio": ""}) == expected


@pytest.mark.parametrize(
    ("name", "entered", "words"),
    [
        ("count", "", "needs an answer"),
        ("count", "1.5", "whole number"),
        ("count", "0", "Enter 1 or more"),
        ("ratio", "1,5", "a number"),
        ("ratio", "1e999", "a number"),
        ("zone", "mars", "choices"),
        ("tags", ["x", "y"], "at most 1"),
        ("extra", "NaN", "JSON"),
        ("extra", "{}", "'k'"),
    ],
)
def test_a_mistake_shows_on_its_field(name, entered, words):
    [(place, said)] = problems(asked(FORM), Answer(values=FILLED | {name: entered})).items()
    assert (place, words in said) == (name, True)


@pytest.mark.parametrize(
    ("schema", "kind"),
    [
        (BOOLEAN, "approval"),
        (record({"reason": TEXT}, deploy=BOOLEAN), "approval"),
        (record(region=TEXT, approved=BOOLEAN), "approval"),
        ({"required": ["approved"], "properties": 3}, "approval"),
        (record(name=TEXT, subscribe=BOOLEAN), "form"),
        (record({"name": TEXT}, subscribe=BOOLEAN), "form"),
        (record(reject=BOOLEAN), "form"),
        ("not a schema", "form"),
    ],
)
def test_what_is_an_approval(schema, kind):
    assert asked(schema, answer_from="person").kind == kind


def test_an_approval_shows_its_terms_and_needs_its_fields_only_for_a_yes():
    approved = BOOLEAN | {"description": "Wipes the disk"}
    count = {"type": "integer", "minimum": 2}
    prompt = asked(record({"comment": TEXT}, approved=approved, count=count, host={"const": "db1"}))
    assert all(words in prompt.text for words in ("Deploy?", "Wipes the disk", "db1"))
    assert [field.name for field in prompt.fields] == list(problems(prompt, Answer(approved=True))) == ["count"]
    assert value(prompt, approved=True, values={"count": "3"}) == {"approved": True, "count": 3, "host": "db1"}
    assert value(prompt, approved=False)["approved"] is False
    assert value(prompt, approved=False, text="later")["comment"] == "later"


def test_complaints_go_to_their_fields_and_the_request_stays_the_same():
    errors = [{"instanceLocation": "/tags/0", "error": "gone"}, {"instanceLocation": "", "error": "busy"}, 3]
    prompt = asked(FORM, Part(data={"errors": errors}, metadata={URI: {"type": "validation_error"}}))
    assert (prompt.complaints, prompt.ref, prompt.text) == ({"tags": "gone", "": "busy"}, asked(FORM).ref, "Deploy?")


def test_patterns_and_remote_or_endless_references_are_left_to_the_agent():
    schema = record(a=TEXT | {"pattern": "^(a+)+$"}, b={"$ref": "urn:elsewhere"}, c={"anyOf": [{"$ref": "#"}] * 30})
    assert problems(asked(schema), Answer(values={"a": "a" * 99 + "!", "b": "1", "c": "{}"})).keys() <= {"c"}


KEYWORDS = "type properties required enum const anyOf allOf items $ref # default minimum minItems minLength multipleOf"


@given(junk(*KEYWORDS.split(), "array", "string", "integer", "object", "null"))
def test_no_schema_raises_or_blocks_a_rejection(schema):
    prompt = asked(schema)
    answer = Answer(text="1", values={field.name: "1" for field in prompt.fields})
    problems(prompt, answer)
    write_answer(prompt, answer, Message("a", ()))
    approval = asked(record(approved=BOOLEAN, other=schema))
    assert sent(approval, approved=False).parts[0].data["approved"] is False


def test_an_approval_reads_the_same_whatever_the_order_of_its_keys():
    def prompt(order):
        terms = {name: {"const": 1} for name in order}
        return asked(record(approved=BOOLEAN, **terms), Part(data=dict.fromkeys(order, 2)))

    assert prompt("ab").text == prompt("ba").text
    assert prompt("ab").text.count('"b"') == 2
