"""Runs inside a WebAssembly sandbox of its own: imports a lent module, to leave its bytecode for later runs.

No other sandbox can write bytecode, and no submitted code runs in this one.
"""

import importlib
import io
import os
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path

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
    target = Path(path)
    os.makedirs(target.parent, exist_ok=True)  # noqa: PTH103 (a mount gives an error that Path.mkdir does not expect)
    draft = target.with_name(os.urandom(8).hex())
    draft.write_bytes(data)
    draft.replace(target)


def use_pytest() -> None:
    import pytest

    Path("/data/test_sample.py").write_text(_TESTS)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    without = [f"-pno:{plugin}" for plugin in ("faulthandler", "cacheprovider", "logging")]
    pytest.main(["/data", "--confcutdir=/data", "--capture=sys", "--assert=plain", *without])


def use_time_zones() -> None:
    import zoneinfo

    zoneinfo.ZoneInfo("UTC")


def compile_module(name: str) -> None:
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
