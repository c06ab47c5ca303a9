"""`threadesk approve` with bad input, and against a server that does what the real bot does not do on demand."""

import asyncio
import base64
import json
import signal
import time
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from types import SimpleNamespace

import pytest
from aiohttp import web
from hypothesis import given
from hypothesis import strategies as st

from tests.support.approving import TOKEN, approve, approving
from tests.support.conversation import eventually
from tests.support.ports import free_port
from threadesk.bot.cli.approve import waiting
from threadesk.bot.cli.approve.client import Client
from threadesk.bot.cli.approve.errors import BadInput, Problem
from threadesk.bot.cli.approve.output import Output, one_line
from threadesk.bot.cli.approve.request import compose, read_text
from threadesk.bot.cli.approve.settings import Settings, load_settings
from threadesk.bot.cli.approve.waiting import Patience, Waiter

HANG = object()
DROP = object()


def answer(status, **fields):
    return {"id": "r1", "key": "k", "status": status, "deadline": None, "decided_by": "ULEAD"} | fields


def http(status, text="", **headers):
    return SimpleNamespace(status=status, text=text, headers=headers)


class Server:
    """Gives the replies of its script in turn, and repeats the last."""

    def __init__(self):
        self.script = []
        self.calls = []
        self.url = f"http://127.0.0.1:{free_port()}"

    @property
    def methods(self):
        return [call.method for call in self.calls]

    async def handle(self, request):
        body = await request.read()
        reply = self.script[min(len(self.calls), len(self.script) - 1)]
        self.calls.append(SimpleNamespace(method=request.method, path=request.path, headers=request.headers, body=body))
        if reply is HANG:
            await asyncio.Event().wait()
        if reply is DROP:
            request.transport.write(b'HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{"id"')
            request.transport.close()
            return web.Response()
        if isinstance(reply, dict):
            return web.json_response(reply)
        return web.Response(**vars(reply))


@pytest.fixture
async def server():
    server = Server()
    app = web.Application()
    app.router.add_route("*", "/{path:.*}", server.handle)
    runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", int(server.url.rpartition(":")[2])).start()
    yield server
    await runner.cleanup()


def waiter(url, **patience):
    client = Client(Settings(url, TOKEN), compose("Deploy?", [], "k"))
    return Waiter(client, Output(TOKEN, as_json=False), Patience(**patience))


async def problem_of(call):
    with pytest.raises(Problem) as raised:
        await asyncio.to_thread(call)
    return raised.value.entry, raised.value.exit_code


@pytest.mark.parametrize(
    ("status", "code"),
    [("approved", 0), ("failed", 1), ("rejected", 4), ("withdrawn", 5), ("expired", 6), ("answered", 1)],
)
async def test_each_status_has_its_exit_code(server, tmp_path, status, code):
    server.script = [answer(status)]
    assert (await approve(tmp_path, server.url, "Deploy?", "--key", "k"))[0] == code


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (answer("APPROVED"), ("unknown_status", 1)),
        (answer(["approved"]), ("unknown_status", 1)),
        (answer(None), ("unknown_status", 1)),
        (answer("approved", key="another"), ("malformed", 1)),
        (answer("approved", id=7), ("malformed", 1)),
        (answer("pending", deadline="soon"), ("malformed", 1)),
        ({"status": "approved"}, ("malformed", 1)),
        (http(200, "<html>approved</html>"), ("malformed", 1)),
        (http(200, '"approved"'), ("malformed", 1)),
        (http(200, "[" * 100_000), ("malformed", 1)),
        (http(204), ("error", 1)),
        (http(500, json.dumps(answer("approved"))), ("error", 1)),
        (http(404, "404: Not Found"), ("no_api", 2)),
        (http(413), ("refused", 2)),
        *((http(status, Location="/elsewhere"), ("redirect", 2)) for status in (301, 302, 303, 307, 308)),
    ],
)
async def test_anything_but_a_clear_answer_is_an_error_after_one_call(server, reply, expected):
    server.script = [reply, answer("approved")]
    assert await problem_of(waiter(server.url).outcome) == expected
    assert server.methods == ["POST"]


async def test_the_approval_of_another_request_does_not_count(server):
    server.script = [answer("pending"), answer("approved", id="r2")]
    assert await problem_of(waiter(server.url).outcome) == ("malformed", 1)


async def test_it_waits_through_outages_and_says_so_once(server, capfd):
    server.script = [DROP, http(502), answer("pending"), http(503), DROP, http(504), answer("approved")]
    assert (await asyncio.to_thread(waiter(server.url).outcome)).status == "approved"
    assert len({call.body for call in server.calls if call.method == "POST"}) == 1
    assert capfd.readouterr().err.count("Trying again") == 1


@pytest.fixture
def clock(monkeypatch):
    """The waiter's own clock, which moves only when it sleeps."""
    clock = SimpleNamespace(now=0)

    def sleep(seconds):
        clock.now += seconds

    monkeypatch.setattr(waiting, "time", SimpleNamespace(monotonic=lambda: clock.now, sleep=sleep))
    return clock


async def test_it_keeps_to_retry_after(server, clock):
    server.script = [http(429, **{"Retry-After": "45"}), answer("approved")]
    assert (await asyncio.to_thread(waiter(server.url).outcome)).status == "approved"
    assert clock.now == 45


async def test_a_limit_that_never_lifts_ends_the_wait(server, clock):
    server.script = [http(429, **{"Retry-After": "9" * 400})]
    assert await problem_of(waiter(server.url).outcome) == ("still_limited", 1)
    assert clock.now == 300


async def test_a_bot_that_is_never_reached_is_given_half_a_minute(clock):
    assert await problem_of(waiter(f"http://127.0.0.1:{free_port()}").outcome) == ("unreachable", 1)
    assert clock.now == pytest.approx(30, abs=0.2)


@pytest.mark.parametrize(("later", "entry"), [(http(503), "unreachable"), (None, "overdue")])
async def test_a_known_request_is_awaited_past_its_deadline_by_the_bots_clock(server, clock, later, entry):
    now = datetime.fromtimestamp(int(time.time()) - 86_400, UTC)
    pending = json.dumps(answer("pending", deadline=(now + timedelta(seconds=100)).isoformat()))
    first = http(200, pending, Date=format_datetime(now, usegmt=True))
    server.script = [first, later or first]
    assert await problem_of(waiter(server.url).outcome) == (entry, 1)
    assert clock.now == pytest.approx(160, abs=1)


async def test_a_port_without_tls_is_a_mistake_and_not_an_outage(server):
    assert await problem_of(waiter(server.url.replace("http", "https")).outcome) == ("tls", 2)


async def test_it_uses_the_proxy_of_the_environment_and_refuses_a_bad_one(server, tmp_path):
    server.script = [answer("approved")]
    url = f"http://127.1:{free_port()}"  # loopback, but not written as the command would know it
    assert (await approve(tmp_path, url, "Deploy?", "--key", "k", env={"HTTP_PROXY": server.url}))[0] == 0
    code, _, errors = await approve(tmp_path, url, "Deploy?", env={"HTTP_PROXY": "http:/me:hunter2@127.0.0.1"})
    assert (code, "hunter2" in errors) == (2, False)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
async def test_a_signal_during_the_first_post_withdraws_the_request(server, tmp_path, number):
    server.script = [HANG, answer("pending"), answer("withdrawn")]
    async with approving(tmp_path, server.url, "Deploy?", "--key", "k") as caller:
        await eventually(lambda: server.calls, 60)
        caller.signal(number)
        assert await caller.ended() == (130, "The request was withdrawn.\n", "")
    assert server.methods == ["POST", "POST", "DELETE"]


async def test_an_approval_that_crosses_the_withdrawal_is_no_success(server, tmp_path):
    server.script = [answer("pending"), HANG, answer("approved")]
    async with approving(tmp_path, server.url, "Deploy?", "--key", "k", "--json") as caller:
        await eventually(lambda: "GET" in server.methods, 60)
        caller.signal(signal.SIGINT)
        code, out, errors = await caller.ended()
    assert (code, out) == (130, "")
    assert "already ended (approved)" in errors


async def test_a_second_signal_is_ignored_and_a_failed_withdrawal_is_reported(server, tmp_path):
    server.script = [answer("pending"), HANG]
    async with approving(tmp_path, server.url, "Deploy?", "--key", "k") as caller:
        await eventually(lambda: "GET" in server.methods, 60)
        caller.signal(signal.SIGINT)
        await eventually(lambda: "DELETE" in server.methods, 60)
        caller.signal(signal.SIGTERM)
        code, _, errors = await caller.ended()
    assert code == 130
    assert "could not be withdrawn" in errors


async def test_nothing_heavy_is_imported_before_the_first_call(server, tmp_path):
    server.script = [HANG]
    (tmp_path / ".env").write_text("UNUSED=1\n")
    async with approving(tmp_path, server.url, "Deploy?", env={"PYTHONPROFILEIMPORTTIME": "1"}) as caller:
        await eventually(lambda: server.calls, 60)
        caller.signal(signal.SIGKILL)
        _, _, profile = await caller.ended()
    imported = {line.rpartition("|")[2].strip() for line in profile.splitlines()}
    assert "threadesk.bot.cli.approve.client" in imported
    assert not imported & {"pydantic", "aiohttp", "rich", "yaml", "asyncio", "typer"}


@pytest.mark.parametrize("options", [(), ("--json",)])
async def test_a_comment_reaches_the_terminal_as_text_and_without_the_token(server, tmp_path, options):
    server.script = [answer("rejected", comment=f"no\x1b[2J\x9b\x7f\u202e\ud800\r\n::error::{TOKEN}")]
    code, out, _ = await approve(tmp_path, server.url, "Deploy?", "--key", "k", *options)
    assert code == 4
    assert all(line.isprintable() and not line.startswith("::") for line in out.split("\n"))
    assert "::error::[hidden]" in out


@given(st.text(st.characters()))
def test_any_text_becomes_one_printable_line(text):
    assert one_line(text).isprintable()


@pytest.mark.parametrize("text", ["배포할까요?", "-"])
async def test_korean_and_untidy_settings_work_in_an_ascii_locale(server, tmp_path, text):
    server.script = [answer("approved", key="배포")]
    (tmp_path / "계획.bin").write_bytes(b"\xff\x00")
    (tmp_path / ".env").write_text(f'THREADESK_URL=" {server.url}/desk/ "\n')
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    env = locale | {"THREADESK_TOKEN": f"{TOKEN}\r\n", "http_proxy": f"http://127.0.0.1:{free_port()}"}
    arguments = (text, "--key", "배포", "--file", tmp_path / "계획.bin")
    ended = await approve(tmp_path, None, *arguments, env=env, stdin="배포할까요?\n".encode())
    assert ended == (0, "ULEAD 님이 승인했습니다.\n", "")
    [call] = server.calls
    assert (call.path, call.headers["Authorization"]) == ("/desk/v1/requests", f"Bearer {TOKEN}")
    files = [{"name": "계획.bin", "base64": base64.b64encode(b"\xff\x00").decode()}]
    assert json.loads(call.body) == {"key": "배포", "text": "배포할까요?", "files": files}


@pytest.mark.parametrize(
    ("arguments", "stdin", "words"),
    [
        (("Deploy?", "--file", "missing.txt"), b"", "Cannot read missing.txt"),
        (("Deploy?", "--file", "."), b"", "Is a directory"),
        (("Deploy?", "--file", "/dev/zero"), b"", "too large"),
        (("Deploy?", "--key", ""), b"", "--key must have"),
        (("-h",), b"", "usage:"),
        (("--help", "--key", "k"), b"", "usage:"),
        (("Deploy?", "--he"), b"", "usage:"),
        (("-",), b" \n", "nothing to approve"),
        (("-",), b"\xff", "not UTF-8"),
    ],
)
async def test_bad_input_is_refused_before_any_call(server, tmp_path, arguments, stdin, words):
    code, _, errors = await approve(tmp_path, server.url, *arguments, stdin=stdin)
    assert (code, server.calls) == (2, [])
    assert words in errors


def test_the_limits_count_everything_in_the_request(tmp_path):
    plan = tmp_path / "plan"
    plan.write_bytes(b"x" * 1_560_000)
    assert compose("Deploy?", [plan, plan], "k").key == "k"
    with pytest.raises(BadInput, match="large_file"):
        compose("Deploy?", [plan] * 3, "k")
    with pytest.raises(BadInput, match="large_request"):
        compose("가" * 100_000, [plan, plan], "k")
    with pytest.raises(BadInput, match="many_files"):
        compose("Deploy?", [plan] * 21, "k")
    with pytest.raises(BadInput, match="long_text"):
        read_text("x" * 100_001)


def test_each_call_without_a_key_gets_its_own():
    assert compose("Deploy?", [], None).key != compose("Deploy?", [], None).key


@pytest.mark.parametrize(
    "url",
    ["", "bot:3000", "file:///tmp", "http://", "http://a:b@bot", "http://bot:x", "http://[", "http://a..b", TOKEN],
)
def test_a_bad_address_is_refused_without_being_quoted(url):
    with pytest.raises(BadInput, match="_url") as raised:
        load_settings({"THREADESK_URL": url, "THREADESK_TOKEN": TOKEN})
    assert raised.value.values == {}


@pytest.mark.parametrize("token", ["", "\n", f"{TOKEN}\nX-Other: 1", "토큰"])
def test_a_token_that_no_header_can_carry_is_refused(token):
    with pytest.raises(BadInput, match="_token"):
        load_settings({"THREADESK_URL": "http://127.0.0.1:3000", "THREADESK_TOKEN": token})
