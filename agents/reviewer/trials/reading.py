"""What the code's text tells before it runs: its constants, its state, and which results are left to chance."""

import ast
from collections import defaultdict
from dataclasses import dataclass, field

from threadesk.agents.code.conventions import functions

# Modules and names whose results depend on chance, the clock, or what lies outside the module.
_CHANCE_MODULES = {"random", "secrets", "uuid", "time", "os", "pathlib", "tempfile", "shutil", "sqlite3", "sys"}
_CHANCE_CALLS = {"open", "input", "id", "hash", "now", "today", "utcnow", "getcontext", "default_rng", "sample"}
_STATELESS_DECORATORS = {"property", "staticmethod", "classmethod", "setter"}
_DECISIONS = (ast.Compare, ast.If, ast.IfExp, ast.For, ast.While, ast.comprehension, ast.match_case)
_LARGEST_NUMBER = 1_000_000
_KINDS = {name: [name] for name in ("str", "bytes", "bool", "list", "dict", "set", "tuple", "int")}
_KINDS |= {"float": ["float", "int"], "none": ["NoneType"]}


@dataclass
class Traits:
    """What one top-level definition holds, together with all that it uses."""

    limits: list[int | float] = field(default_factory=list)  # numbers that it compares with
    divisors: list[int] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)  # short strings that it compares with or looks for
    names: set[str] = field(default_factory=set)
    by_chance: bool = False


class Reading:
    """One pass over a module."""

    def __init__(self, tree: ast.Module) -> None:
        self.keeps_state = False  # one call may leave something behind for the next
        self.set_by_calls: set[str] = set()  # global names, which may exist only after a certain call
        self.decisions = 0  # comparisons, conditions and loops
        self._hints = {node.name: node.returns for node in functions(tree)}
        self._own: dict[str, Traits] = defaultdict(Traits)
        self._defined = {getattr(node, "name", "") for node in tree.body} | {"cls"}
        for statement in tree.body:
            self._read(statement)

    @property
    def loads_slowly(self) -> bool:
        """Code with state is loaded anew for each call, and making a dataclass takes as long as many calls."""
        return self.keeps_state and any("dataclass" in traits.names for traits in self._own.values())

    def traits(self, function: str) -> Traits:
        """The traits of a function or method, and of whatever it reaches."""
        joined = Traits()
        reached = [function.partition(".")[0]]
        seen = set(reached)
        for name in reached:
            own = self._own[name]
            joined.limits += own.limits
            joined.divisors += own.divisors
            joined.texts += own.texts
            joined.by_chance |= own.by_chance
            new = sorted((own.names & self._own.keys()) - seen)
            seen.update(new)
            reached += new
        return joined

    def hint(self, function: str) -> str:
        hint = self._hints.get(function)
        return ast.unparse(hint) if hint else ""

    def kinds(self, function: str) -> list[str]:
        """The names of the types that a function's return hint allows; none if it does not say."""
        return _kinds(self._hints.get(function))

    def _read(self, statement: ast.stmt) -> None:
        match statement:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                self._collect(statement, self._own[name])
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
                self.keeps_state |= not isinstance(value, ast.Constant)
                self._collect(value, self._own[name])
                _note_constants([value], self._own[name])
            case ast.Import() | ast.ImportFrom():
                self._note_import(statement, Traits())
            case ast.Expr(ast.Constant()) | ast.If(ast.Compare(ast.Name("__name__"))):
                pass
            case _:
                self.keeps_state = True
                for node in ast.walk(statement):
                    if isinstance(node, ast.Import | ast.ImportFrom):
                        self._note_import(node, Traits())

    def _note_import(self, node: ast.Import | ast.ImportFrom, traits: Traits) -> None:
        for alias in node.names:
            module = getattr(node, "module", None) or alias.name
            if module.partition(".")[0] in _CHANCE_MODULES:
                self._own[alias.asname or alias.name.partition(".")[0]].by_chance = True
                traits.by_chance = True

    def _collect(self, root: ast.AST, traits: Traits) -> None:
        traits.names.add("*")  # whatever a star import brought
        callees: set[ast.expr] = set()
        for node in ast.walk(root):
            self.decisions += isinstance(node, _DECISIONS)
            match node:
                case ast.Name(name):
                    traits.names.add(name)
                    is_function_object = name in self._hints and node not in callees  # it can hold attributes
                    self.keeps_state |= is_function_object or name in ("globals", "setattr", "exec")
                case ast.Compare(left, _, others):
                    _note_constants([left, *others], traits)
                case ast.Call(function, arguments):
                    callees.add(function)
                    name = getattr(function, "id", "") or getattr(function, "attr", "")
                    traits.by_chance |= name in _CHANCE_CALLS
                    if name in ("min", "max", "split", "replace", "startswith", "endswith", "count", "strip", "find"):
                        _note_constants(arguments, traits)
                case ast.BinOp(_, ast.Mod() | ast.FloorDiv(), ast.Constant(int(divisor))) if 2 < divisor <= 10_000:
                    traits.divisors.append(divisor)
                case ast.MatchValue(value) | ast.Assign(_, ast.Dict() | ast.List() | ast.Set() as value):
                    _note_constants([value], traits)
                case ast.Assign(_, ast.Constant(str()) as value):
                    _note_constants([value], traits)
                case ast.Import() | ast.ImportFrom():
                    self._note_import(node, traits)
                case ast.Global(names):
                    self.keeps_state = True
                    self.set_by_calls.update(names)
                case ast.Nonlocal():
                    self.keeps_state = True
                case ast.Attribute(owner, _, ast.Store()):
                    self.keeps_state |= not isinstance(owner, ast.Name) or owner.id in self._defined
                case ast.FunctionDef() | ast.AsyncFunctionDef():
                    self.keeps_state |= _function_keeps_state(node)
                case ast.ClassDef():
                    self.keeps_state |= any(map(_is_shared_by_instances, node.body))


def _note_constants(nodes: list[ast.expr], traits: Traits) -> None:
    for node in nodes:
        match node:
            case ast.Constant(bool()):
                pass
            case ast.Constant(int(number) | float(number)) if number <= _LARGEST_NUMBER:
                traits.limits.append(number)
            case ast.UnaryOp(ast.USub(), ast.Constant(int(number) | float(number))) if number <= _LARGEST_NUMBER:
                traits.limits.append(-number)
            case ast.Constant(str(text)) if 0 < len(text) <= 30:
                traits.texts.append(text)
            case ast.List(items) | ast.Tuple(items) | ast.Set(items):
                _note_constants(items[:12], traits)
            case ast.Dict(keys):
                _note_constants([key for key in keys[:12] if key], traits)


def _function_keeps_state(node: ast.FunctionDef | ast.AsyncFunctionDef) -> bool:
    defaults = [value for value in (*node.args.defaults, *node.args.kw_defaults) if value]
    decorators = {getattr(item, "id", "") or getattr(item, "attr", "") for item in node.decorator_list}
    return not all(isinstance(value, ast.Constant) for value in defaults) or not decorators <= _STATELESS_DECORATORS


def _is_shared_by_instances(statement: ast.stmt) -> bool:
    if not isinstance(statement, ast.Assign | ast.AnnAssign):
        return False
    match statement.value:
        case None | ast.Constant() | ast.Call(ast.Name("field" | "auto")):
            return False
    return True


def _kinds(hint: ast.expr | None) -> list[str]:
    match hint:
        case ast.Name(name):
            return _KINDS.get(name.lower(), [])
        case ast.Constant(None):
            return _KINDS["none"]
        case ast.BinOp(left, ast.BitOr(), right):
            sides = [_kinds(left), _kinds(right)]
            return sides[0] + sides[1] if all(sides) else []
        case ast.Subscript(ast.Name("Optional"), inner):
            return _kinds(ast.BinOp(inner, ast.BitOr(), ast.Constant(None)))
        case ast.Subscript(owner):
            return _kinds(owner)
    return []
