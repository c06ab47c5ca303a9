"""The tokens, calls and wordings that examples are made of."""

import ast
import re
import sys
import warnings

STRING = r"""(?:(?<![\w\\])|(?<=\b[bfr]))(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|“[^“”\n]*”|‘[^‘’\n]*’)"""
TOKEN = re.compile(rf"{STRING}|[A-Za-z0-9_.]+|\S")
_CALL = r"(?:[^\W\d][\w.]*|(?<!\S)\?)\("
_VALUE_FIRST = r"""(?:-?[\d.]+|True|False|None|"[^"\n]*"|'[^'\n]*'|\[[^][\n]*\]) *== *"""
START = re.compile(rf"(?<![\w.])(?:(?P<assert>assert)(?=[ (])|(?P<value>{_VALUE_FIRST})?(?:await )?{_CALL})")
_TRAILER = re.compile(r"[(\[]|\.[a-z_]\w*")
_ARROW = r"={2,3}>?|-+>|=>|[→⇒⟶➞➔➡]\ufe0f?|:arrow_right:|[–—]>"
_MODAL = r"(?:(?:should|must|will|shall|has to|needs to|is (?:expected|supposed) to) )?"
_KOREAN = (
    r"(?:[을를]? ?(?:호출|실행)?(?:하면|할 때| ?시)|이?면|"
    r"의? ?(?:결과값?|결괏값|(?:반환|리턴|출력)? ?값|출력)[은는이가:]|[은는])"
)
_VALUE_AHEAD = (
    r"""(?= *`?(?:[-\d"'“‘\[{]|\([-\d"'“‘]|(?:(?i:true|false)|None|null|[\w.]*(?:Error|Exception))(?![a-z])))"""
)
RELATION = re.compile(
    rf"`?[ \t]*(?:(?:{_ARROW}|[#:])[ \t]*(?=`?(?:should|must|raises?|throws?|returns?)\b))?`?(?:"
    rf"(?P<raises>{_MODAL}(?:raises?|throws?|fails? with)\b(?: an?\b)?)"
    rf"|(?P<equals>{_ARROW}|=|(?:{_MODAL}be|is) equal to\b|(?:should|must) be\b"
    rf"|{_MODAL}(?:returns?|gives?|equals?|yields?|outputs?|produces?|evaluates? to|results? in)\b:?"
    rf"|(?:is|:|{_KOREAN}|,? ?(?i:expected):?|(?:#|//)(?: *(?:{_ARROW}|=|(?i:expected|output):?))?){_VALUE_AHEAD})"
    r"|(?P<holds>!=|<=|>=|<|>|is not\b(?= None\b))"
    r"|(?P<vague>(?:should|must)(?:n['’]t)?\b|[은는](?=[^\n(]{0,40}야 ?[해합한함돼됩된])))\s*`?"
)
WITH_RAISES = re.compile(r"with (?:pytest\.)?raises\(([\w.]+)[^\n]*?\):\s+(.+)", re.DOTALL)
SET_UP = re.compile(r"[A-Za-z_][\w, ]{0,80}[=.(\[]")
_ASSIGNS_OR_CALLS = re.compile(r"(?<![=!<>])=(?!=)|\)[\s;]*+\Z")  # spares most examples a costly parse
TOKEN_NAME = re.compile(r"[A-Za-z_]\w*", re.ASCII)
_NAMING = (ast.Name, ast.arg, ast.Call, ast.Attribute)
JSON = {"true": True, "false": False, "null": None}


def prepares(line: str, known: set[str]) -> set[str]:
    """The variables that a line such as `xs = [1, 2]` or `stack.push(1)` sets up."""
    if line.startswith(("import ", "from ")):
        return _imported(line)
    if not SET_UP.match(line) or not _ASSIGNS_OR_CALLS.search(line):
        return set()
    match statements(TOKEN.sub(straighten, line.removeprefix("await "))):
        case [ast.Assign(targets)]:
            return {node.id for target in targets for node in ast.walk(target) if isinstance(node, ast.Name)}
        case [ast.Expr(ast.Call(ast.Attribute(ast.Name(name))))] if name in known and "#" not in line:
            return {name}
        case [ast.Expr(ast.Call(ast.Name(called), [ast.Name(name), *_]))] if name in known and "#" not in line:
            return set() if called == "print" else {name}
    return set()


def _imported(line: str) -> set[str]:
    """The names that a line imports from the standard library."""
    match statements(line):
        case [ast.Import(aliases)]:
            modules = [alias.name for alias in aliases]
        case [ast.ImportFrom(str(module), aliases)]:
            modules = [module]
        case _:
            return set()
    if any(module.split(".")[0] not in sys.stdlib_module_names for module in modules):
        return set()
    return {(alias.asname or alias.name).split(".")[0] for alias in aliases}


def bracket_ends(text: str) -> dict[int, int]:
    """For the position of each opening bracket, the position after its partner."""
    opened = []
    closings = {}
    for token in TOKEN.finditer(text):
        if token[0] in "([{":
            opened.append(token.start())
        elif token[0] in ")]}" and opened:
            closings[opened.pop()] = token.end()
    return closings


def call_end(text: str, start: re.Match[str], closings: dict[int, int]) -> int:
    """Where a call ends, with any `[0]` or `.name()` after it. With its bracket left open, the end of the text."""
    end = closings.get(start.end() - 1, len(text))
    while trailer := _TRAILER.match(text, end):
        end = closings.get(end, trailer.end())
    return end


def free_names(tree: ast.AST) -> set[str]:
    """The names that are neither called, nor owners of an attribute, nor bound in the tree itself."""
    return free_names_among(naming_nodes(tree))


def naming_nodes(tree: ast.AST) -> list[ast.AST]:
    """The names, parameters, calls and attributes in a tree.

    Examples are mostly literals, on whose constants `ast.walk` would spend several times as long as the parser did.
    """
    found: list[ast.AST] = []
    pending: list[ast.AST | None] = [tree]
    while pending:
        node = pending.pop()
        if node is None or isinstance(node, ast.Constant):
            continue
        if isinstance(node, ast.List | ast.Tuple | ast.Set):
            pending += node.elts
        elif isinstance(node, ast.Dict):
            pending += [*node.keys, *node.values]
        else:
            pending += ast.iter_child_nodes(node)
        if isinstance(node, _NAMING):
            found.append(node)
    return found


def free_names_among(nodes: list[ast.AST]) -> set[str]:
    """As `free_names`, for a tree's `naming_nodes`."""
    owners = {id(node.func) for node in nodes if isinstance(node, ast.Call)}
    owners |= {id(node.value) for node in nodes if isinstance(node, ast.Attribute)}
    names = [node for node in nodes if isinstance(node, ast.Name)]
    bound = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    bound |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    return {node.id for node in names if id(node) not in owners} - bound - JSON.keys()


def straighten(token: re.Match[str]) -> str:
    """A token with straight quotes, for `TOKEN.sub`. Phones and Slack curl the quotes that people type."""
    text = token[0]
    if len(text) > 1 and text[0] in "“‘":
        quote = '"' if text[0] == "“" else "'"
        return quote + text[1:-1] + quote
    return text


def parse(source: str) -> ast.Module | None:
    """The tree of some Python source, or None if it does not parse."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def statements(source: str) -> list[ast.stmt]:
    """The top-level statements of some Python source. Empty if it does not parse."""
    tree = parse(source)
    return tree.body if tree else []
