"""Turns a line of a message into tokens. Words get their symbols from `words`, and Python gets these:

C  a call that can be run      S  a signature, such as `add(a, b)`      X  a call or an assert that cannot be run
V  a value                     E  an exception's name                   U  a line that prepares later examples
A  an assert                   P  another complete condition            \\n the end of a line
"""

import ast
import re
from collections.abc import Set
from dataclasses import dataclass

from threadesk.agents.code.examples.meaning import LONGEST, parse_example
from threadesk.agents.code.examples.names import is_known, is_signature
from threadesk.agents.code.examples.syntax import (
    STRING,
    TOKEN,
    bracket_ends,
    free_names,
    parse,
    statements,
    straighten,
)
from threadesk.agents.code.examples.words import MARK, PHRASE, symbols_of

_NAME = r"[A-Za-z_][A-Za-z0-9_]*+(?:\.[A-Za-z_][A-Za-z0-9_]*+)*+"
_PIECE = re.compile(
    rf"(?P<call>(?:await )?{_NAME}\(|(?<!\S)\?\()"
    r"|(?P<grouped>-?\d{1,3}(?:,\d{3}){1,9}(?:\.\d+)?(?!\d))"
    r"|(?P<number>-?\.?[0-9](?:[eE][-+]\d|[A-Za-z0-9_]|\.(?=\d))*+)"
    rf"|(?P<string>[bfr]?{STRING})"
    r"|(?P<bracket>[(\[{])"
    rf"|(?P<phrase>(?i:{PHRASE})(?![A-Za-z]))"
    rf"|(?P<word>{_NAME}(?:['’][a-z]+)?|[^\W\x00-\x7f]++)"
    rf"|(?P<mark>{MARK}|\S)"
)
_PLAIN = r"""(?:-?(?:0|[1-9][0-9]{0,99})(?:\.[0-9]+)?|True|False|None|"[^"\\\n\0]*"|'[^'\\\n\0]*')"""
# These need no parser, which is what most of the time would go to.
_PLAIN_VALUE = re.compile(rf"{_PLAIN}|\[(?:{_PLAIN}(?:, ?{_PLAIN})*)?\]")
_PLAIN_CALL = re.compile(
    rf"(?!(?:and|as|assert|del|else|for|from|if|in|is|not|or|return|with)\()[A-Za-z_]\w*"
    rf"\((?:(?:{_PLAIN_VALUE.pattern})(?:, ?(?:{_PLAIN_VALUE.pattern}))*)?\)"
)
_CONSTANTS = {"true": "True", "false": "False", "none": "None", "null": "None"}
_ERROR = re.compile(r"(?:\w+\.)*(?:(?:[A-Z]\w*)?(?:Error|Exception)|StopIteration|SystemExit|KeyboardInterrupt)")
_TRAILER = re.compile(r"[(\[]|\.[a-z_][A-Za-z0-9_]*")
_OPERATOR = re.compile(r" ?(?:\*\*|//|[-+*/%]) ?(?![ >])")
_COMPARISON = re.compile(r" *(?:[=!<>]=|[<>])")
_RELATION = re.compile(r" *(?:==|->|=>|→)")
_CONDITION = re.compile(r"[=!]=|(?<![-=])[<>]|\) (?:not )?in |is not None|^assert\b")
_HOLDS_CLAIM = re.compile(r"\w\([^()]{0,200}\) ?(?:[-=→]|[a-z]+ )")
_MOST_OPERATORS = 20
_DEEPEST_REMARK = 3  # brackets of prose within which a value is still looked for, which keeps the time linear


@dataclass(slots=True)
class Token:
    """A piece of a message, with its symbol and its place."""

    symbol: str
    start: int
    end: int
    source: str = ""  # of Python, with straight quotes
    typed: str = ""  # of the call of a doctest: the whole doctest


def tokenize(text: str, start: int, end: int, known: Set[str]) -> list[Token]:
    """The tokens of one line, which may go on over line breaks inside brackets."""
    tokens = _Line(text[start:end], known).read()
    for token in tokens:
        token.start += start
        token.end += start
    return tokens


def straightened(source: str) -> str:
    """The source with straight quotes around its strings."""
    return source if source.isascii() else TOKEN.sub(straighten, source)


class _Line:
    def __init__(self, text: str, known: Set[str]) -> None:
        self.text = text
        self.known = known
        self.closings = bracket_ends(text) if re.search(r"[(\[{]", text) else {}
        self.tokens: list[Token] = []
        self.remarks: list[int] = []  # where the open brackets of prose end

    def read(self) -> list[Token]:
        """Reads the line as one condition in Python if it is that, and otherwise piece by piece."""
        position = self._condition(0, len(self.text))
        while piece := _PIECE.search(self.text, position):
            position = self._take(piece)
        return self.tokens

    @property
    def _previous(self) -> str:
        return self.tokens[-1].symbol if self.tokens else "\n"

    def _add(self, symbols: str, start: int, end: int, source: str = "") -> int:
        for symbol in symbols:
            self.tokens.append(Token(symbol, start, end, source))
        return end

    def _take(self, piece: re.Match[str]) -> int:
        """Adds the tokens of a piece, and returns where to read on."""
        start, end = piece.span()
        match piece.lastgroup:
            case "call":
                return self._call(start, end - 1)
            case "grouped":  # `1,000` is a number to a person and a tuple to Python
                return self._add("V~", start, end, piece[0].replace(",", ""))
            case "number":
                return self._value(start, end) or self._add("v", start, end)
            case "string":
                is_quotation = self._previous not in "=>rwo" and _HOLDS_CLAIM.search(piece[0])
                if is_quotation:
                    return start + 1
                return self._value(start, end) or self._add("v", start, end)
            case "bracket":
                return self._bracket(start)
            case "word":
                return self._word(piece[0], start, end)
        return self._mark(piece[0], start, end)

    def _mark(self, mark: str, start: int, end: int) -> int:
        if mark == "`":
            closing = self.text.find("`", end)
            if closing > 0:
                return self._condition(end, closing)
        if mark == "*" and self._previous in "VC" and self._multiplies(start):
            return self._add("u", start, end)
        if mark == ">" and not self.tokens:
            return end  # a quotation
        return self._add(symbols_of(mark), start, end, mark)

    def _multiplies(self, star: int) -> bool:
        """Whether a star has space on both sides or on neither. One that marks bold text has it on one."""
        following = self.text[star + 1 : star + 2]
        if following in "*`.,;":
            return False
        return self.text[star - 1] != "*" and self.text[star - 1].isspace() == following.isspace()

    def _word(self, word: str, start: int, end: int) -> int:
        if word.lower() in _CONSTANTS:
            return self._add("V", start, end, _CONSTANTS[word.lower()])
        if _ERROR.fullmatch(word) or (self._previous == "R" and re.fullmatch(r"(?:\w+\.)*[A-Z][a-z]\w*", word)):
            return self._add("E", start, end, word)
        if self._previous in "=o" and (word in self.known or "." in word):
            value_end = self._value(start, end)
            if value_end:
                return value_end
        symbols = symbols_of(word)
        opening = end + self.text.startswith(" ", end)
        if symbols == "u" and self.text.startswith("(", opening) and opening in self.closings:
            is_call = word in self.known or _RELATION.match(self.text, self.closings[opening])
            if is_call:  # a name that is not ASCII, or a space before the bracket
                return self._call(start, opening)
        if symbols == "e" and self._previous == "E":
            return end  # as in "a ValueError exception"
        if symbols == "k" and self._previous == "C" and not word.isascii():
            symbols = "r"
        return self._add(symbols, start, end, "Exception" if symbols == "e" else word)

    def _bracket(self, start: int) -> int:
        """A list, a dict, a tuple, or else a remark in brackets."""
        while self.remarks and self.remarks[-1] <= start:
            self.remarks.pop()
        end = self.closings.get(start)
        if end and len(self.remarks) < _DEEPEST_REMARK:
            inside = self.text[start:end]
            may_be_value = inside[0] != "(" or self._previous in "=o" or not _CONDITION.search(inside)
            value_end = may_be_value and self._value(start, end)
            if value_end:
                return value_end
            self.remarks.append(end)
        return self._add("," if self.text[start] == "(" else "v", start, start + 1)

    def _value(self, start: int, end: int) -> int:
        """Adds the value that begins with this span, and returns its end. Returns 0 if it is no value."""
        if self._previous in "=o":
            longer = self._arithmetic_end(self._trailers_end(end))
            if longer > end and self._runs(start, longer):
                return self._add("V", start, longer, straightened(self.text[start:longer]))
        source = straightened(self.text[start:end])
        if _PLAIN_VALUE.fullmatch(source) or self._runs(start, end):
            return self._add("V", start, end, source)
        return 0

    def _runs(self, start: int, end: int) -> bool:
        tree = self._expression(start, end)
        return bool(tree and is_known(tree, self.known))

    def _expression(self, start: int, end: int) -> ast.expr | None:
        if end - start > LONGEST:
            return None
        match statements(straightened(self.text[start:end])):
            case [ast.Expr(expression)]:
                return expression
        return None

    def _trailers_end(self, end: int) -> int:
        """The end of any `[0]` or `.name()` that follows."""
        while trailer := _TRAILER.match(self.text, end):
            if trailer[0] in "([" and end not in self.closings:
                break
            end = self.closings.get(end, trailer.end())
        return end

    def _arithmetic_end(self, end: int) -> int:
        for _ in range(_MOST_OPERATORS):
            operator = _OPERATOR.match(self.text, end)
            operand = operator and _PIECE.match(self.text, operator.end())
            if not operand or operand.lastgroup in ("mark", "phrase"):
                break
            opens = operand.lastgroup in ("call", "bracket")
            end = self._trailers_end(operand.end() - 1 if opens else operand.end())
        return end

    def _call(self, start: int, opening: int) -> int:
        name = self.text[start:opening]
        if opening not in self.closings:
            return self._add("X", start, opening + 1, name)
        end = self.closings[opening]
        if _ERROR.fullmatch(name) and self._previous != "\n":
            return self._add("E", start, end, name)
        if name.lower() in _CONSTANTS:
            return self._word(name, start, opening)
        end = self._trailers_end(end)
        is_result = self._previous in "=>o" or (self._previous == "r" and not _RELATION.match(self.text, end))
        follows_call = len(self.tokens) > 1 and any(token.symbol == "C" for token in self.tokens[-4:])
        if is_result and follows_call:
            value_end = self._value(start, end)
            if value_end:
                return value_end
        longer = self._arithmetic_end(end)
        if longer > end and _COMPARISON.match(self.text, longer) and self._runs(start, longer):
            end = longer
        source = straightened(self.text[start:end])
        return self._add(self._call_symbol(start, end, source), start, end, source)

    def _call_symbol(self, start: int, end: int, source: str) -> str:
        if self.text.endswith("def ", 0, start):
            return "S"
        if len(source) <= LONGEST and _PLAIN_CALL.fullmatch(source):
            return "C"
        call = self._expression(start, end)
        if not call:
            return "S" if len(source) <= LONGEST and parse(f"def {source}: pass") else "X"
        if is_signature(call, self.known):
            return "S"
        return "C" if is_known(call, self.known) else "X"

    def _condition(self, start: int, end: int) -> int:
        """Adds the span as one token if it is an assert, or a comparison other than `call == value`.

        Returns where to read on: after the condition, or at its start if it is none.
        """
        span = self.text[start:end]
        source = straightened(span.strip())
        if len(source) > LONGEST or not _CONDITION.search(source) or _is_plain_claim(source):
            return start
        first = start + len(span) - len(span.lstrip())
        comment = next((token.start() for token in TOKEN.finditer(source) if token[0] == "#"), len(source))
        source = source[:comment].rstrip()
        match statements(source):
            case [ast.Assert(test) as node] if self._is_about_code(test):
                is_readable = is_known(node, self.known)
                return self._add("A" if is_readable else "X", first, first + len(source), source)
            case [ast.Expr(ast.Compare() as test)] if self._is_condition(test):
                example = source if parse_example(source) else f"assert {source}"
                return self._add("P", first, first + len(source), example)
        return start

    def _is_about_code(self, test: ast.expr) -> bool:
        """False of `assert 3 == 2.5`, which pytest prints, and of "assert this"."""
        if any(isinstance(node, ast.Call) for node in ast.walk(test)):
            return True
        names = {node.id for node in ast.walk(test) if isinstance(node, ast.Name)}
        return any(name in self.known for name in names) or bool(names and isinstance(test, ast.Compare))

    def _is_condition(self, test: ast.Compare) -> bool:
        if not self._is_about_code(test) or not is_known(test, self.known):
            return False
        match test:
            case ast.Compare(ast.Call() | ast.Await(), [ast.Eq()], [value]) if not free_names(value):
                return False  # read piece by piece, since "should be 2" may follow it
            case ast.Compare(ops=[ast.IsNot()], comparators=[ast.Constant(None)]):
                return True
            case ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[container]):
                return isinstance(container, ast.List | ast.Tuple | ast.Set | ast.Call)
        return not any(isinstance(operator, ast.Is | ast.IsNot | ast.In | ast.NotIn) for operator in test.ops)


def _is_plain_claim(source: str) -> bool:
    call, _, value = source.partition(" == ")
    return bool(_PLAIN_CALL.fullmatch(call) and _PLAIN_VALUE.fullmatch(value))
