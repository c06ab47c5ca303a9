import shutil

import pytest

from threadesk.adapters.sandbox.pool import Limits, Sandbox

PROGRAM = "def main(argument, note):\n    import mdurl\n    return mdurl.encode(argument)"


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache" / "threadesk"


@pytest.fixture
def run_without_bytecode(sandbox_home):
    async def run():
        shutil.rmtree(sandbox_home / "sandbox/bytecode/packages/mdurl", ignore_errors=True)
        async with Sandbox(PROGRAM, Limits(packages=("mdurl",))) as sandbox:
            assert (await sandbox.run("a b")).result == "a%20b"

    return run


def written(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*.pyc")}


async def test_a_package_is_compiled_once_for_all_data_folders(cache, run_without_bytecode):
    await run_without_bytecode()
    first = written(cache)
    assert any("mdurl" in path.parts for path in first)
    assert cache.stat().st_mode & 0o077 == 0
    await run_without_bytecode()
    assert written(cache) == first  # compiling would have written them again


async def test_a_cache_that_leads_elsewhere_is_not_used(cache, run_without_bytecode, tmp_path):
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    cache.parent.mkdir()
    cache.symlink_to(elsewhere)
    await run_without_bytecode()
    assert not list(elsewhere.iterdir())
