"""The asking side of the structured-input dialect: writes a request, and judges what comes back."""

from dataclasses import replace
from typing import Any

from threadesk.adapters.a2a.dialects.structured import URI, find_marked_part
from threadesk.adapters.a2a.types import Message, Part
from threadesk.adapters.runtime.jsontext import Json

APPROVAL: Json = {
    "type": "object",
    "properties": {"approved": {"type": "boolean"}, "comment": {"type": "string"}},
    "required": ["approved"],
}


def question(choices: tuple[str, ...] = ()) -> Json:
    """The schema of an answer in words, or of one of the choices."""
    answer: Json = {"type": "string"}
    if choices:
        answer["enum"] = list(choices)
    return {"type": "object", "properties": {"answer": answer}, "required": ["answer"]}


def request(request_id: str, parts: tuple[Part, ...], schema: Json, marker: Json) -> Message:
    """The status message that shows `parts`, and asks for a value that fits the schema."""
    schema_part = Part(data=schema, metadata={URI: {**marker, "type": "input_schema", "id": request_id}})
    return Message(request_id, (*parts, schema_part), role="agent", extensions=(URI,))


def named_request(answer: Message) -> object:
    """The id of the request that the answer names, or None from a client that does not know the dialect."""
    tagged = find_marked_part(answer, "structured_input")
    return tagged.metadata[URI].get("id", "") if tagged else None


def value_of(answer: Message) -> Any:
    """The value that an answer gives: its marked part, or else its first data, or else its words."""
    tagged = find_marked_part(answer, "structured_input")
    if tagged:
        return tagged.data
    data = [part.data for part in answer.parts if part.data is not None]
    return data[0] if data else {"answer": answer.text}


def files_of(answer: Message) -> tuple[Part, ...]:
    return tuple(part for part in answer.parts if part.file)


def readdressed(answer: Message, request_id: str) -> tuple[Part, ...]:
    """The answer's parts for the agent that first asked. Who answered stays as it was."""
    tagged = find_marked_part(answer, "structured_input")
    if not tagged:
        return answer.parts
    marker = {**tagged.metadata[URI], "id": request_id}
    return (replace(tagged, metadata={URI: marker}), *files_of(answer))


def _problem(text: str, place: str = "", keyword: str = "") -> Json:
    return {"keywordLocation": keyword, "instanceLocation": place, "error": text}


def _pointer(path: Any) -> str:
    """A path as a JSON Pointer."""
    steps = (str(step).replace("~", "~0").replace("/", "~1") for step in path)
    return "".join(f"/{step}" for step in steps)


def _schema_errors(schema: Json, value: Any) -> list[Json]:
    # Imported late: start-up does not need them.
    from jsonschema import Draft202012Validator, validators
    from referencing import Registry

    validator_class = validators.validator_for(schema, Draft202012Validator)
    # An empty registry, so that a relayed schema's $ref fetches nothing.
    validator = validator_class(schema, registry=Registry())
    return [
        _problem(error.message, _pointer(error.absolute_path), _pointer(error.absolute_schema_path))
        for error in validator.iter_errors(value)
    ]


def problems(schema_part: Part, answer: Message) -> list[Json]:
    """Why the answer cannot be taken, as the errors of JSON Schema's basic output."""
    tagged = find_marked_part(answer, "structured_input")
    data = [part for part in answer.parts if part.data is not None]
    if not tagged and not data:
        # Words can answer a question in words, and nothing else: never an approval or a form.
        has_content = answer.text.strip() or files_of(answer)
        if not has_content or schema_part.data.get("required") != ["answer"]:
            return [_problem("Text cannot answer this request. Send a data part that fits its schema.")]
    elif schema_part.metadata[URI].get("answer_from") == "person":
        if not tagged or tagged.metadata[URI].get("answered_by") != "person":
            return [_problem("Only a person may answer this request, in a part marked answered_by: person.")]
    elif not tagged and len(data) > 1:
        return [_problem("Send exactly one data part.")]
    return _schema_errors(schema_part.data, value_of(answer))


def with_errors(asked: Message, message_id: str, errors: list[Json]) -> Message:
    """The request again, with the errors of the newest answer in place of any earlier ones."""
    earlier_errors = find_marked_part(asked, "validation_error")
    kept = [part for part in asked.parts if part is not earlier_errors]
    new_errors = Part(data={"valid": False, "errors": errors}, metadata={URI: {"type": "validation_error"}})
    return replace(asked, id=message_id, parts=(*kept, new_errors))
