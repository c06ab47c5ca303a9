"""Parses a configuration file, and says in an operator's words what is wrong with one that cannot be used."""

import re
from pathlib import Path
from typing import Any

import yaml

SECRET = re.compile(r"(?<![\w-])(?:xox[a-z][-.]|xapp-|sk-(?=[\w-]{20}))[\w.-]+")
_VARIABLE = re.compile(r"[A-Z_][A-Z0-9_]*|[A-Za-z_]+|[A-Za-z_]\w{,19}")  # a long mix of letters and digits is a token

type _Keys = tuple[str, ...]  # the path from the top of the file to a node


class InvalidYaml(Exception):
    """A file cannot be used. The text says why, without naming the file."""


def read_yaml(path: Path) -> Any:
    """The file's content, or an empty mapping when it has none. Raises InvalidYaml."""
    try:
        content = path.read_bytes()
        loader = yaml.CSafeLoader(content)
        root = loader.get_single_node()
        if root is None:
            return {}
        _check(root, (), set())
        return loader.construct_document(root) or {}
    except OSError as error:
        problem = str(error.strerror)
    except yaml.MarkedYAMLError as error:
        problem = _describe_syntax_error(error, content)
    except yaml.YAMLError:
        problem = "is not UTF-8 text; save it as UTF-8"
    except (ValueError, RecursionError) as error:
        problem = str(error)
    raise InvalidYaml(problem)  # out here, so that no traceback carries the parser's excerpt of the file


def _line_of(node: yaml.Node) -> int:
    return int(node.start_mark.line) + 1


def _invalid(node: yaml.Node, keys: _Keys, problem: str) -> InvalidYaml:
    return InvalidYaml(f"line {_line_of(node)}: {'.'.join(keys)}: {problem}")


def _check(node: yaml.Node, keys: _Keys, seen: set[yaml.Node]) -> None:
    """Refuses secrets and repeated keys, and drops the keys that have no value."""
    if node in seen:  # through an alias
        return
    seen.add(node)
    if isinstance(node, yaml.MappingNode):
        _check_mapping(node, keys, seen)
    elif isinstance(node, yaml.SequenceNode):
        for index, item in enumerate(node.value):
            _check(item, (*keys, str(index)), seen)
    else:
        _check_scalar(node, keys)


def _check_mapping(node: yaml.MappingNode, keys: _Keys, seen: set[yaml.Node]) -> None:
    lines: dict[str, int] = {}
    for key, value in node.value:
        name = str(key.value) if isinstance(key, yaml.ScalarNode) else "?"
        if name in lines:  # YAML would keep the last in silence
            raise _invalid(key, (*keys, name), f"already set on line {lines[name]}; keep one")
        lines[name] = _line_of(key)
        _check(value, (*keys, name), seen)
    node.value = [(key, value) for key, value in node.value if not _is_blank(value)]


def _is_blank(value: yaml.Node) -> bool:
    """Whether nothing follows a key, as when all its lines are commented out. A written `null` is a value."""
    return not value.value and value.tag.endswith(":null")


def _check_scalar(node: yaml.Node, keys: _Keys) -> None:
    must_name_variable = keys[-1:] in (("token_env",), ("client_secret_env",)) and node.value not in ("", "~")
    if must_name_variable and not _VARIABLE.fullmatch(node.value):
        raise _invalid(node, keys, "must name a variable, such as BILLING_TOKEN; the token itself goes in .env")
    if SECRET.match(node.value):
        raise _invalid(node, keys, "looks like a secret; take it out of this file and put it in .env")


def _describe_syntax_error(error: yaml.MarkedYAMLError, content: bytes) -> str:
    line = error.problem_mark.line + 1 if error.problem_mark else 1
    lines = content.splitlines()
    if line <= len(lines) and re.match(rb" *\t", lines[line - 1]):
        return f"line {line}: indent with spaces, not tabs"

    before, no_break_space, _ = content.partition("\N{NO-BREAK SPACE}".encode())
    space_line = before.count(b"\n") + 1
    if no_break_space and space_line <= line:
        return f"line {line}: {error.problem}; line {space_line} has a no-break space, so type a plain one"

    first_line = error.context_mark.line + 1 if error.context_mark else line
    context = f" ({error.context} from line {first_line})" if first_line != line else ""
    return f"line {line}: {error.problem}{context}; check the indentation, and quote text that has : * @ or #"
