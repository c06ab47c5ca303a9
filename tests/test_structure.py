"""The rules of the source's layout that import-linter cannot state. `make check` runs them."""

import ast
import re
from collections import Counter
from functools import cache
from graphlib import TopologicalSorter

import grimp

from tests.support.paths import ROOT

FOLDERS = ("adapters", "agents", "bot", "config")
MOST_MODULES = 20
SQL = re.compile(
    r"\b(SELECT\b.*\bFROM|SELECT (\d|pg_|to_reg)|INSERT INTO|UPDATE \w+ SET|DELETE FROM"
    r"|(CREATE|ALTER) (TABLE|INDEX)|PRAGMA)"
)


@cache
def sources(*folders):
    """Each module's text, by its path from the root."""
    paths = (path for folder in folders for path in sorted((ROOT / folder).rglob("*.py")))
    return {path.relative_to(ROOT): path.read_text() for path in paths}


def naming(pattern, *folders):
    return [str(path) for path, text in sources(*folders).items() if re.search(pattern, text)]


def test_no_folder_holds_too_many_modules():
    sizes = Counter(path.parent for path in sources(*FOLDERS, "tests", "benchmarks"))
    assert {folder: size for folder, size in sizes.items() if size > MOST_MODULES} == {}


def test_no_imports_form_a_cycle():
    """Imports inside functions and under TYPE_CHECKING count too."""
    graph = grimp.build_graph(*(f"threadesk.{folder}" for folder in FOLDERS), cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)


def test_sql_stands_only_in_stores():
    def may_hold_sql(path):
        is_store = "store" in path.with_suffix("").parts
        return is_store or path.parts[:2] in (("adapters", "database"), ("adapters", "jobs"))

    assert [path for path, text in sources(*FOLDERS).items() if SQL.search(text) and not may_hold_sql(path)] == []


def test_only_its_dialect_the_registries_and_config_name_daiops():
    elsewhere = [path for path in naming("(?i)daiops", "adapters", "agents", "bot") if "/daiops/" not in path]
    assert elsewhere == ["adapters/a2a/dialects/__init__.py", "adapters/a2a/quirks/registry.py"]


def test_the_core_names_no_console():
    assert naming(r"""[Ss]lack|LOCAL|["']local["']|bot\.local|terminal""", "bot/core", "bot/present") == []


def test_each_match_on_events_is_exhaustive():
    """With `assert_never` at its end, mypy refuses a match that misses a kind of event."""
    matches = [
        (path, node)
        for path, text in sources("bot").items()
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Match) and ast.unparse(node.cases[0].pattern).startswith("events.")
    ]
    assert matches
    assert [path for path, node in matches if "assert_never" not in ast.unparse(node.cases[-1].body)] == []


def test_tests_do_not_import_benchmarks():
    assert naming(r"(?m)^\s*(from|import) benchmarks", "tests") == []
