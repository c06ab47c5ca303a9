"""Splits each case into the steps that need the code under review, and claims about their values.

`sorted(f(x)) == [1, 2]` becomes the step `f(x)` and the claim `sorted(__seen0__()) == [1, 2]`. Only the steps go
to the sandbox that loads the code, so the code can neither read the claim nor change how it is judged.
"""

import ast
import builtins
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from threadesk.agents.reviewer.cases import Case
from threadesk.agents.reviewer.running.outline import Outline

type Comprehension = ast.ListComp | ast.SetComp | ast.GeneratorExp

# What an example may use without importing it.
_USUAL_IMPORTS = {
    **{name: f"import {name}" for name in ("math", "cmath", "re", "json", "decimal", "itertools", "string", "pytest")},
    **{name: f"from datetime import {name}" for name in ("date", "datetime", "timedelta", "timezone")},
    **{name: f"from collections import {name}" for name in ("Counter", "OrderedDict", "deque")},
    "Decimal": "from decimal import Decimal",
    "Fraction": "from fractions import Fraction",
    "Path": "from pathlib import Path",
    "ZoneInfo": "from zoneinfo import ZoneInfo",
    "approx": "from pytest import approx",
}
_BUILT_IN = {*vars(builtins), "true", "false", "null"}
# These ask an object about itself or use it up, so their answer is what is observed.
_ASKING = {"len", "str", "repr", "int", "float", "bool", "hash", "type", "id", "format", "print", "next", "iter"}
_ASKING |= {"anext", "callable", "hasattr", "getattr", "vars", "issubclass", "islice", "takewhile", "zip", "open"}
_ASKING |= {"asdict", "astuple", "run", "gather", "wait_for", "reversed", "dict"}
_PLAIN_TYPES = {"bool", "int", "float", "str", "bytes", "list", "tuple", "dict", "set"}
_STRING_TESTS = {"startswith", "endswith", "isdigit", "isalpha", "isalnum", "islower", "isupper", "isascii"}


@dataclass(frozen=True)
class Step:
    """Source that runs beside the code under review."""

    source: str
    is_statement: bool = False
    is_iterated: bool = False  # a claim may go through its items
    is_shown: bool = False  # what it prints is compared


@dataclass
class Claims:
    """One case, split. Unless it expects an exception or an output, it holds when all its `conditions` do."""

    case: Case
    steps: list[Step] = field(default_factory=list)
    conditions: list[ast.expr] = field(default_factory=list)
    required: list[int] = field(default_factory=list)  # the steps that must not raise, whatever the conditions
    imports: str = ""  # what the conditions need
    is_judged_inside: bool = False  # a comparison or an assert is left among the steps

    @property
    def checks(self) -> bool:
        """Whether it checks anything. A line such as `items = []` only prepares the next."""
        return self.case.example.kind != "runs" or bool(self.conditions) or self.is_judged_inside

    def for_runner(self) -> dict[str, Any]:
        return {"scope": self.case.scope, "steps": [vars(step) for step in self.steps]}


def split_cases(cases: list[Case], outline: Outline) -> list[Claims]:
    by_scope: dict[str, list[Case]] = {}
    for case in cases:
        by_scope.setdefault(case.scope, []).append(case)
    split = []
    for group in by_scope.values():
        bodies = [_statements(case) for case in group]
        scope = _Scope(outline, bodies)
        split += [_Splitter(scope, case).split(body) for case, body in zip(group, bodies, strict=True)]
    return split


def _statements(case: Case) -> list[ast.stmt]:
    """The case as statements, in which an expected value has become an assert."""
    example = case.example
    body = ast.parse(example.code).body
    if example.kind == "equals" and body and isinstance(body[-1], ast.Expr):
        expected = ast.parse(f"({example.expected}\n)", mode="eval").body
        return [*body[:-1], ast.Assert(ast.Compare(body[-1].value, [ast.Eq()], [expected]))]
    return body


def _names(node: ast.AST) -> Iterator[ast.Name]:
    return (part for part in ast.walk(node) if isinstance(part, ast.Name))


def is_literal(node: ast.expr) -> bool:
    try:
        ast.literal_eval(node)
    except (ValueError, TypeError, OverflowError):
        return False
    return True


class _Scope:
    """What the names mean in cases that share their variables."""

    def __init__(self, outline: Outline, bodies: list[list[ast.stmt]]) -> None:
        statements = [statement for body in bodies for statement in body]
        own = Outline(ast.Module(statements, []))
        self.classes = outline.classes
        self.callables = outline.definitions | own.definitions
        self.variables = (outline.bound - outline.imports.keys()) | (own.bound - own.imports.keys())
        bound = outline.bound | own.bound
        self.unimported = {name: line for name, line in _USUAL_IMPORTS.items() if name not in bound}
        imported = outline.imports | own.imports
        self.library = self.unimported | {name: line for name, line in imported.items() if _is_library(line)}
        self.instances: set[str] = set()
        self.constants = _expected_constants(statements)

    def needs_code(self, name: str) -> bool:
        if name in self.constants:
            return False
        return name in self.variables or (name not in self.library and name not in _BUILT_IN)


def _is_library(import_line: str) -> bool:
    package = import_line.split()[1].partition(".")[0]
    return package == "pytest" or (package in sys.stdlib_module_names and package not in ("os", "sys", "asyncio"))


def _expected_constants(statements: list[ast.stmt]) -> dict[str, ast.expr]:
    """Variables such as `expected = [1, 2]`, which are set once and only compared. They stay outside."""
    nodes = [node for statement in statements for node in ast.walk(statement)]
    other_uses = Counter(node.id for node in nodes if isinstance(node, ast.Name))
    constants = {}
    for statement in statements:
        match statement:
            case ast.Assign([ast.Name(name)], value) if is_literal(value) and name not in constants:
                constants[name] = value
                other_uses[name] -= 1
            case ast.Assert(ast.Compare(ast.Call(), [ast.Eq()], [ast.Name(name)])):
                other_uses[name] -= 1
    return {name: value for name, value in constants.items() if other_uses[name] == 0}


class _Splitter(ast.NodeTransformer):
    """Splits one case. As a transformer, it replaces what needs the code by a reference to a step."""

    def __init__(self, scope: _Scope, case: Case) -> None:
        self._scope = scope
        self._claims = Claims(case)
        self._bound: set[str] = set()  # by a comprehension that is judged outside
        self._is_iterated = False

    def split(self, body: list[ast.stmt]) -> Claims:
        claims = self._claims
        kind = claims.case.example.kind
        for statement in body:
            if kind == "shows" and statement is body[-1] and isinstance(statement, ast.Expr):
                self._split_shown(statement.value)
            elif isinstance(statement, ast.Assert) and kind != "raises":
                claims.conditions.append(self.visit(statement.test))
            else:
                self._run(statement)
        used = {name.id for condition in claims.conditions for name in _names(condition)}
        claims.imports = "\n".join(self._scope.library[name] for name in sorted(used & self._scope.library.keys()))
        return claims

    def _split_shown(self, node: ast.expr) -> None:
        """A doctest's output is text to match, or else a value to compare with."""
        claims = self._claims
        text = claims.case.example.expected
        if text in ("True", "False") and isinstance(node, ast.Compare | ast.BoolOp):
            condition = self.visit(node)
            claims.conditions.append(condition if text == "True" else ast.UnaryOp(ast.Not(), condition))
            return
        actual = self._observe(node, is_shown=True)
        claims.required.append(len(claims.steps) - 1)
        try:
            expected = ast.parse(text, mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return
        unknown = {name.id for name in _names(expected) if self._scope.needs_code(name.id)} - self._scope.classes
        if not unknown and (is_literal(expected) or isinstance(expected, ast.Call | ast.List | ast.Tuple | ast.Dict)):
            claims.conditions.append(ast.Compare(actual, [ast.Eq()], [self.visit(expected)]))

    def _run(self, statement: ast.stmt) -> None:
        claims = self._claims
        match statement:
            case ast.Assign([ast.Name(name)]) if name in self._scope.constants:
                return
            case ast.Assign([ast.Name(name)], value) if self._is_instance(value):
                self._scope.instances.add(name)
        claims.is_judged_inside |= any(isinstance(node, ast.Assert) for node in ast.walk(statement))
        if isinstance(statement, ast.Expr):
            self._observe(statement.value)
        else:
            self._import_for(statement)
            claims.steps.append(Step(ast.unparse(statement), is_statement=True))
        claims.required.append(len(claims.steps) - 1)

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.Name) and node.id in self._scope.constants:
            return self._scope.constants[node.id]
        if not isinstance(node, ast.expr):
            return self.generic_visit(node)
        if not self._needs_code(node):
            return node
        if isinstance(node, ast.ListComp | ast.SetComp | ast.GeneratorExp):
            return self._split_comprehension(node)
        if self._is_step(node):
            return self._observe(node)
        was_iterated = self._is_iterated
        has_membership = isinstance(node, ast.Compare) and isinstance(node.ops[-1], ast.In | ast.NotIn)
        self._is_iterated = has_membership or isinstance(node, ast.Call | ast.Starred)
        self.generic_visit(node)
        self._is_iterated = was_iterated
        return node

    def _needs_code(self, node: ast.AST) -> bool:
        names = list(_names(node))
        local = self._bound | {name.id for name in names if isinstance(name.ctx, ast.Store)}
        local |= {part.arg for part in ast.walk(node) if isinstance(part, ast.arg)}
        return any(self._scope.needs_code(name.id) for name in names if name.id not in local)

    def _is_step(self, node: ast.expr) -> bool:
        """Whether an expression that needs the code must run beside it as a whole."""
        match node:
            case ast.Call(ast.Attribute(ast.Call(ast.Name(name)), method)) if method in _STRING_TESTS:
                return name in self._scope.classes
            case ast.Attribute(ast.Call(ast.Name(name)), method) if method in _STRING_TESTS:
                return name in self._scope.classes
            case ast.Call(ast.Name("isinstance"), [_, kinds]):
                return not {name.id for name in _names(kinds)} <= _PLAIN_TYPES or isinstance(kinds, ast.Attribute)
            case ast.Call(ast.Name(name) | ast.Attribute(_, name) as called, arguments, keywords):
                given = [*arguments, *(keyword.value for keyword in keywords)]
                takes_function = any(self._is_function(argument) for argument in given)
                takes_instance = any(map(self._is_instance, given)) and name in ("abs", "round", "divmod", "pow")
                return self._needs_code(called) or name in _ASKING or takes_function or takes_instance
            case ast.Compare(left, [ast.Is() | ast.IsNot()], [right]):
                is_type = isinstance(left, ast.Call) and getattr(left.func, "id", "") == "type"
                return is_type or (self._needs_code(left) and self._needs_code(right))
            case ast.Compare(ast.Call(ast.Name("type"))):
                return True
            case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]):
                return self._is_new_instance(left) and self._is_new_instance(right)
            case ast.Compare(_, [ast.In() | ast.NotIn()], [right]):
                return self._is_instance(right)
            case ast.Compare(left, _, [right, *_]) | ast.BinOp(left, _, right):
                return self._is_instance(left) or self._is_instance(right)
            case ast.UnaryOp(operator, operand):
                return not isinstance(operator, ast.Not) and self._is_instance(operand)
        return not isinstance(node, ast.BoolOp | ast.List | ast.Tuple | ast.Set | ast.Dict | ast.Starred | ast.IfExp)

    def _is_function(self, node: ast.expr) -> bool:
        if isinstance(node, ast.Lambda):
            return self._needs_code(node)
        return isinstance(node, ast.Name) and node.id in self._scope.callables

    def _is_new_instance(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Call) and getattr(node.func, "id", "") in self._scope.classes

    def _is_instance(self, node: ast.expr) -> bool:
        """Whether it is plainly an instance of the code's own class, whose operators are then calls under review."""
        if isinstance(node, ast.BinOp):
            return self._is_instance(node.left) or self._is_instance(node.right)
        return self._is_new_instance(node) or getattr(node, "id", "") in self._scope.instances

    def _split_comprehension(self, node: Comprehension) -> ast.expr:
        loop = node.generators[0]
        targets = {name.id for name in _names(loop.target)}
        if len(node.generators) > 1 or loop.is_async or self._bound:
            return self._observe_all(node)
        is_over_result = self._needs_code(loop.iter)
        self._bound = targets
        inner = [node.elt, *loop.ifs]
        calls_code = any(map(self._needs_code, inner))
        has_attribute = any(isinstance(part, ast.Attribute) for each in inner for part in ast.walk(each))
        self._bound = set()
        if is_over_result and not calls_code and not has_attribute:  # all(x > 0 for x in f(3))
            self._is_iterated = True
            loop.iter = self.visit(loop.iter)
            return node
        if is_over_result or loop.ifs or any(isinstance(part, ast.comprehension) for part in ast.walk(node.elt)):
            return self._observe_all(node)
        # all(f(x) > 0 for x in range(3)): each step gives a list, with one value for each turn.
        self._bound = targets
        first = len(self._claims.steps)
        node.elt = _ByTurn().visit(self.visit(node.elt))
        self._bound = set()
        header = f"for {ast.unparse(loop.target)} in ({ast.unparse(loop.iter)})"
        steps = self._claims.steps
        steps[first:] = [step if step.is_statement else Step(f"[({step.source}) {header}]") for step in steps[first:]]
        loop.target = ast.Tuple([ast.Name("__turn__", ast.Store()), loop.target], ast.Store())
        loop.iter = ast.Call(ast.Name("enumerate"), [loop.iter], [])
        return node

    def _observe_all(self, node: Comprehension) -> ast.expr:
        return self._observe(ast.ListComp(node.elt, node.generators) if isinstance(node, ast.GeneratorExp) else node)

    def _observe(self, node: ast.expr, is_shown: bool = False) -> ast.expr:
        claims = self._claims
        self._import_for(node)
        if not is_shown and claims.case.example.kind != "raises":
            claims.is_judged_inside |= _compares(node)
        claims.steps.append(Step(ast.unparse(node), is_iterated=self._is_iterated, is_shown=is_shown))
        return ast.Call(ast.Name(f"__seen{len(claims.steps) - 1}__"), [], [])

    def _import_for(self, node: ast.AST) -> None:
        """Adds a step that imports the usual names which the node uses and nobody has imported."""
        unimported = self._scope.unimported
        lines = sorted({unimported[name.id] for name in _names(node) if name.id in unimported})
        if lines:
            self._claims.steps.append(Step("\n".join(lines), is_statement=True))


def _compares(node: ast.expr) -> bool:
    """Whether a step's value is the outcome of a comparison that the example wrote."""
    if isinstance(node, ast.ListComp | ast.SetComp):
        return _compares(node.elt)
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        return _compares(node.func.value)
    return isinstance(node, ast.Compare | ast.BoolOp)


class _ByTurn(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.AST:
        if getattr(node.func, "id", "").startswith("__seen"):
            return ast.Subscript(node, ast.Name("__turn__"))
        return self.generic_visit(node)
