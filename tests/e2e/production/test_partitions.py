"""Two replicas on separate hosts, one of which loses a cable for a while."""

import asyncio

import pytest

from tests.e2e.production.deployment import PATIENCE, Deployment, query, until
from tests.e2e.production.network import Network


@pytest.fixture
async def network(database, slack):
    async with Network(database, slack) as network:
        yield network


@pytest.fixture
async def deployment(network, slack, database, tmp_path):
    """Ends before the network does."""
    async with Deployment(slack, tmp_path, database) as running:
        yield running


async def with_work_on_one_host(network, deployment):
    """Two hosts' replicas. The first host, which is returned, holds six runs that are still at work."""
    unlucky = await network.add_host()
    healthy = await network.add_host()
    await unlucky.start(deployment)
    await deployment.ship()
    deployment.hold_work()
    threads = [await deployment.ask() for _ in range(6)]
    working = "SELECT 1 FROM threadesk_shipper.tasks WHERE state = 'working'"
    await until(lambda: len(query(deployment.database, working)) == 6)
    return unlucky, await healthy.start(deployment), threads


async def test_a_replica_loses_the_database_and_returns(network, deployment):
    unlucky, healthy, threads = await with_work_on_one_host(network, deployment)
    async with deployment.under_load(people=2):
        unlucky.to_database.cut()
        deployment.release_work()
        await asyncio.gather(*map(deployment.approve, threads))
        unlucky.to_database.mend()
        await until(lambda: len(query(deployment.database, "SELECT 1 FROM threadesk_bot.replicas")) == 2)
        await deployment.ship(4)
    await healthy.stop()
    await deployment.ship(2)
    await deployment.assert_each_served_once()


async def test_a_replica_loses_slack_and_another_posts_its_threads(network, deployment, slack):
    unlucky, healthy, threads = await with_work_on_one_host(network, deployment)
    unlucky.to_slack.cut()
    deployment.release_work()
    await asyncio.gather(*(thread.offered("Approve", PATIENCE) for thread in threads))
    unlucky.to_slack.mend()
    await healthy.stop()
    await asyncio.gather(*map(deployment.approve, threads), deployment.ship(2))
    await deployment.assert_each_served_once()
