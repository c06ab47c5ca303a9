import asyncio
import resource
from contextlib import asynccontextmanager

import pytest

from tests.agents.host.serving import calling, in_process, request, settled
from tests.e2e.limits.inputs import mention
from tests.support.conversation import REQUESTER, eventually, told
from tests.support.databases import POSTGRES, needs_postgres
from tests.support.postgres import Server
from tests.support.scripted_agent import APPROVAL
from threadesk.adapters.a2a.errors import Unclear
from threadesk.adapters.playground.delivery import NotAcknowledged


@asynccontextmanager
async def full_disk(home, name):
    """No file may grow past the end of SQLite's log, which every write appends to."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, ((home / f"{name}.db-wal").stat().st_size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@asynccontextmanager
async def stopped(server):
    await asyncio.to_thread(server.crash)
    try:
        yield
    finally:
        await asyncio.to_thread(server.start)


@pytest.fixture(scope="module")
def server():
    with Server(durable=False) as own:
        yield own


@pytest.fixture(params=["full disk", pytest.param("lost database", marks=needs_postgres)])
def outage(request, closed_office):
    if request.param == "full disk":
        closed_office.env = {"DATABASE_URL": ""}
        return full_disk(closed_office.home, "bot")
    server = request.getfixturevalue("server")
    closed_office.env = {"DATABASE_URL": server.url}
    return stopped(server)


@pytest.mark.parametrize("socket_mode", [False, True])
async def test_what_cannot_be_stored_is_not_acknowledged_and_work_resumes(
    closed_office, outage, slack, agent, local, socket_mode
):
    office, slack.delivery.retry_delays = closed_office, ()
    await office.start(socket_mode=socket_mode)
    approved, changed, running = [await office.request() for _ in range(3)]
    for _, task in (approved, changed):
        task.ask("Deploy?", APPROVAL)
    card, channel = await approved[0].offered("Approve"), slack.add_channel()
    await changed[0].press("Request changes")
    await slack.until(slack.modal)
    await slack.slash(channel, "/desk schedule add hourly report")
    draft = await told(slack, "Is this right?")
    event = await mention(slack, channel, "by event")
    await office.attached()

    def inputs():
        yield slack.deliver("events_api", event)
        yield slack.slash(channel, "/desk by command")
        yield slack.click(draft, "Confirm")
        yield slack.click(card, "Approve")
        yield slack.submit({"comment": "shorter"})
        yield local("messages", {"key": "first-key", "text": "by API"})

    async with outage:
        running[1].finish("finished meanwhile")
        *acks, (status, body) = await asyncio.gather(*inputs(), return_exceptions=True)
        assert [type(ack) for ack in acks] == [NotAcknowledged] * 5
        assert (status, "cannot use its database" in body["error"], len(agent.heard)) == (503, True, 3)

    await running[0].sees("finished meanwhile")
    agent.react = lambda task, _: task.finish("done")
    await asyncio.gather(*inputs())
    await slack.deliver("events_api", event)
    await eventually(lambda: office._none("runs WHERE ended IS NULL"))
    await eventually(lambda: office._none("threads WHERE flushed < head AND console = 'slack'"))
    assert [len(thread.posts) for thread, _ in (approved, changed, running)] == [2, 2, 1]
    assert (len(agent.heard), len(agent.tasks), len(await office.desk.queries.schedules_of(REQUESTER))) == (8, 6, 1)


@pytest.mark.skipif(bool(POSTGRES), reason="fills SQLite's disk")
async def test_an_agent_with_a_full_disk_takes_the_same_message_afterwards(journal, tmp_path):
    message = request("second")
    async with (
        in_process(journal.agent("solo"), tmp_path) as url,
        calling("solo", url) as solo,
        calling("solo", url, patience_seconds=0.05) as impatient,
    ):
        await settled(solo.send(request("first")))
        async with full_disk(tmp_path, "solo"):
            with pytest.raises(Unclear):
                await settled(impatient.send(message))
        assert (await settled(solo.send(message))).state == "completed"
