"""Tells when a failing test or doctest contradicts an example: the same call, and results that cannot both hold."""

import ast
import builtins
from collections import Counter
from dataclasses import dataclass
from typing import Any

from threadesk.agents.code.conventions import functions, snake_case
from threadesk.agents.code.examples import Example
from threadesk.agents.reviewer.cases import Case
from threadesk.agents.reviewer.guest.judge import same

_UNREADABLE = (ValueError, TypeError, SyntaxError, KeyError, RecursionError, MemoryError, OverflowError)


@dataclass(frozen=True)
class _Expectation:
    call: str  # in one spelling
    value: Any = None
    raises: str = ""

    def excludes(self, other: "_Expectation") -> bool:
        if not self.raises and not other.raises:
            return not same(self.value, other.value)
        if not self.raises or not other.raises:
            return True
        ours = getattr(builtins, self.raises, None)
        theirs = getattr(builtins, other.raises, None)
        if not isinstance(ours, type) or not isinstance(theirs, type):
            return False  # one of the code's own classes may be a subclass of the other
        return not issubclass(ours, theirs) and not issubclass(theirs, ours)


class Contradictions:
    """Knows the calls whose results the person has given. Each method gives the example that is contradicted."""

    def __init__(self, tree: ast.Module, cases: list[Case]) -> None:
        self._parameters = {
            node.name: [argument.arg for argument in node.args.posonlyargs + node.args.args] for node in functions(tree)
        }
        self._given: dict[str, tuple[_Expectation, Case]] = {}
        self._repeats: Counter[tuple[str, str]] = Counter()
        self._tests: dict[str, dict[int, tuple[ast.stmt, ast.stmt]]] = {}
        for case in cases:
            self._repeats[case.scope, case.example.code] += 1
            expectation = self._of_example(case.example) if case.origin == "example" else None
            if expectation:
                self._given.setdefault(expectation.call, (expectation, case))

    def by_doctest(self, case: Case) -> Case | None:
        if self._repeats[case.scope, case.example.code] > 1:
            return None  # it is about what a second call does
        return self._contradicted(self._of_example(case.example))

    def by_test(self, source: str, line: int, variables: dict[str, str]) -> Case | None:
        """Looks at the statement at which a test failed."""
        if not self._given:
            return None
        if source not in self._tests:
            self._tests[source] = _statements_by_line(ast.parse(source))
        if line not in self._tests[source]:
            return None
        test, statement = self._tests[source][line]
        nodes = list(ast.walk(test))
        calls = Counter(ast.dump(node) for node in nodes if isinstance(node, ast.Call))
        own_calls = (node for node in ast.walk(statement) if isinstance(node, ast.Call) and self._function(node))
        is_repeated = any(calls[ast.dump(node)] > 1 for node in own_calls)
        is_patched = any("patch" in getattr(node, "id", getattr(node, "attr", "")) for node in nodes)
        if is_repeated or is_patched:
            return None
        return self._contradicted(self._of_statement(statement, variables))

    def _contradicted(self, expectation: _Expectation | None) -> Case | None:
        if not expectation or expectation.call not in self._given:
            return None
        given, case = self._given[expectation.call]
        return case if given.excludes(expectation) else None

    def _of_example(self, example: Example) -> _Expectation | None:
        try:
            match ast.parse(example.code).body:
                case [ast.Expr(call)] if example.kind == "raises":
                    return _Expectation(self._spelling(call, {}), raises=example.expected)
                case [ast.Expr(call)] if example.kind != "runs":
                    return _Expectation(self._spelling(call, {}), ast.literal_eval(example.expected))
                case [statement]:
                    return self._of_statement(statement, {})
        except _UNREADABLE:
            pass
        return None

    def _of_statement(self, statement: ast.stmt, variables: dict[str, str]) -> _Expectation | None:
        try:
            match statement:
                case ast.Assert(ast.Compare(left, [ast.Eq() | ast.Is()], [right])) | ast.Expr(
                    ast.Call(ast.Attribute(_, "assertEqual" | "assertIs"), [left, right, *_])
                ):
                    call, value = (left, right) if self._function(left) else (right, left)
                    return _Expectation(self._spelling(call, variables), _literal(value, variables))
                case ast.Assert(ast.UnaryOp(ast.Not(), call)) | ast.Expr(
                    ast.Call(ast.Attribute(_, "assertFalse"), [call, *_])
                ):
                    return self._of_truth(self._spelling(call, variables), False)
                case ast.Assert(call) | ast.Expr(ast.Call(ast.Attribute(_, "assertTrue"), [call, *_])):
                    return self._of_truth(self._spelling(call, variables), True)
                case ast.With(
                    [ast.withitem(ast.Call(ast.Attribute(_, "raises" | "assertRaises"), [ast.Name(error)]))],
                    [ast.Expr(call)],
                ):
                    return _Expectation(self._spelling(call, variables), raises=error)
        except _UNREADABLE:
            pass
        return None

    def _of_truth(self, call: str, truth: bool) -> _Expectation | None:
        """`assert f(1)` agrees with any value that is true."""
        if call in self._given and not self._given[call][0].raises and bool(self._given[call][0].value) is truth:
            return None
        return _Expectation(call, truth)

    def _function(self, node: ast.expr) -> str:
        """The name of the code's function that the node calls, if it does."""
        match node:
            case ast.Await(call):
                return self._function(call)
            case ast.Call(ast.Name(name)):
                return next((each for each in (name, snake_case(name)) if each in self._parameters), "")
            case ast.Call(ast.Attribute(ast.Name(), name)) if name in self._parameters:
                return name
        return ""

    def _spelling(self, node: ast.expr, variables: dict[str, str]) -> str:
        """A call with literal arguments, the same whether they are given by position or by name."""
        call = node.value if isinstance(node, ast.Await) else node
        name = self._function(call)
        if not name or not isinstance(call, ast.Call):
            raise ValueError("not a call of the code")
        values = [_literal(argument, variables) for argument in call.args]
        named = dict(zip(self._parameters[name], values, strict=False))
        extra = values[len(named) :]
        named |= {str(keyword.arg): _literal(keyword.value, variables) for keyword in call.keywords}
        return repr((name, sorted(named.items()), extra))


def _literal(node: ast.expr, variables: dict[str, str]) -> Any:
    return ast.literal_eval(variables[node.id] if isinstance(node, ast.Name) else node)


def _statements_by_line(tree: ast.Module) -> dict[int, tuple[ast.stmt, ast.stmt]]:
    """For each line of a test, the test and its statement there. A `with` of one call counts as one statement."""
    found: dict[int, tuple[ast.stmt, ast.stmt]] = {}
    classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
    for test in (*functions(tree), *(method for owner in classes for method in functions(owner))):
        for node in ast.walk(test):
            is_short_with = isinstance(node, ast.With) and len(node.body) == 1 and isinstance(node.body[0], ast.Expr)
            if isinstance(node, ast.stmt) and (is_short_with or isinstance(node, ast.Assert | ast.Expr)):
                for line in range(node.lineno, (node.end_lineno or 0) + 1):
                    found.setdefault(line, (test, node))
    return found
