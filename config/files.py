"""Reads a process's YAML file into its typed settings."""

import os
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import InitErrorDetails, PydanticCustomError

from threadesk.config.yaml_reader import SECRET, InvalidYaml, read_yaml

PACKAGED = Path(__file__).parent

# Plain words for pydantic's types of error.
_WORDING = {
    **dict.fromkeys(
        ("model_type", "model_attributes_type", "dict_type"), "must be keys with values, as in `key: value`"
    ),
    **dict.fromkeys(("list_type", "tuple_type"), "must be a list, as in [a, b]"),
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "must be a whole number, with no unit or comma"),
    **dict.fromkeys(("float_type", "float_parsing"), "must be a number, with no unit or comma"),
    "string_type": "must be text; put it in quotes",
    "missing": "is required",
}


class ConfigError(Exception):
    """A mistake that the operator can fix. The command line prints it without a traceback."""


class Section(BaseModel):
    """A part of a YAML file. It is read-only, and refuses keys that it does not know."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, given: object) -> object:
        """Does what `extra="forbid"` would, with a hint: only the section knows which keys would have been right."""
        if not isinstance(given, dict):
            return given
        valid = list(cls.model_fields)
        errors = [_unknown_key(str(key), valid) for key in given if key not in valid]
        if errors:
            raise ValidationError.from_exception_data(cls.__name__, errors)
        return given


def _unknown_key(key: str, valid: list[str]) -> InitErrorDetails:
    similar = get_close_matches(key.lower(), valid, 1)
    if not similar:
        similar = [name for name in valid if key.lower() in name]
    hint = f"did you mean {similar[0]}?" if similar else f"the keys here are {', '.join(valid)}"
    return {"type": PydanticCustomError("extra_forbidden", f"unknown key; {hint}"), "loc": (key,), "input": None}


def home() -> Path:
    """The data folder."""
    return Path(os.environ.get("THREADESK_HOME") or "~/.threadesk").expanduser()


def folder() -> Path:
    """The configuration folder."""
    return Path(os.environ.get("THREADESK_CONFIG") or "threadesk").expanduser()


def locate(name: str) -> Path:
    """The operator's file for a process, or else the packaged one."""
    own = folder() / f"{name}.yaml"
    if own.exists():
        return own
    misnamed = own.with_suffix(".yml")
    if misnamed.exists():  # ignoring it would drop its policies in silence
        raise ConfigError(f"{misnamed}: rename it to {own.name}")
    return PACKAGED / own.name


def _config_error(source: object, *problems: str) -> ConfigError:
    text = "\n".join(f"{source}: {problem}" for problem in problems)
    return ConfigError(SECRET.sub("[hidden]", text))


def explain(error: ValidationError, source: object, *under: str) -> ConfigError:
    """Words a validation error: one line for each mistake, with its file and key, and without the value."""
    problems = []
    for mistake in error.errors():
        key = ".".join(str(part) for part in (*under, *mistake["loc"]))
        problem = _WORDING.get(mistake["type"]) or mistake["msg"].removeprefix("Value error, ")
        problems.append(f"{key}: {problem}" if key else problem)
    return _config_error(source, *problems)


def _read(path: Path) -> Any:
    try:
        return read_yaml(path)
    except InvalidYaml as error:
        raise _config_error(path, str(error)) from None


def _overlay(under: Any, over: Any) -> Any:
    """Lays one value over another. Mappings merge key by key; anything else, a list included, replaces."""
    if isinstance(under, dict) and isinstance(over, dict):
        return under | {key: _overlay(under.get(key), value) for key, value in over.items()}
    return over


def load[T: BaseModel](model: type[T], path: Path) -> T:
    """The file, laid over the packaged one of the same name."""
    settings = _read(path)
    packaged = PACKAGED / path.name
    if path != packaged and packaged.exists():
        settings = _overlay(_read(packaged), settings)
    try:
        return model.model_validate(settings)
    except ValidationError as error:
        raise explain(error, path) from None
