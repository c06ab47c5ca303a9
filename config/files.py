"""Reads a process's YAML file into its typed settings."""

import os
import re
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import InitErrorDetails, PydanticCustomError

PACKAGED = Path(__file__).parent

_SECRET = re.compile(r"(?<![\w-])(?:xox[a-z][-.]|xapp-|sk-(?=[\w-]{20}))[\w.-]+")
_VARIABLE = re.compile(r"[A-Z_][A-Z0-9_]*|[A-Za-z_]+|[A-Za-z_]\w{,19}")  # a long mix of letters and digits is a token
_SHAPES = {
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
    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: object) -> object:
        """Here, because only the section knows which keys would have been right."""
        if isinstance(given, dict) and (unknown := [key for key in given if key not in cls.model_fields]):
            errors = [_unknown(str(key), list(cls.model_fields)) for key in unknown]
            raise ValidationError.from_exception_data(cls.__name__, errors)
        return given


def _unknown(key: str, valid: list[str]) -> InitErrorDetails:
    near = get_close_matches(key.lower(), valid, 1) or [each for each in valid if key.lower() in each]
    hint = f"did you mean {near[0]}?" if near else f"the keys here are {', '.join(valid)}"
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
    if (misnamed := own.with_suffix(".yml")).exists():  # ignoring it would drop its policies in silence
        raise ConfigError(f"{misnamed}: rename it to {own.name}")
    return PACKAGED / own.name


def _mistake(source: object, *problems: str) -> ConfigError:
    return ConfigError(_SECRET.sub("[hidden]", "\n".join(f"{source}: {problem}" for problem in problems)))


def explain(error: ValidationError, source: object, *under: str) -> ConfigError:
    """One line for each mistake, with its file and key, and without the value."""
    problems = []
    for each in error.errors():
        key = ".".join(map(str, (*under, *each["loc"])))
        what = _SHAPES.get(each["type"]) or each["msg"].removeprefix("Value error, ")
        problems.append(f"{key}: {what}" if key else what)
    return _mistake(source, *problems)


def _inspect(node: yaml.Node, keys: tuple[str, ...], seen: set[yaml.Node]) -> None:
    """Refuses secrets and repeated keys, of which YAML would keep the last in silence."""
    if node in seen:
        return
    seen.add(node)
    where = f"line {node.start_mark.line + 1}: {'.'.join(keys)}"
    if isinstance(node, yaml.MappingNode):
        lines: dict[str, int] = {}
        for key, value in node.value:
            name, line = str(key.value) if isinstance(key, yaml.ScalarNode) else "?", key.start_mark.line + 1
            if name in lines:
                raise ValueError(f"line {line}: {'.'.join((*keys, name))}: already set on line {lines[name]}; keep one")
            lines[name] = line
            _inspect(value, (*keys, name), seen)
        # A key whose lines are all commented out is not set.
        node.value = [(key, value) for key, value in node.value if value.value or not value.tag.endswith(":null")]
    elif isinstance(node, yaml.SequenceNode):
        for index, item in enumerate(node.value):
            _inspect(item, (*keys, str(index)), seen)
    elif keys[-1:] == ("token_env",) and node.value not in ("", "~") and not _VARIABLE.fullmatch(node.value):
        raise ValueError(f"{where}: must name a variable, such as BILLING_TOKEN; the token itself goes in .env")
    elif _SECRET.match(node.value):
        raise ValueError(f"{where}: looks like a secret; take it out of this file and put it in .env")


def _syntax(error: yaml.MarkedYAMLError, content: bytes) -> str:
    line = error.problem_mark.line if error.problem_mark else 0
    if re.match(rb" *\t", b"".join(content.splitlines()[line : line + 1])):
        return f"line {line + 1}: indent with spaces, not tabs"
    if (at := content.find("\N{NO-BREAK SPACE}".encode())) >= 0 and (above := content.count(b"\n", 0, at)) <= line:
        return f"line {line + 1}: {error.problem}; line {above + 1} has a no-break space, so type a plain one"
    begun = error.context_mark.line if error.context_mark else line
    context = f" ({error.context} from line {begun + 1})" if begun != line else ""
    return f"line {line + 1}: {error.problem}{context}; check the indentation, and quote text that has : * @ or #"


def _read(path: Path) -> Any:
    try:
        loader = yaml.CSafeLoader(content := path.read_bytes())
        if (root := loader.get_single_node()) is None:
            return {}
        _inspect(root, (), set())
        return loader.construct_document(root) or {}
    except OSError as error:
        problem = str(error.strerror)
    except yaml.MarkedYAMLError as error:
        problem = _syntax(error, content)
    except yaml.YAMLError:
        problem = "is not UTF-8 text; save it as UTF-8"
    except (ValueError, RecursionError) as error:
        problem = str(error)
    raise _mistake(path, problem)


def _overlay(under: Any, over: Any) -> Any:
    """Mappings merge key by key. Anything else, a list included, replaces."""
    if isinstance(under, dict) and isinstance(over, dict):
        return under | {key: _overlay(under.get(key), value) for key, value in over.items()}
    return over


def load[T: BaseModel](model: type[T], path: Path) -> T:
    """The file, laid over the packaged one of the same name."""
    settings, packaged = _read(path), PACKAGED / path.name
    if path != packaged and packaged.exists():
        settings = _overlay(_read(packaged), settings)
    try:
        return model.model_validate(settings)
    except ValidationError as error:
        raise explain(error, path) from None
