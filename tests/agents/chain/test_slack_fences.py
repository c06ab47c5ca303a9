"""A fence that names its language, from the playground through the bot and the three agents."""

from types import SimpleNamespace

import pytest

from tests.support.conversation import Conversation
from tests.support.office import Office
from threadesk.adapters.playground import Playground, shown
from threadesk.config.edges import token_to

CODE = 'def add(a, b):\n    """Add two numbers."""\n    return a + b'


@pytest.fixture(scope="module")
async def slack(urls, tmp_path_factory):
    async with Playground() as playground:
        office = Office(playground, SimpleNamespace(url=urls["manager"]), tmp_path_factory.mktemp("bot"))
        office.env = {token_to("manager"): "bot>manager"}
        await office.start(agents=[{"name": "manager", "url": urls["manager"]}])
        yield playground
        await office.stop()


async def assert_passes_as_typed(thread):
    card = shown(await thread.offered("Approve"))
    assert CODE in card
    assert "python" not in card.lower()
    await thread.sees("round 1 · passed")


@pytest.mark.parametrize("opening", ["python\n", "Py \r\n", "python3 "])
async def test_a_mention(slack, opening):
    thread = await Conversation.begin(slack, f"review this\n```{opening}{CODE}\n```\nadd(2, 3) == 5")
    await assert_passes_as_typed(thread)


async def test_the_slash_command(slack):
    channel = slack.add_channel()
    await slack.slash(channel, f"/desk ```python\n{CODE}\n```\nadd(2, 3) == 5")
    root, *_ = await slack.until(lambda: slack.messages(channel))
    await assert_passes_as_typed(Conversation(slack, channel, root["ts"]))
