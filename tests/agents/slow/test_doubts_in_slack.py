"""The worker's question about a doubt, from Slack's side: through the manager, the bot and its policy."""

from tests.agents.chain.conftest import urls  # noqa: F401
from tests.agents.chain.test_card import in_slack
from tests.agents.chain.test_chain import GOOD
from tests.support.conversation import LEAD, Conversation
from threadesk.adapters.playground import buttons, shown


async def test_a_button_or_a_typed_value_answers_without_a_sign_off(urls, tmp_path):  # noqa: F811
    async with in_slack(urls["manager"], tmp_path) as office:
        await office.restart(policies=[{"approvers": [LEAD], "sign_off_answers": True}])
        clashes = "add(1, 2) == 3\nadd(1, 2) == 4\nadd(2, 2) == 5\nadd(2, 2) == 6"
        thread = await Conversation.begin(office.slack, f"```{GOOD}```\n{clashes}")
        question = await thread.offered("add(1, 2) == 4")
        assert {"I'll type the right value", "That is not an example"} < set(buttons(question))
        await thread.press("add(1, 2) == 3")
        await thread.offered("add(2, 2) == 6")
        await office.shown()
        await thread.reply("4")
        assert "passed review" in shown(await thread.offered("Request changes"))
