"""Finds what YAML would drop from bot.yaml in silence: an unquoted `#channel` is a comment to it."""

import json
import re
from collections.abc import Collection, Iterator
from pathlib import Path

import yaml

_QUOTE_IT = 'YAML reads an unquoted #name as a comment, so write "#name" in quotes'
_HASH_NAME = re.compile(r"\s*#(?P<name>[^\s#:,A-Z]+)(?P<after>[:,]?)")

type _Entry = tuple[yaml.Node, yaml.Node]  # a key and its value


def lost_names(path: Path, known_keys: Collection[str]) -> list[str]:
    """A complaint for each such place. A line such as `#default: x` is a known key that was commented out."""
    try:
        content = path.read_bytes()
        root = yaml.compose(content, yaml.CSafeLoader)
    except (OSError, yaml.YAMLError, RecursionError):
        return []  # loading the file explains these
    lines = content.decode(json.detect_encoding(content), errors="replace").splitlines()
    sections = _entries(root)
    ends = [key.start_mark.line for key, _ in sections[1:]] + [len(lines)]
    problems: list[str] = []
    for (key, value), end in zip(sections, ends, strict=False):
        if key.value == "policies":
            problems += _in_policies(value, lines)
        elif key.value == "channels":
            problems += _in_channel_keys(lines, key.start_mark.line + 1, end, known_keys)
    return problems


def _entries(node: yaml.Node | None) -> list[_Entry]:
    return node.value if isinstance(node, yaml.MappingNode) else []


def _items(node: yaml.Node) -> list[yaml.Node]:
    return node.value if isinstance(node, yaml.SequenceNode) else []


def _is_blank(node: yaml.Node) -> bool:
    return not node.value and node.tag.endswith(":null")


def _hash_names(lines: list[str], start: int, end: int) -> Iterator[tuple[int, re.Match[str]]]:
    """The lines that begin with `#name`, each after its number."""
    for number, line in enumerate(lines[start:end], start + 1):
        match = _HASH_NAME.match(line)
        if match:
            yield number, match


def _in_policies(policies: yaml.Node, lines: list[str]) -> Iterator[str]:
    """A rule's key with no value is never taken for its default, which may be wider than what was meant."""
    for index, rule in enumerate(_items(policies)):
        for key, value in _entries(rule):
            where = f"line {key.start_mark.line + 1}: policies.{index}.{key.value}"
            if _is_blank(value):
                yield f"{where}: has no value. {_QUOTE_IT}; or take the key out"
            elif any(map(_is_blank, _items(value))):
                yield f"{where}: has an empty item. {_QUOTE_IT}"
            elif isinstance(value, yaml.SequenceNode) and value.flow_style:
                for _, match in _hash_names(lines, value.start_mark.line + 1, value.end_mark.line):
                    yield f"{where}: #{match['name']} is left out. {_QUOTE_IT}; or put a space after the #"


def _in_channel_keys(lines: list[str], start: int, end: int, known_keys: Collection[str]) -> Iterator[str]:
    for number, match in _hash_names(lines, start, end):
        is_indented = match.string[0].isspace()
        if is_indented and match["after"] == ":" and match["name"] not in known_keys:
            yield f"line {number}: channels: #{match['name']} is left out. {_QUOTE_IT}; or put a space after the #"
