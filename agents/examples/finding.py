"""Tells the examples in a message from its prose."""

import ast
import re
import textwrap
from collections.abc import Iterable, Iterator

from threadesk.agents.examples.meaning import parse_example, value_source
from threadesk.agents.examples.syntax import (
    JSON,
    RELATION,
    SET_UP,
    START,
    TOKEN,
    TOKEN_NAME,
    WITH_RAISES,
    bracket_ends,
    call_end,
    free_names,
    parse,
    prepares,
    straighten,
)

_ATTEMPTS = 40  # ways to end an example that are tried, so that a long line costs linear time
_CONTINUES = re.compile(
    r" *(?:[+%=<>→]|/(?!/ [^\W\d])|\* *[\w(*]|->|!=|or\b|또는|"
    r"이상|이하|미만|초과|보다|[이가] ?아[니닌닙]|[가-힣 ]{0,12}(?:면 ?안|지 ?[않말마]))|,\d{3}\b|[(\[]"
)
_REMARK = re.compile(r" +// [^\W\d]")
_UNCLOSED = re.compile(r"[^()]*(?:==|->|→)")
_DANGLING = re.compile(r"(?:==|->|=>|→)[ \t]*$")
_PAIR = re.compile(
    r"(?<!\w)(?:input|입력값?)[*_]? ?:[*_]?\s{0,9}(?P<given>\S(?:(?!input ?:|입력값? ?:)[^\n]){0,2000}?)"
    r"(?:[ ,;/→]|->|=>){0,9}\s{0,9}(?:[-•] )?[*_]?"
    r"(?:(?:expected )?output|expected|출력값?|결과)[*_]? ?:[*_]?\s{0,9}(?P<wanted>`[^`\n]+`|(?=\S))",
    re.IGNORECASE,
)
# A bug report gives the wrong value first. Read as an example, it would pass the bug.
_OBSERVED = re.compile(
    r"(?<=\))(?P<tick>`?)(?: (?:currently |now )?(?:returns|gives|raises|throws|is) [^\n]{1,80}?,? "
    r"(?:(?:but|when) (?:it )?(?=should|must)|(?P<plain>instead of|(?:but )?(?:I )?expected) )"
    r"|(?P<korean>[은는이가]) [^\n(]{1,40}?(?:는데|인데|지만|[이가] 아니라),? )"
)
_TYPE = re.compile(r"(?:an? )?(?:int|str|float|bool|list|dict|string|integer|number)\b(?!\()|[가-힣]")
_FENCE = re.compile(r"```(?:(?:python3?|py|pycon|text)(?=\s))?")
_INLINE_PROMPT = re.compile(r"(?<=[^\W\d]:) (?=>>> )")
_LEFTOVER = re.compile(r"^[\s`,;.*•-]*(?:(?:and|그리고|\d+[.)])[\s`,;.]*)*$")
_POLITE_ENDING = re.compile(
    r"^(?:[이가을를]|으?로)? ?(?:반환|리턴|발생|출력|나와|나오|되|돼|던져|던지|[이여]어?야|여야|입니다|"
    r"이고|이다|예외)[가-힣]*"
    r"(?: (?:[해합한함하돼됩된]|발생)[가-힣]*)*[.,]?"
)
_BULLET = re.compile(r"^\s*(?:[-*•]|\d+[.)])\s+")


def find_examples(text: str, function: str = "", variables: Iterable[str] = ()) -> tuple[list[str], str]:
    """The examples in a message, each as typed, and the remaining prose.

    `function` is the one that input and output pairs are about. `variables` are those that the code sets.
    """
    text = _INLINE_PROMPT.sub("\n", _FENCE.sub("\n", text))
    text = _OBSERVED.sub(_wanted_only, text)
    lines = _PAIR.sub(lambda pair: _as_call(pair, function), text).splitlines()
    examples: list[str] = []
    prose: list[str] = []
    known = set(variables)
    waiting: list[int] = []  # set-up lines, which stay prose until an example uses one
    unused: set[str] = set()
    for block in _blocks(lines):
        bare = _BULLET.sub("", block).strip().strip("`")
        if names := prepares(bare, known):
            known |= names
            unused |= names
            waiting.append(len(prose))
            prose.append(bare)
            continue
        found, rest = _split(block, bare, known)
        if unused and not unused.isdisjoint(TOKEN_NAME.findall(" ".join(found))):
            for index in waiting:
                examples.append(prose[index])
                prose[index] = ""
            waiting, unused = [], set()
        examples += found
        prose.append(rest)
    return examples, re.sub(r"\n{3,}", "\n\n", "\n".join(prose)).strip()


def _wanted_only(report: re.Match[str]) -> str:
    if re.search(r"\w\(", report[0]):
        return report[0]  # it spans another call
    return report["tick"] + ("은 " if report["korean"] else " should return " if report["plain"] else " ")


def _as_call(pair: re.Match[str], function: str) -> str:
    """With no one function to call, `?` makes the pair an example that is named as unreadable."""
    if _TYPE.match(pair["given"]):
        return pair[0]  # "input: a list, output: an int" describes the function
    return f"{function or '?'}({pair['given'].strip('` ')}) == {pair['wanted'].strip('`')}"


def _split(block: str, bare: str, known: set[str]) -> tuple[list[str], str]:
    """The examples of one block, and its prose."""
    if bare.startswith("?(") or WITH_RAISES.match(bare):
        return [bare], ""
    if known and "==" in bare and not parse_example(bare) and _compares(bare, known):
        return [f"assert {bare}"], ""
    found, rest, position = [], [], 0
    if block.startswith(">>>"):
        doctest, block = _before_prose(block)
        found.append(doctest)
    for start, end in _spans(block, known):
        found.append(block[start:end])
        rest.append(block[position:start].removesuffix("`"))
        position = end + block.startswith("`", end)
    if not position:
        return found, block
    parts = (_POLITE_ENDING.sub("", part.strip()) for part in (*rest, block[position:]))
    return found, " ".join(part.strip() for part in parts if not _LEFTOVER.match(part))


def _compares(line: str, known: set[str]) -> bool:
    """`result == 2` and `f(xs) == expected`, where each variable has been set."""
    tree = parse(line)
    match tree.body if tree else None:
        case [ast.Expr(ast.Compare() as comparison)]:
            words = free_names(comparison)
            return bool(words) and words <= known
    return False


def find_doctests(docstring: str) -> list[str]:
    return [block for block in _blocks(docstring.splitlines()) if block.startswith(">>>")] if ">>>" in docstring else []


def _blocks(lines: list[str]) -> Iterator[str]:
    """Each doctest with its output, and each other line, joined with the next while a call's bracket is open."""
    index = 0
    while index < len(lines):
        first = index
        index += 1
        if lines[first].lstrip().startswith(">>>"):
            while index < len(lines) and lines[index].strip() and not lines[index].lstrip().startswith(">>>"):
                index += 1
            yield textwrap.dedent("\n".join(lines[first:index])).strip()
            continue
        is_code = START.search(lines[first]) or SET_UP.match(lines[first])
        depth = _depth(lines[first]) if is_code else 0
        if is_code and index < len(lines) and (_DANGLING.search(lines[first][-20:]) or _opens_raises(lines[first])):
            depth += _depth(lines[index])
            index += 1
        while depth > 0 and index < len(lines) and lines[index].startswith((*" \t)]}[{\"'“",)):
            depth += _depth(lines[index])
            index += 1
        yield "\n".join(lines[first:index])


def _opens_raises(line: str) -> bool:
    return line.lstrip().startswith("with ") and "raises(" in line and line.rstrip().endswith(":")


def _before_prose(block: str) -> tuple[str, str]:
    """Splits off what follows a doctest's value with no blank line between."""
    lines = block.split("\n", 2)
    if len(lines) == 3 and value_source(lines[1].strip()) and not value_source(lines[2].split("\n")[0].strip()):
        return "\n".join(lines[:2]), lines[2]
    return block, ""


def _depth(line: str) -> int:
    return sum((token in "([{") - (token in ")]}") for token in TOKEN.findall(line))


def _spans(line: str, known: set[str]) -> Iterator[tuple[int, int]]:
    """Where the examples of a line are. What only looks like one is included, so that it gets named as unreadable."""
    closings = bracket_ends(line)
    position = 0
    while start := START.search(line, position):
        first, position = start.start(), start.end()
        if start["assert"] or start["value"]:
            body = position if start["assert"] else start.end("value")
        elif relation := RELATION.match(line, call_end(line, start, closings)):
            body = relation.end()
            if line.endswith(("def ", "does "), 0, first) or _is_signature(
                line[first : relation.start()], relation[0], known
            ):
                position = body
                continue
            if relation["vague"] and not _is_concrete(line[first : relation.start()]):
                continue
        elif position - 1 not in closings and _UNCLOSED.match(line, position):
            body = position
        else:
            continue
        ends = _ends(line, body, closings)
        end = next((end for end in reversed(ends) if parse_example(line[first:end])), None)
        position = max(position, end or ends[-1])
        typed = line[first:position]
        if start["assert"] and "(" not in typed and not (end and "=" in typed):
            continue  # the English word
        if typed.startswith(")", len(start[0])) and "==" not in typed and (not end or line[end : end + 2].strip("`.")):
            continue  # `parse() raises ValueError on bad input` only names the function
        yield first, position


def _ends(line: str, position: int, closings: dict[int, int]) -> list[int]:
    """Where an example may end, up to where the next one begins. The last is the farthest."""
    ends = [position]
    while token := TOKEN.search(line, position):
        if (
            token[0] in "`;#"
            or _REMARK.match(line, position)
            or (len(ends) > 1 and _begins_example(line, ends[-1], token, closings))
        ):
            break
        position = closings.get(token.start(), token.end()) if len(ends) < _ATTEMPTS else len(line)
        ends.append(position - (token[0].endswith(".") and token[0] != "..."))
    # `f(1) == 2 +` or `f(1) == 2 * n` must not be read as `f(1) == 2`.
    return [end for end in ends if not _CONTINUES.match(line, end)] or ends[-1:]


def _begins_example(line: str, previous: int, token: re.Match[str], closings: dict[int, int]) -> bool:
    start = START.match(line, token.start())
    if not start or line[previous - 1] in "=<>+-*/%" or line.endswith((" or", " not"), 0, previous):
        return False
    return bool(start["assert"] or start["value"] or RELATION.match(line, call_end(line, start, closings)))


def _is_concrete(call: str) -> bool:
    tree = parse(TOKEN.sub(straighten, call))
    return bool(tree and not free_names(tree))


def _is_signature(call: str, relation: str, known: set[str]) -> bool:
    """`add(a, b) returns their sum` and `add(a: int) -> int` describe a function; they are not examples."""
    tree = parse(f"def {call}: pass")
    function = tree.body[0] if tree else None
    if not isinstance(function, ast.FunctionDef) or relation.strip() == "==":
        return False
    required = function.args.args[: len(function.args.args) - len(function.args.defaults)]
    unset = any(argument.arg not in JSON and argument.arg not in known for argument in required)
    return unset or bool(function.args.vararg)
