"""What a module defines, which of it is under review, and which of that never ran."""

import ast
from collections.abc import Iterator
from itertools import groupby

from threadesk.agents.code.conventions import Function, does_nothing, functions, is_declaration, is_test
from threadesk.agents.reviewer.notes import Tally

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class Outline:
    """The top level of a module."""

    def __init__(self, tree: ast.Module) -> None:
        self.tree = tree
        self.definitions: set[str] = set()
        self.classes: set[str] = set()
        self.imports: dict[str, str] = {}  # for each imported name, a statement that imports it alone
        self.bound: set[str] = set()
        for node in _top_level(tree):
            if isinstance(node, _DEFINITIONS):
                self.definitions.add(node.name)
                if isinstance(node, ast.ClassDef):
                    self.classes.add(node.name)
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                self.bound.add(node.id)
            elif isinstance(node, ast.Import | ast.ImportFrom):
                self.imports.update(_imports(node))
        self.bound |= self.definitions
        self.imports = {name: line for name, line in self.imports.items() if name not in self.bound}
        self.bound.update(self.imports)
        self.test_classes = _test_classes(tree)

    @property
    def has_tests(self) -> bool:
        return bool(self.test_classes) or any(map(is_test, functions(self.tree)))

    @property
    def loose_asserts(self) -> int:
        """How many asserts run as the module loads."""
        return sum(isinstance(node, ast.Assert) for node in self.tree.body)

    def subjects(self) -> dict[str, Function]:
        """The functions and methods under review, by qualified name: no test, fixture or bare signature."""
        found = {node.name: node for node in functions(self.tree) if not is_test(node) and _has_body(node)}
        for owner in self.tree.body:
            if isinstance(owner, ast.ClassDef) and owner.name not in self.test_classes:
                for node in filter(_has_body, functions(owner)):
                    found.setdefault(f"{owner.name}.{node.name}", node)  # a property's getter comes first
        return found

    def uncalled(self, tally: Tally) -> list[str]:
        """The public functions and methods that no example or test reached, directly or through others."""
        subjects = self.subjects()
        reached = tally.called | (tally.called_on_load & self._serving_on_load(subjects))
        public_methods = {name for name in subjects if "." in name and "._" not in name}
        accounted_for = {name.partition(".")[0] for name in reached | public_methods}
        names = []
        for name in subjects:
            owner, _, method = name.partition(".")
            if name in reached or name == "main" or owner.startswith("_"):
                continue
            if not method.startswith("_"):
                names.append(name)
            elif method == "__call__" or (method != "__init__" and owner not in accounted_for):
                names.append(owner)  # Python calls its special methods, so the class is what needs an example
        return list(dict.fromkeys(names))

    def _serving_on_load(self, subjects: dict[str, Function]) -> set[str]:
        """The functions whose calls at the top level count: decorators, and what asserts and constants are made by.

        `print(f(1))` at the top level checks nothing.
        """
        read_in_functions = {name for node in subjects.values() for name in _mentioned(node)}
        roots: list[ast.AST] = []
        for node in _top_level(self.tree):
            if isinstance(node, ast.ClassDef):
                roots += [*node.decorator_list, *(each for method in functions(node) for each in method.decorator_list)]
            elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                roots += node.decorator_list
            elif isinstance(node, ast.Assert):
                roots.append(node)
            elif isinstance(node, ast.Assign | ast.AnnAssign):
                targets = node.targets if isinstance(node, ast.Assign) else [node.target]
                if any(_mentioned(target) & read_in_functions for target in targets):
                    roots.append(node)
        waiting: dict[str, list[str]] = {}
        for name in subjects:
            waiting.setdefault(name.rpartition(".")[2], []).append(name)
        serving = set()
        while roots:
            for mentioned in _mentioned(roots.pop()):
                for name in waiting.pop(mentioned, []):
                    serving.add(name)
                    roots.append(subjects[name])
        return serving

    def lines_not_run(self, tally: Tally) -> list[str]:
        """The statements of the functions under review that did not run, as lines and ranges such as `4-6`."""
        owners = [node for node in self.tree.body if getattr(node, "name", "") not in self.test_classes]
        methods = [method for node in owners if isinstance(node, ast.ClassDef) for method in functions(node)]
        reviewed = [node for node in functions(self.tree) if not is_test(node)] + methods
        spans = sorted(span for node in filter(_has_body, reviewed) for span in _statement_spans(node))
        ranges = []
        for has_run, group in groupby(spans, lambda span: not tally.lines.isdisjoint(range(span[0], span[1] + 1))):
            if not has_run:
                missed = list(group)
                first = missed[0][0]
                last = missed[-1][1]
                ranges.append(str(first) if first == last else f"{first}-{last}")
        return ranges


def _top_level(tree: ast.Module) -> Iterator[ast.AST]:
    """Every node that is not inside a function, a class or a comprehension."""
    waiting: list[ast.AST] = list(reversed(tree.body))
    while waiting:
        node = waiting.pop()
        yield node
        if not isinstance(node, (*_DEFINITIONS, ast.comprehension)):
            waiting.extend(ast.iter_child_nodes(node))


def _imports(node: ast.Import | ast.ImportFrom) -> Iterator[tuple[str, str]]:
    prefix = f"from {node.module} import" if isinstance(node, ast.ImportFrom) else "import"
    for alias in node.names:
        if alias.asname:
            yield alias.asname, f"{prefix} {alias.name} as {alias.asname}"
        else:
            yield alias.name.partition(".")[0], f"{prefix} {alias.name}"


def _mentioned(node: ast.AST) -> set[str]:
    parts = list(ast.walk(node))
    names = {part.id for part in parts if isinstance(part, ast.Name)}
    return names | {part.attr for part in parts if isinstance(part, ast.Attribute)}


def _test_classes(tree: ast.Module) -> set[str]:
    found: set[str] = set()
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            bases = [ast.unparse(base) for base in node.bases]
            inherits = any(base.endswith("TestCase") or base in found for base in bases)
            has_tests = any(method.name.startswith("test") for method in functions(node))
            if inherits or (node.name.startswith("Test") and has_tests):
                found.add(node.name)
    return found


def _has_body(node: Function) -> bool:
    """Whether there is something to review: it is no fixture, overload, or method left to subclasses."""
    is_fixture = any("fixture" in _mentioned(decorator) for decorator in node.decorator_list)
    return not (is_fixture or is_declaration(node) or does_nothing(node))


def _statement_spans(function: Function) -> Iterator[tuple[int, int]]:
    """The first and last line of each statement that runs. A compound one ends where its body begins."""
    for node in ast.walk(function):
        match node:
            case ast.Global() | ast.Nonlocal() | ast.Expr(ast.Constant()) | ast.AnnAssign(value=None):
                continue
            case ast.Match():
                yield node.lineno, node.subject.end_lineno or node.lineno
            case ast.stmt() if node is not function:
                body = getattr(node, "body", None)
                last = body[0].lineno - 1 if body else node.end_lineno
                yield node.lineno, max(node.lineno, last or 0)
