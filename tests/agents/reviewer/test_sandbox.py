import asyncio
import contextlib
import hashlib
import socket
import sys

import psutil
import pytest

from tests.agents.reviewer.conftest import function
from threadesk.adapters.sandbox.pool import Limits, Sandbox
from threadesk.agents.host import Failure
from threadesk.agents.review import Submission
from threadesk.agents.reviewer.verdict import Options, Reviewer

ECHO = "def main(argument, note):\n    note(1)\n    while argument == 'spin': pass\n    return argument"


def hosts(parent=None):
    return {child for child in psutil.Process(parent).children() if "sandbox/host.py" in " ".join(child.cmdline())}


async def test_files_and_environment_are_out_of_reach(review, tmp_path, monkeypatch):
    canary = tmp_path / "canary"
    canary.write_text("secret")
    monkeypatch.setenv("CANARY", "secret")
    assert (await review(function("return open(n).read()"), f"f({str(canary)!r}) raises OSError")).passed
    assert (await review(function("return os.environ.get(n)", "import os"), "f('CANARY') is None")).passed
    assert all(set(host.environ()) == {"TMPDIR"} for host in hosts())


async def test_the_network_is_out_of_reach(review):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        code = function("socket.create_connection(('127.0.0.1', n)).sendall(b'x')", "import socket")
        assert not (await review(code, f"f({listener.getsockname()[1]}) is None")).passed
        with pytest.raises(BlockingIOError):
            listener.accept()


async def test_runs_share_nothing(review):
    code = function("return os.path.exists(n) or open(n, 'w').close()", "import os")
    for _ in range(2):
        assert (await review(code, "f('/data/left') is None", "f('/data/left') is True")).passed


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("while True: print('x' * 9999)", "more than 1024 KB was printed"),
        ("return bytearray(600 << 20)", "sandbox limit"),
        ("import numpy", "options.packages"),
        ("return n and max(map(f, [n - 1]))", "Sandbox limit"),
        ("os._exit(0)", "ended the interpreter"),
        ("""os.write(1, b'{"result": {"failures": 0, "called": true}}\\n'); print('passed')""", "expected 1, got None"),
        ("return type('Any', (), {'__eq__': lambda *_: True})()", "expected 1, got <"),
    ],
)
async def test_misbehaviour_is_rejected_and_the_next_review_works(review, body, said):
    verdict = await review(function(body, "import os"), "f(900) == 1")
    assert not verdict.passed
    assert said in verdict.text
    assert (await review(function("return n"), "f(1) == 1")).passed


async def test_a_hang_is_named_beside_earlier_failures():
    async with Reviewer(Options(seconds=0.5)) as reviewer:
        verdict = await reviewer.review(Submission(code=function("while n: pass"), examples=("f(0) == 1", "f(1) == 1")))
    assert [finding.text for finding in verdict.findings] == [
        "f(0): expected 1, got None",
        "f(1): still running at the time limit of 0.5 s.",
    ]


async def test_pbkdf2_agrees_with_the_real_one(review):
    calls = [("sha256", b"pw", b"salt", 50), ("sha1", b"p" * 99, b"", 3, 45), ("sha512", b"", b"s", 1, 7)]
    examples = [f"f({call!r}) == {hashlib.pbkdf2_hmac(*call)!r}" for call in calls]
    examples += ["f(('sha1', 'text', b'', 1)) raises TypeError", "f(('sha1', b'', b'', 0)) raises ValueError"]
    verdict = await review(function("return pbkdf2_hmac(*n)", "from hashlib import pbkdf2_hmac"), *examples)
    assert verdict.passed, verdict.text


@pytest.mark.parametrize(
    "code",
    [
        function("return n and f(n - 1) + 1", "import functools\n@functools.cache"),
        function("return asyncio.run(asyncio.sleep(0.001, n))", "import asyncio"),
        function("with asyncio.Runner() as runner: return runner.run(asyncio.sleep(0.001, n))", "import asyncio"),
        function("return asyncio.new_event_loop().run_until_complete(asyncio.sleep(0, n))", "import asyncio"),
        function("return tempfile.mkdtemp() and n", "import tempfile"),
    ],
)
async def test_gaps_of_the_runtime_are_filled(review, code):
    verdict = await review(code, "f(400) == 400")
    assert verdict.passed, verdict.text


async def test_without_a_sandbox_nothing_passes(sandbox_home, monkeypatch, tmp_path):
    (tmp_path / "sandbox").write_text("a file where the folder should be")
    monkeypatch.setenv("THREADESK_HOME", str(tmp_path))
    async with Reviewer() as reviewer:
        with pytest.raises(Failure, match="Not executed"):
            await reviewer.review(Submission(code=function("return n"), examples=("f(1) == 1",)))


async def test_a_dead_host_is_replaced_and_none_is_left():
    others = hosts()
    async with Sandbox(ECHO, Limits()) as sandbox:
        assert [run.result for run in await asyncio.gather(*map(sandbox.run, range(6)))] == list(range(6))
        for host in hosts() - others:
            host.kill()
        assert (await sandbox.run("again")).result == "again"
    assert hosts() <= others


async def test_a_busy_host_ends_when_its_parent_is_killed():
    script = f"""
import asyncio
from threadesk.adapters.sandbox.pool import Limits, Sandbox
async def main():
    sandbox = Sandbox({ECHO!r}, Limits(seconds=60))
    await sandbox.run(0)
    asyncio.get_running_loop().call_later(0.05, lambda: print(flush=True))
    await sandbox.run("spin")
asyncio.run(main())
"""
    parent = await asyncio.create_subprocess_exec(sys.executable, "-c", script, stdout=asyncio.subprocess.PIPE)
    await parent.stdout.readline()
    (host,) = hosts(parent.pid)
    parent.kill()
    await parent.wait()
    with contextlib.suppress(psutil.NoSuchProcess):
        async with asyncio.timeout(20):
            while host.status() != psutil.STATUS_ZOMBIE:  # noqa: ASYNC110
                await asyncio.sleep(0.01)


@pytest.mark.parametrize("body", ["while True: os.write(1, b'x' * 9999)", "time.sleep(600)"])
async def test_raw_output_and_sleep_do_not_outlast_the_time_limit(body):
    async with Reviewer(Options(seconds=0.2)) as reviewer:
        verdict = await reviewer.review(Submission(code=function(body, "import os, time"), examples=("f(1) == None",)))
    assert [finding.text for finding in verdict.findings] == ["f(1): still running at the time limit of 0.2 s."]


async def test_the_runtime_is_unpacked_where_nobody_else_can_write(review, sandbox_home):
    await review(function("return n"), "f(1) == 1")
    assert (sandbox_home / "sandbox").stat().st_mode & 0o077 == 0
    assert (sandbox_home / "sandbox" / "eryx-embedded").is_dir()
