"""Small mutants of the code: a number off by one, `<` for `<=`, `min` for `max`.

A mutant that passes every example marks something that nobody specified, and a call whose result tells it from
the code is worth showing. All mutants share one source, in which each such place reads from a list of slots,
because compiling in the sandbox is slow.
"""

import ast
from dataclasses import dataclass

SLOTS = "__slots_of_mutants__"
_LONGEST_CODE = 4_000  # characters
_MOST_PLACES = 24

# Each operator and function, then what may have been meant in its place. The guest knows them by these names.
_OPERATORS: dict[type, list[str]] = {
    ast.Lt: ["lt", "le", "ne"],
    ast.LtE: ["le", "lt", "always"],
    ast.Gt: ["gt", "ge", "ne"],
    ast.GtE: ["ge", "gt", "eq"],
    ast.Eq: ["eq", "le", "ge"],
    ast.NotEq: ["ne", "lt", "gt"],
    ast.Add: ["add", "sub"],
    ast.Sub: ["sub", "add"],
    ast.Mult: ["mul", "add"],
    ast.Div: ["truediv", "floordiv"],
    ast.FloorDiv: ["floordiv", "truediv"],
}
_FUNCTIONS = {
    "min": ["min", "max"],
    "max": ["max", "min"],
    "any": ["any", "all"],
    "all": ["all", "any"],
    "abs": ["abs", "pos"],
    "sorted": ["sorted", "list"],
    "set": ["set", "list"],
    "round": ["round", "int"],
    "int": ["int", "round"],
}

type Choices = list[int] | list[str]  # for one slot: what the code has, and then its mutants


@dataclass(frozen=True)
class Mutants:
    source: str = ""
    slots: tuple[Choices, ...] = ()


def mutants(code: str) -> Mutants:
    """The mutants of code that is known to parse. A long module has none."""
    if len(code) > _LONGEST_CODE:
        return Mutants()
    tree = ast.parse(code)
    mutator = _Mutator()
    try:
        mutator.visit(tree)
        return Mutants(ast.unparse(tree), tuple(mutator.slots)) if mutator.slots else Mutants()
    except RecursionError:
        return Mutants()


class _Mutator(ast.NodeTransformer):
    """Puts slots into the bodies of functions."""

    def __init__(self) -> None:
        self.slots: list[Choices] = []
        self._depth = 0  # of functions

    def visit(self, node: ast.AST) -> ast.AST:
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                if not name.startswith("test"):
                    self._visit_body(node)
                return node
            case ast.Expr(ast.Constant()):
                return ast.Pass()  # a docstring only takes time to compile
            case ast.Name() | ast.pattern() | ast.JoinedStr() | ast.Raise():
                return node
        self.generic_visit(node)
        has_room = len(self.slots) < _MOST_PLACES
        return self._mutated(node) if self._depth and has_room else node

    def _visit_body(self, function: ast.FunctionDef | ast.AsyncFunctionDef) -> None:
        self._depth += 1
        function.body = [self.visit(statement) for statement in function.body]  # type: ignore[misc]
        self._depth -= 1

    def _mutated(self, node: ast.AST) -> ast.AST:
        match node:
            case ast.Constant(int(number)) if not isinstance(number, bool) and number < 2**63:
                return self._slot([number, number - 1, number + 1])
            case ast.Compare(left, [operator], [right]) if type(operator) in _OPERATORS:
                return ast.Call(self._slot(_OPERATORS[type(operator)]), [left, right], [])
            case ast.BinOp(left, operation, right) if type(operation) in _OPERATORS:
                return ast.Call(self._slot(_OPERATORS[type(operation)]), [left, right], [])
            case ast.Call(ast.Name(name), arguments, keywords) if name in _FUNCTIONS:
                return ast.Call(self._slot(_FUNCTIONS[name]), arguments, keywords)
        return node

    def _slot(self, choices: Choices) -> ast.expr:
        self.slots.append(choices)
        return ast.Subscript(ast.Name(SLOTS), ast.Constant(len(self.slots) - 1))
