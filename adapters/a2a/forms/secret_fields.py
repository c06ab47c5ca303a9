"""Takes the entries of a form's secret fields out of an answer before it is stored, and puts them back to send it."""

import json
from typing import Any

from threadesk.adapters.a2a.forms.entries import blank
from threadesk.adapters.a2a.forms.schema import is_marked_secret
from threadesk.adapters.a2a.prompt import Answer, Entries, Field, PromptContent

MASK = "••••"  # stands where a secret was
_SAMPLE_VALUES = ("default", "example", "examples")


def split_secrets(prompt: PromptContent, answer: Answer) -> tuple[Answer, Entries]:
    """The answer as it may be stored, and the entries that were taken out of it."""
    names = [field.name for field in prompt.fields if field.secret]
    secrets = {name: answer.values[name] for name in names if not blank(answer.values.get(name))}
    if not secrets:
        return answer, {}
    values = answer.values | dict.fromkeys(secrets, MASK)
    return answer.model_copy(update={"values": values}), secrets


def with_secrets(answer: Answer, secret: str | None) -> Answer:
    """The answer as it was given. `secret` is the JSON of the entries that were taken out."""
    if not secret:
        return answer
    return answer.model_copy(update={"values": answer.values | json.loads(secret)})


def is_withheld(field: Field, entry: object) -> bool:
    """Whether an entry only marks the place of a secret."""
    return field.secret and entry == MASK


def without_secret_defaults(schema: Any) -> Any:
    """An agent's schema, without the values that it suggests for secrets."""
    if isinstance(schema, list):
        return [without_secret_defaults(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    branches = schema.get("anyOf")
    candidates = [schema, *branches] if isinstance(branches, list) else [schema]
    is_secret = any(isinstance(each, dict) and is_marked_secret(each) for each in candidates)
    dropped = _SAMPLE_VALUES if is_secret else ()
    return {key: without_secret_defaults(value) for key, value in schema.items() if key not in dropped}
