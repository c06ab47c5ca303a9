"""Finds the calls that made-up ones start from: those of the examples and tests, or else the type hints."""

import ast
import builtins
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

from threadesk.agents.code.conventions import Function, functions, is_public, snake_case

type Bindings = dict[str, ast.expr]

_LONGEST_SOURCE = 20_000  # characters; parsing more would hold up the review
_MOST_CALLS = 60
_MOST_NODES = 300  # in one call
_LONGEST_LITERAL = 400  # characters
_LARGEST_NUMBER = 1e30
_SAMPLES: dict[str, list[Any]] = {
    "int": [3, 1, 2, 10],
    "float": [2.5, 1.0, 0.5],
    "str": ["abc", "a", "Hello world"],
    "bytes": [b"abc", b"a"],
    "bool": [True, False],
}


@dataclass(frozen=True)
class Call:
    """A call whose literals can be replaced: `area(Rect({}, {}))` with the values 2 and 3."""

    function: str
    template: str
    values: tuple[Any, ...]

    @property
    def source(self) -> str:
        return self.template.format(*map(spelled, self.values))


@dataclass(frozen=True)
class Seed:
    call: Call
    specified: bool  # an example or a test makes this very call


def spelled(value: Any) -> str:
    """A value as Python source. A set is put in order, which `repr` leaves to chance."""
    if isinstance(value, set) and value:
        return "{" + ", ".join(sorted(map(repr, value))) + "}"
    return repr(value)


def seeds(tree: ast.Module, sources: list[str]) -> list[Seed]:
    """The calls of the code's public functions and classes, in the order in which they were given."""
    reader = _CallReader(tree)
    test_code = [node for node in tree.body if _is_test_code(node)]
    statements = [*_statements(sources), *test_code]
    found: dict[str, Seed] = {}
    for seed in islice(reader.read(statements, {}), _MOST_CALLS):
        found.setdefault(seed.call.source, seed)
    called = {seed.call.function for seed in found.values()}
    public = [node for node in functions(tree) if is_public(node)]
    unseen = [node for node in public if node.name not in called]
    helpers = _helpers(public) if unseen else set()
    hinted = [Seed(call, False) for node in unseen if node.name not in helpers for call in _hinted(node)]
    return [*found.values(), *hinted]


def _statements(sources: list[str]) -> Iterator[ast.stmt]:
    room = _LONGEST_SOURCE
    for source in sources:
        if len(source) <= room:
            room -= len(source)
            with suppress(SyntaxError, ValueError, RecursionError):
                yield from ast.parse(source).body


def _is_test_code(node: ast.stmt) -> bool:
    if isinstance(node, ast.ClassDef):
        return any(method.name.startswith("test") for method in functions(node))
    return isinstance(node, ast.Assert) or getattr(node, "name", "").startswith("test_")


def _helpers(public: list[Function]) -> set[str]:
    """The names that other functions use. A helper relies on what its callers give it."""
    used = ((owner.name, node.id) for owner in public for node in ast.walk(owner) if isinstance(node, ast.Name))
    return {name for owner, name in used if name != owner}


class _CallReader:
    """Reads statements, and finds the calls that can be repeated with nothing but the module."""

    def __init__(self, tree: ast.Module) -> None:
        definitions = [
            node for node in tree.body if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)
        ]
        self._public = {node.name for node in definitions if not (node.name.startswith("_") or _is_test_code(node))}
        self._classes = {node.name for node in definitions if isinstance(node, ast.ClassDef)}
        imports = [node for node in tree.body if isinstance(node, ast.Import | ast.ImportFrom)]
        imported = {alias.asname or alias.name.partition(".")[0] for node in imports for alias in node.names}
        self._known = self._public | imported

    def read(self, statements: list[ast.stmt], bindings: Bindings) -> Iterator[Seed]:
        for statement in statements:
            match statement:
                case ast.FunctionDef() | ast.AsyncFunctionDef():
                    for row in _parameter_rows(statement):
                        yield from self.read(statement.body, row)
                case ast.ClassDef():
                    yield from self.read(statement.body, {})
                case ast.With(items) if any("aises" in ast.unparse(item) for item in items):
                    pass  # pytest.raises or assertRaises: the function is not meant to accept these
                case ast.Assign([ast.Name(name)], value):
                    yield from self._calls(value, bindings)
                    bindings[name] = value
                case _:
                    yield from self._calls(statement, bindings)

    def _calls(self, statement: ast.AST, bindings: Bindings) -> Iterator[Seed]:
        waiting = [statement]
        while waiting:
            node = waiting.pop()
            seed = self._seed(node, bindings) if isinstance(node, ast.Call) else None
            if seed:
                yield seed
            else:
                waiting += ast.iter_child_nodes(node)

    def _seed(self, node: ast.Call, bindings: Bindings) -> Seed | None:
        root: ast.expr = node
        while isinstance(root, ast.Call | ast.Attribute):
            root = root.func if isinstance(root, ast.Call) else root.value
        if not isinstance(root, ast.Name):
            return None
        if root.id not in bindings and not {root.id, snake_case(root.id)} & self._public:
            return None
        writer = _TemplateWriter(self._known, bindings)
        try:
            template = writer.write(node)
        except (ValueError, RecursionError):
            return None
        owner = template.partition("(")[0].partition(".")[0]
        is_method = isinstance(node.func, ast.Attribute)
        if owner not in self._public or is_method != (owner in self._classes):
            return None  # a bare constructor shows nothing, and a method of a result is not the code's
        function = f"{owner}.{node.func.attr}" if isinstance(node.func, ast.Attribute) else owner
        return Seed(Call(function, template, tuple(writer.values)), specified=not writer.rebuilt)


class _TemplateWriter:
    """Writes an expression with `{}` for each literal. It raises ValueError for one that cannot stand alone."""

    def __init__(self, known: set[str], bindings: Bindings) -> None:
        self.values: list[Any] = []
        self.rebuilt = False  # an object is made anew, without what was done to it since
        self._known = known
        self._bindings = bindings
        self._room = _MOST_NODES

    def write(self, node: ast.expr) -> str:
        self._room -= 1
        if self._room < 0:
            raise ValueError("too large")
        match node:
            case ast.Name(name) if name in self._bindings:
                text = self.write(self._bindings[name])
                self.rebuilt |= text != "{}"
                return text
            case ast.Name(name) if name in self._known or hasattr(builtins, name):
                return name
            case ast.Name(name) if snake_case(name) in self._known:
                return snake_case(name)
            case ast.Name("true" | "false" | "null" as name):
                return self._literal({"true": True, "false": False, "null": None}[name])
            case ast.Attribute(owner, name):
                return f"{self.write(owner)}.{name}"
            case ast.Call(function, arguments, keywords) if all(keyword.arg for keyword in keywords):
                callee = self.write(function)
                parts = [self.write(argument) for argument in arguments]
                parts += [f"{keyword.arg}={self.write(keyword.value)}" for keyword in keywords]
                return f"{callee}({', '.join(parts)})"
            case ast.List(items) if any(isinstance(item, ast.Call | ast.Name) for item in items):
                return f"[{', '.join(map(self.write, items))}]"
        inner = list(islice(ast.walk(node), self._room + 1))
        self._room -= len(inner) - 1
        if self._room <= 0:
            raise ValueError("too large")
        if not all(_is_ordinary(part.value) for part in inner if isinstance(part, ast.Constant)):
            raise ValueError("cannot be varied")
        try:
            return self._literal(ast.literal_eval(node))
        except TypeError as error:
            raise ValueError("not a literal") from error

    def _literal(self, value: Any) -> str:
        if len(repr(value)) > _LONGEST_LITERAL:
            raise ValueError("too long")
        self.values.append(value)
        return "{}"


def _is_ordinary(constant: object) -> bool:
    if isinstance(constant, int | float):
        return constant < _LARGEST_NUMBER
    return constant is None or isinstance(constant, str | bytes)


def _parameter_rows(test: Function) -> list[Bindings]:
    """The values that `parametrize` gives a test, or one empty row."""
    for decorator in test.decorator_list:
        match decorator:
            case ast.Call(ast.Attribute(attr="parametrize"), [names, ast.List(rows) | ast.Tuple(rows)]):
                words = [str(node.value) for node in ast.walk(names) if isinstance(node, ast.Constant)]
                keys = " ".join(words).replace(",", " ").split()
                columns = [getattr(row, "elts", []) if len(keys) > 1 else [row] for row in rows[:_MOST_CALLS]]
                return [dict(zip(keys, row, strict=False)) for row in columns]
    return [{}]


def _hinted(node: Function) -> list[Call]:
    """Calls with values that fit the function's type hints."""
    columns = [_samples(argument.annotation) for argument in node.args.posonlyargs + node.args.args]
    if not columns or not all(columns) or None in node.args.kw_defaults:
        return []
    template = f"{node.name}({', '.join(['{}'] * len(columns))})"
    rows = [tuple(values[turn % len(values)] for values in columns) for turn in range(3)]
    return [Call(node.name, template, row) for row in rows]


def _samples(hint: ast.expr | None) -> list[Any]:
    match hint:
        case ast.Name(name):
            return _SAMPLES.get(name, [])
        case ast.Constant(None):
            return [None]
        case ast.BinOp(left, ast.BitOr(), right):
            first = _samples(left)
            return first[:1] + _samples(right)[:1] + first[1:]
        case ast.Subscript(ast.Name("Optional"), inner):
            return _samples(ast.BinOp(inner, ast.BitOr(), ast.Constant(None)))
        case ast.Subscript(ast.Name("list" | "List" | "Sequence" | "Iterable"), inner):
            values = _samples(inner)
            return [values, values[:1], values[:1] * 2] if values else []
        case ast.Subscript(ast.Name("dict" | "Dict" | "Mapping"), ast.Tuple([key, value])):
            pairs = list(zip(_samples(key), _samples(value), strict=False))
            with suppress(TypeError):  # the hint names a key that cannot be one
                return [dict(pairs), dict(pairs[:1])] if pairs else []
    return []
