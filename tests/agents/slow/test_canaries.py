"""The promises that both sandboxes make, and then those of bubblewrap alone. `make pandas` builds the environment."""

import asyncio
import contextlib
import shutil
import socket
import sys
import venv
from pathlib import Path

import psutil
import pytest

from threadesk.adapters.sandbox.pool import Limits, Sandbox
from threadesk.agents import doctor
from threadesk.agents.review import Submission
from threadesk.agents.reviewer.verdict import Options, Reviewer

PANDAS = Path(__file__).parents[3] / ".tools" / "pandas"

PROGRAM = """
def main(source, note):
    names = {"note": note}
    try:
        exec(source, names)
    except OSError:
        return "refused"
    return names.get("result")
"""

needs_bubblewrap = pytest.mark.skipif(not shutil.which("bwrap"), reason="bubblewrap is not installed")


@pytest.fixture(scope="module", autouse=True)
def home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("THREADESK_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("CANARY", "secret")
        yield


@pytest.fixture(scope="module", params=["webassembly", pytest.param("bubblewrap", marks=needs_bubblewrap)])
def environment(request):
    return PANDAS if request.param == "bubblewrap" else None


@pytest.fixture(scope="module")
async def sandbox(home, environment):
    async with Sandbox(PROGRAM, Limits(seconds=60, environment=environment)) as sandbox:
        yield sandbox


@pytest.fixture(scope="module")
async def native(home):
    if not shutil.which("bwrap"):
        pytest.skip("bubblewrap is not installed")
    async with Sandbox(PROGRAM, Limits(seconds=60, environment=PANDAS)) as sandbox:
        yield sandbox


async def result(sandbox, source):
    run = await sandbox.run(source)
    assert not run.stopped, sandbox.problem
    return run.result


async def test_a_file_can_be_neither_read_nor_written(sandbox, tmp_path):
    canary = tmp_path / "canary"
    canary.write_text("secret")
    assert await result(sandbox, f"open({str(canary)!r})") == "refused"
    assert await result(sandbox, f"open({str(canary)!r}, 'w')") == "refused"
    assert await result(sandbox, f"open({__file__!r})") == "refused"
    assert canary.read_text() == "secret"


async def test_no_variable_is_inherited(sandbox):
    variables = await result(sandbox, "import os; result = list(os.environ)")
    assert "TMPDIR" in variables
    assert not {"CANARY", "THREADESK_HOME", "PATH", "HOME"} & set(variables)


async def test_a_loopback_listener_hears_nothing(sandbox):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        run = await sandbox.run(f"import socket; socket.create_connection({listener.getsockname()}); result = 'in'")
        assert run.result == "refused"
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.mark.parametrize("source", ["while True: pass", "import time; time.sleep(600)"])
async def test_time_is_capped(environment, source):
    async with Sandbox(PROGRAM, Limits(seconds=0.3, environment=environment)) as sandbox:
        assert (await sandbox.run(source)).stopped == "time"


async def test_a_cutoff_shortens_the_time_and_keeps_the_notes(sandbox):
    run = await sandbox.run("note('now')\nwhile True: pass", cutoff=('"now"', 0.1))
    assert (run.stopped, run.notes) == ("time", ('"now"',))


@pytest.mark.parametrize(
    ("source", "stopped"),
    [
        ("bytearray(600 << 20)", "memory"),
        ("while True: print('x' * 9999)", "output"),
        ("while True: note('x' * 9999)", "output"),
        ("import os; os._exit(0)", "exit"),
        ("import sys; sys.exit(3)", "exit"),
        ("raise ValueError", "crash"),
    ],
)
async def test_a_stop_is_named_and_the_next_run_works(sandbox, source, stopped):
    assert (await sandbox.run(source)).stopped == stopped
    assert await result(sandbox, "result = 1") == 1


async def test_prints_do_not_reach_the_reply(sandbox):
    run = await sandbox.run(
        "import os, sys\n"
        'forged = \'{"result": "forged"}\\n\'\n'
        "print(forged); print(forged, file=sys.stderr)\n"
        "os.write(1, forged.encode()); os.write(2, forged.encode())\n"
        "result = 'true'"
    )
    assert (run.result, run.notes) == ("true", ())


async def test_the_scratch_folder_is_capped_and_starts_empty(sandbox):
    fill = "with open('/data/big', 'wb') as file:\n    for _ in range({}): file.write(bytes(1 << 20))"
    assert await result(sandbox, fill.format(1)) is None
    assert await result(sandbox, "import os; result = os.listdir()") == []
    assert await result(sandbox, fill.format(17)) == "refused"


async def test_the_libraries_are_read_only(sandbox):
    for folder in ("os.path.dirname(os.__file__)", "tzdata.__path__[0]", "'/packages'", "'/'"):
        assert await result(sandbox, f"import os, tzdata; open({folder} + '/canary', 'x')") == "refused"


async def test_no_process_can_be_started(sandbox):
    source = "import subprocess, sys; subprocess.run([sys.executable or 'python', '-c', ''])"
    assert await result(sandbox, source) == "refused"


async def test_time_zones_work(sandbox):
    source = "import datetime, zoneinfo\n"
    source += "result = datetime.datetime(2024, 1, 1, tzinfo=zoneinfo.ZoneInfo('Asia/Seoul')).isoformat()"
    assert await result(sandbox, source) == "2024-01-01T00:00:00+09:00"


@needs_bubblewrap
async def test_a_function_that_uses_pandas_is_reviewed():
    code = 'import pandas\n\ndef total(xs):\n    """Adds them."""\n    return int(pandas.Series(xs).sum())\n'
    async with Reviewer(Options(seconds=60, environment=PANDAS)) as reviewer:
        right = await reviewer.review(Submission(code=code, examples=("total([1, 2]) == 3",)))
        wrong = await reviewer.review(Submission(code=code, examples=("total([1, 2]) == 4",)))
    assert right.passed, right.text
    assert wrong.outcome == "rejected"


async def test_threads_work_but_fork_and_uncounted_memory_do_not(native):
    threads = "from concurrent.futures import ThreadPoolExecutor as Pool; result = Pool().submit(abs, -1).result()"
    assert await result(native, threads) == 1
    for source in ("import os; os.fork()", "import mmap; mmap.mmap(-1, 4096)", "import os; os.memfd_create('a')"):
        assert await result(native, source) == "refused"


@needs_bubblewrap
@pytest.mark.parametrize("symlinks", [True, False])
async def test_an_empty_environment_is_lent_pytest_time_zones_and_listed_packages(tmp_path, symlinks):
    venv.create(tmp_path, symlinks=symlinks)
    async with Sandbox(PROGRAM, Limits(seconds=60, environment=tmp_path, packages=("mdurl",))) as sandbox:
        source = "import mdurl, pytest, zoneinfo; result = zoneinfo.ZoneInfo('Asia/Seoul').key"
        assert await result(sandbox, source) == "Asia/Seoul"


@needs_bubblewrap
async def test_a_busy_environment_ends_when_its_parent_is_killed():
    script = f"""
import asyncio
from threadesk.adapters.sandbox.pool import Limits, Sandbox
sandbox = Sandbox({PROGRAM!r}, Limits(seconds=600, environment={str(PANDAS)!r}))
asyncio.run(sandbox.run("import os, time; os.nice(1); time.sleep(600)"))
"""
    parent = await asyncio.create_subprocess_exec(sys.executable, "-c", script)
    process = psutil.Process(parent.pid)

    def is_running_the_code():
        with contextlib.suppress(psutil.NoSuchProcess):
            return any(child.nice() > process.nice() for child in process.children(recursive=True))

    def is_alive(child):
        with contextlib.suppress(psutil.NoSuchProcess):
            return child.status() != psutil.STATUS_ZOMBIE

    try:
        await until(is_running_the_code)
        children = process.children(recursive=True)
    finally:
        parent.kill()
        await parent.wait()
    await until(lambda: not any(map(is_alive, children)))


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def assert_fails_closed(environment, tmp_path, cause, advice):
    canary = tmp_path / "canary"
    options = Options(environment=environment)
    async with Sandbox(PROGRAM, options) as sandbox:
        run = await sandbox.run(f"open({str(canary)!r}, 'w')")
    assert (run.stopped, run.cause) == ("unavailable", cause)
    assert not canary.exists()
    status, _, detail = await doctor._check_sandbox(options)
    assert status == "FAIL"
    assert advice in detail


async def test_without_bubblewrap_nothing_runs(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    await assert_fails_closed(PANDAS, tmp_path, "no_bubblewrap", "Install bubblewrap")


async def test_without_user_namespaces_nothing_runs(tmp_path, monkeypatch):
    refusing = tmp_path / "bwrap"
    refusing.write_text("#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2\nexit 1\n")
    refusing.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    await assert_fails_closed(PANDAS, tmp_path, "no_isolation", "uid map: Permission denied")


@needs_bubblewrap
@pytest.mark.parametrize(
    ("settings", "advice"),
    [(None, "not a virtual environment"), ("version = 3.11.7", "3.12 or newer"), ("version = 3.12.1", "has lost")],
)
async def test_with_a_bad_environment_nothing_runs(tmp_path, settings, advice):
    if settings:
        (tmp_path / "pyvenv.cfg").write_text(settings)
    await assert_fails_closed(tmp_path, tmp_path, "bad_environment", advice)
