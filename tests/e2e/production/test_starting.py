"""PostgreSQL goes away at each step of a start in turn."""

import asyncio
import socket

from yarl import URL

from tests.e2e.production.deployment import until
from tests.e2e.production.relay import Relay

# What a start sends, in order: for the schema, in a migration, on joining, and then for the checkpoints or Slack.
STEPS = [b"pg_backend_pid", b"CREATE TABLE leases", b"CREATE INDEX", b"INSERT INTO replicas"]
LAST_STEPS = {"SHIPPER": b"checkpoint_migrations", "BOT": b"FROM slack_statuses"}
OUTAGE_SECONDS = 0.5
LONG_OUTAGE_SECONDS = 3  # more than a query waits for a connection


class FailingDatabase(Relay):
    """Is gone for a while, the first time that it is sent each of the steps."""

    def __init__(self, database, last_step):
        listener = socket.create_server(("127.0.0.1", 0))
        super().__init__(listener, lambda: asyncio.open_connection("127.0.0.1", URL(database).port), self._is_up)
        self.url = str(URL(database).with_port(listener.getsockname()[1]))
        self.outages = dict.fromkeys(STEPS, OUTAGE_SECONDS) | {last_step: LONG_OUTAGE_SECONDS}
        self._back_at = 0

    def _is_up(self, sent):
        now = asyncio.get_running_loop().time()
        step = next((each for each in self.outages if each in sent), None)
        if step and now >= self._back_at:
            self._back_at = now + self.outages.pop(step)
            self.drop_connections()
        return now >= self._back_at


async def test_a_start_waits_for_a_database_that_goes_away(deployment, database):
    async with (
        FailingDatabase(database, LAST_STEPS["BOT"]) as for_bot,
        FailingDatabase(database, LAST_STEPS["SHIPPER"]) as for_agent,
    ):
        replica = await deployment.start(DATABASE_URL_BOT=for_bot.url, DATABASE_URL_SHIPPER=for_agent.url)
        await until(lambda: not for_bot.outages and not for_agent.outages)
        await deployment.ship()
        await deployment.assert_each_served_once()
        assert await replica.stop() == 0
    assert "waiting for the database" in replica.log
    assert "exited" not in replica.log
    assert "Traceback (most recent call last):\n" not in replica.log  # a job's is within its line of JSON
    assert "never retrieved" not in replica.log
