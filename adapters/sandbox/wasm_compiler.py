"""Runs inside a WebAssembly sandbox of its own: imports a lent module, to leave its bytecode for later runs.

No other sandbox can write bytecode, and no submitted code runs in this one.
"""

# pathlib would be imported before bytecode can be written, and so get none.
# ruff: noqa: PTH103, PTH105, PTH120, PTH123

import gc
import importlib
import io
import os
import sys
from importlib.machinery import SourceFileLoader

_TESTS = """
import unittest
import pytest

@pytest.mark.parametrize("n", [1])
def test_fails(n):
    assert [n] == [2]

class Case(unittest.TestCase):
    def test_passes(self):
        pass
"""


def write_bytecode(loader: SourceFileLoader, path: str, data: bytes, **_: object) -> None:
    """Stands in for Python's writer, which gives up on a large file because WASI takes it in parts."""
    folder = os.path.dirname(path)
    os.makedirs(folder, exist_ok=True)
    draft = f"{folder}/{os.urandom(8).hex()}"
    with open(draft, "wb") as file:
        file.write(data)
    os.replace(draft, path)


def use_pytest() -> None:
    import pytest

    with open("/data/test_sample.py", "w") as file:
        file.write(_TESTS)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    unused = ("faulthandler", "cacheprovider", "stepwise", "pastebin", "junitxml", "doctest")
    without = [f"-pno:{plugin}" for plugin in unused]
    pytest.main(["/data", "--confcutdir=/data", "--capture=sys", "--tb=no", *without])


def use_time_zones() -> None:
    import zoneinfo

    zoneinfo.ZoneInfo("UTC")


def compile_module(name: str) -> None:
    gc.disable()
    sys.stdout = io.StringIO()
    sys.path.append("/packages")
    sys.pycache_prefix = "/bytecode"
    SourceFileLoader.set_data = write_bytecode  # type: ignore[assignment]
    importlib.import_module(name)
    # These two import much more once they are used.
    if name == "pytest":
        use_pytest()
    if name == "tzdata":
        use_time_zones()
