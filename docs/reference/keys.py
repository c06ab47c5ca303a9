"""Reads the keys of a settings class, with their types, defaults and descriptions.

A description is the docstring under a field. It is read from the source here, so that no process pays for it at start.
"""

import ast
import inspect
import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeAliasType, Union, get_args, get_origin

from pydantic import JsonValue
from pydantic.fields import FieldInfo

from threadesk.config.files import Section

_PLAIN_TYPES = {
    bool: "true or false",
    int: "whole number",
    float: "number",
    str: "text",
    Path: "path",
    JsonValue: "any JSON",
}


@dataclass(frozen=True)
class Key:
    path: str
    kind: str
    default: str
    description: str


def keys_of(section: type[Section], apart: Collection[type[Section]] = (), prefix: str = "") -> Iterator[Key]:
    """The section's keys, and those of the sections within it, except for the ones that have a table `apart`."""
    for name, field in section.model_fields.items():
        inner = section_in(field.annotation)
        yield Key(prefix + name, _kind(field.annotation), _default(field), _description(section, name))
        if inner and inner not in apart:
            yield from keys_of(inner, apart, f"{prefix}{name}.")


def section_in(annotation: Any) -> type[Section] | None:
    """The section that a field holds, be it one, an optional one, a list or a mapping of them."""
    if isinstance(annotation, type) and issubclass(annotation, Section):
        return annotation
    return next(filter(None, map(section_in, get_args(annotation))), None)


def _kind(annotation: Any) -> str:
    """A type, in the words of someone who writes YAML."""
    if annotation in _PLAIN_TYPES:
        return _PLAIN_TYPES[annotation]
    if isinstance(annotation, TypeAliasType):
        return _kind(annotation.__value__)
    origin = get_origin(annotation)
    arguments = get_args(annotation)
    if origin is Annotated:
        return _kind(arguments[0])
    if origin in (Union, UnionType):
        return " or ".join(_kind(choice) for choice in arguments if choice is not NoneType)
    if origin is Literal:
        return " or ".join(f"`{choice}`" for choice in arguments)
    if origin in (list, tuple):
        return "list"
    if origin is dict or section_in(annotation):
        return "mapping"
    if callable(origin):
        return "`module:attribute`"
    raise TypeError(f"The reference has no word for the type {annotation}. Add one to {__name__}.")


def _default(field: FieldInfo) -> str:
    if field.is_required():
        return "required"
    default = field.get_default(call_default_factory=True)
    if isinstance(default, Section) or default in (None, "", (), [], {}):
        return ""
    if isinstance(default, str):
        return f"`{default}`"
    if isinstance(default, tuple):
        return f"`[{', '.join(default)}]`"
    return f"`{json.dumps(default)}`"


def _description(section: type[Section], name: str) -> str:
    """A field that only changes an inherited default keeps the description that it inherits."""
    for owner in section.__mro__:
        if issubclass(owner, Section) and name in _docstrings(owner):
            return _docstrings(owner)[name]
    return ""


@cache
def _docstrings(section: type[Section]) -> dict[str, str]:
    [definition] = ast.parse(inspect.getsource(section)).body
    assert isinstance(definition, ast.ClassDef)
    found = {}
    for statement, following in pairwise(definition.body):
        match statement, following:
            case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                found[name] = " ".join(text.split())
    return found
