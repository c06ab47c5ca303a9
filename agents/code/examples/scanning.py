"""Turns a whole message into tokens, and finds the lines that prepare its examples."""

import ast
import re
from collections.abc import Iterable, Iterator

from threadesk.agents.code.examples.blocks import before_prose, blocks
from threadesk.agents.code.examples.meaning import parse_example, value_source
from threadesk.agents.code.examples.names import is_known
from threadesk.agents.code.examples.syntax import TOKEN, TOKEN_NAME, WITH_RAISES, parse, prepares
from threadesk.agents.code.examples.tokens import Token, straightened, tokenize

_BULLET = re.compile(r"\s*(?:(?:[-*•]|\d+[.)])\s+)?")
_ASSIGNS = re.compile(r"`?[A-Za-z_]\w* ?=(?!=)")
_MAY_CLAIM = re.compile(r"\(|==|assert")
_RESULT = re.compile(r"""\s*(?:[-=]>|==|→|["'\[{]|-?\d[\d.]*\s*$|(?:True|False|None|should|returns|gives)\b)""")


def scan(text: str, names: Iterable[str]) -> tuple[str, list[Token]]:
    """The text, one block to a line, and its tokens. `names` are those that the code defines."""
    known = set(names)
    pieces = [piece for block in blocks(text.splitlines()) for piece in _pieces(block)]
    set_ups = _set_ups(pieces, known)
    text = "\n".join(pieces)
    tokens: list[Token] = []
    start = 0
    for index, piece in enumerate(pieces):
        end = start + len(piece)
        if index in set_ups:
            known |= set_ups[index]
            tokens.append(Token("U", start, end, _bare(piece)))
        elif piece.startswith(">>>"):
            tokens += _doctest(piece, start, known) or tokenize(text, start + len(">>>"), end, known)
        elif WITH_RAISES.match(_bare(piece)):
            tokens.append(_with_raises(_bare(piece), start, end, known))
        else:
            tokens += tokenize(text, end - len(_BULLET.sub("", piece, count=1)), end, known)
        tokens.append(Token("\n", end, end))
        start = end + 1
    return text, tokens


def _bare(piece: str) -> str:
    return _BULLET.sub("", piece, count=1).strip().strip("`")


def _pieces(block: str) -> Iterator[str]:
    """The block, with prose split from a doctest and `s = Stack(); s.push(1); s.pop() == 1` into its statements."""
    if block.startswith(">>>"):
        doctest, prose = before_prose(block)
        yield doctest
        yield from prose.splitlines()
        return
    start = 0
    if _ASSIGNS.match(block):
        depth = 0
        for token in TOKEN.finditer(block):
            depth += (token[0] in "([{") - (token[0] in ")]}")
            after_span = block.endswith(("`", "` "), 0, token.start())
            if not depth and (token[0] == ";" or (after_span and token[0] in (",", "/", "then"))):
                yield block[start : token.start()].strip()
                start = token.end()
    yield block[start:].lstrip() if start else block


def _set_ups(pieces: list[str], names: set[str]) -> dict[int, set[str]]:
    """The lines that prepare a later example, each with the names that it sets. Any other `n = 3` is prose."""
    known = set(names)
    used: dict[int, set[str]] = {}
    waiting: dict[int, set[str]] = {}
    unused: set[str] = set()
    for index, piece in enumerate(pieces):
        line = _bare(piece)
        prepared = prepares(line, known)
        has_result = index + 1 < len(pieces) and _RESULT.match(pieces[index + 1])
        if prepared and not has_result and _is_plain_python(line, known):
            known |= prepared
            unused |= prepared
            waiting[index] = prepared
        elif unused and _MAY_CLAIM.search(line) and not unused.isdisjoint(TOKEN_NAME.findall(line)):
            used |= waiting
            waiting = {}
            unused = set()
    return used


def _is_plain_python(line: str, known: set[str]) -> bool:
    """Whether the line can be run, and no comment says what a call in it gives."""
    tree = parse(straightened(line))
    if not tree or not is_known(tree, known):
        return False
    comment = next((token.start() for token in TOKEN.finditer(line) if token[0] == "#"), None)
    if comment is None or "(" not in line[:comment]:
        return True
    return all(token.symbol not in "VE" for token in tokenize(line, comment, len(line), known))


def _doctest(typed: str, start: int, known: set[str]) -> list[Token]:
    """The tokens of a doctest, or none if it is not Python. One with a value may be a pasted session that shows a
    fault, so it is judged as `call -> value` is."""
    example = parse_example(typed)
    tree = parse(example.code) if example else None
    if not example or not tree or not is_known(tree, known):
        return []
    end = start + len(typed)
    known |= _bound(tree)
    if example.kind == "runs":
        return [Token("A", start, end, typed)]
    is_value = example.kind == "raises" or value_source(example.expected)
    if not is_value:
        return [Token("P", start, end, typed)]
    result = Token("E" if example.kind == "raises" else "V", end, end, example.expected)
    return [Token("C", start, end, example.code, typed), Token(">", end, end), result]


def _bound(tree: ast.Module) -> set[str]:
    names = set()
    for node in ast.walk(tree):
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.ClassDef(name):
                names.add(name)
            case ast.alias(name, alias):
                names.add(alias or name.split(".")[0])
    return names


def _with_raises(typed: str, start: int, end: int, known: set[str]) -> Token:
    example = parse_example(typed)
    tree = parse(example.code) if example else None
    return Token("A" if tree and is_known(tree, known) else "X", start, end, typed)
