"""The mechanical rules of style: where the worker repairs what ruff reports to the reviewer."""

import ast
import re

type Function = ast.FunctionDef | ast.AsyncFunctionDef

_WORD_START = re.compile(r"(?<=[^\W_A-Z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")


def functions(tree: ast.Module | ast.ClassDef) -> list[Function]:
    """The top-level functions of a module, or the methods of a class."""
    return [node for node in tree.body if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)]


def defined(code: str) -> set[str]:
    """The names of the top-level functions, also of code that does not parse."""
    return set(re.findall(r"^(?:async +)?def +(\w+)", code, re.MULTILINE))


def is_test(function: Function) -> bool:
    return function.name.startswith("test_")


def is_test_code(function: Function) -> bool:
    """Whether the function is a test or a pytest fixture."""
    return is_test(function) or "fixture" in _decorators(function)


def is_public(function: Function) -> bool:
    """Whether the function is neither a private helper nor test code."""
    return not function.name.startswith("_") and not is_test_code(function)


def snake_case(name: str) -> str:
    return _WORD_START.sub("_", name).lower()


def undocumented(tree: ast.Module) -> list[Function]:
    """Public top-level functions without a docstring. Tests and @overload signatures need none."""
    return [
        function
        for function in functions(tree)
        if is_public(function) and not is_declaration(function) and not (ast.get_docstring(function) or "").strip()
    ]


def misnamed(tree: ast.Module) -> dict[str, str]:
    """Top-level function names that are not snake_case, each with its snake_case form.

    Methods are left alone, because a base class often dictates their names (setUp, visit_Name).
    """
    wanted = {function.name: snake_case(function.name) for function in functions(tree)}
    return {old: new for old, new in wanted.items() if old != new}


def bare_excepts(tree: ast.Module) -> list[ast.ExceptHandler]:
    handlers = (node for node in ast.walk(tree) if isinstance(node, ast.ExceptHandler) and node.type is None)
    return sorted(handlers, key=lambda handler: handler.lineno)


def is_declaration(function: Function) -> bool:
    """Whether the function only declares a signature, so that an empty body is meant."""
    return bool(_decorators(function) & {"overload", "abstractmethod"})


def does_nothing(function: Function) -> bool:
    """Whether the function's body is only a docstring, `pass`, `...` or `raise NotImplementedError`."""
    return all(map(_is_placeholder, function.body))


def _is_placeholder(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant()):
            return True
        case ast.Raise(ast.Name("NotImplementedError") | ast.Call(ast.Name("NotImplementedError"))):
            return True
    return False


def _decorators(function: Function) -> set[str]:
    """The last part of each decorator's name: `fixture` for `@pytest.fixture(scope="module")`."""
    names = set()
    for decorator in function.decorator_list:
        target = decorator.func if isinstance(decorator, ast.Call) else decorator
        match target:
            case ast.Name(name) | ast.Attribute(attr=name):
                names.add(name)
    return names
