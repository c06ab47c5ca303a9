"""Replicas of `threadesk up` on one database, the people who use them, and the check that each was served once."""

import asyncio
import json
import secrets
import shutil
from collections import Counter
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psycopg
from yarl import URL

from tests.support.conversation import Conversation
from tests.support.ports import free_port
from tests.support.stack import THREADESK, clean_env
from threadesk.adapters.playground import buttons, shown
from threadesk.adapters.playground.delivery import NotAcknowledged

PATIENCE = 120  # seconds; only a failing test waits this long


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not (value := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    return value


def query(url, sql):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(sql)
        return cursor.fetchall() if cursor.description else []


def new_database(server):
    name = f"d{secrets.token_hex(6)}"
    query(server.url, f"CREATE DATABASE {name}")
    return str(URL(server.url).with_path(name))


class Replica:
    def __init__(self, process, log):
        self.process = process
        self._log = log

    @property
    def log(self):
        return self._log.read_text()

    async def logs(self, words):
        await until(lambda: words in self.log or self.process.returncode is not None)
        assert words in self.log

    async def stop(self):
        if self.process.returncode is None:
            self.process.terminate()
        return await self.process.wait()


class Deployment:
    def __init__(self, slack, folder, database):
        self.slack = slack
        self.folder = folder
        self.database = database
        self.config = folder / "threadesk"
        self.config.mkdir()
        shutil.copy(Path(__file__).with_name("shipper.py"), self.config)
        (self.config / "bot.yaml").write_text("agents: [{name: shipper, graph: shipper.py}]")
        self.env = clean_env(folder) | slack.env() | {"DATABASE_URL": database, "THREADESK_SCHEMA": "threadesk"}
        self.replicas = []
        self.parcels = {}  # each request's thread, by its text

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await asyncio.gather(*(replica.stop() for replica in self.replicas))
        for number, replica in enumerate(self.replicas):
            print(f"Replica {number}:\n{replica.log}")

    # Operators

    async def launch(self, *prefix, **env):
        """Begins a replica. `prefix` is a command that runs it."""
        log = self.folder / f"replica-{len(self.replicas)}.log"
        env = self.env | {"PORT": str(free_port()), "THREADESK_WEB_PORT": str(free_port())} | env
        with log.open("w") as output:
            process = await asyncio.create_subprocess_exec(
                *prefix, THREADESK, "up", env=env, cwd=self.folder, stdout=output, stderr=output
            )
        self.replicas.append(Replica(process, log))
        return self.replicas[-1]

    async def start(self, *prefix, **env):
        replica = await self.launch(*prefix, **env)
        await replica.logs("with Slack over")
        return replica

    async def run(self, *command, status=0, **env):
        """A command's output, with its errors."""
        pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.STDOUT}
        process = await asyncio.create_subprocess_exec(*command, env=self.env | env, cwd=self.folder, **pipes)
        output = (await process.communicate())[0].decode()
        assert process.returncode == status, output
        return output

    async def audit(self):
        return [json.loads(line) for line in (await self.run(THREADESK, "audit")).splitlines()]

    def hold_work(self):
        (self.config / "hold").touch()

    def release_work(self):
        (self.config / "hold").unlink()

    # People

    async def ask(self):
        parcel = f"parcel {secrets.token_hex(4)}"
        self.parcels[parcel] = await Conversation.begin(self.slack, parcel)
        return self.parcels[parcel]

    async def approve(self, thread):
        """Clicks again when Slack shows an error, as a person would."""
        card = await thread.offered("Approve", PATIENCE)
        async with asyncio.timeout(PATIENCE):
            while True:
                with suppress(NotAcknowledged):
                    await self.slack.click(card, "Approve")
                    break
                await asyncio.sleep(0.2)
        await thread.sees("Shipped", PATIENCE)

    async def ship(self, count=1):
        async def ship_one():
            await self.approve(await self.ask())

        await asyncio.gather(*(ship_one() for _ in range(count)))

    @asynccontextmanager
    async def under_load(self, people=4, most_each=500):
        """People ask and approve, one request after another. Each finishes their last before the block ends."""
        is_over = asyncio.Event()

        async def keep_shipping():
            for _ in range(most_each):
                if is_over.is_set():
                    return
                await self.ship()
                await asyncio.sleep(0.2)

        async with asyncio.TaskGroup() as group:
            for _ in range(people):
                group.create_task(keep_shipping())
            yield
            is_over.set()

    async def assert_each_served_once(self):
        """Compares the threads, the audit trail and the agent's tasks with what people asked."""
        await until(lambda: not query(self.database, "SELECT 1 FROM threadesk_bot.threads WHERE flushed < head"))
        for parcel, thread in self.parcels.items():
            with suppress(TimeoutError):  # a notice of an outage or of slow work is taken down in its own time
                await self.slack.until(lambda thread=thread: len(thread.posts) == 2, 30)
            assert len(thread.posts) == 2, thread.texts
            card, result = thread.posts
            assert "Approved by" in shown(card)
            assert "Approve" not in buttons(card)
            assert f"Shipped {parcel}." in shown(result)
        count = len(self.parcels)
        events = Counter(record["event"] for record in await self.audit())
        assert [events[name] for name in ("request", "prompt", "decision", "ended")] == [count] * 4
        tasks = query(self.database, "SELECT state, count(*) FROM threadesk_shipper.tasks GROUP BY state")
        assert tasks == [("completed", count)]
