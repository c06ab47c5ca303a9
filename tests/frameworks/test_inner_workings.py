"""Each framework's stream, from a model that thinks aloud and calls a tool, leaves only its answer in the thread."""

from tests.bot.slack.test_live import tidy
from tests.frameworks.model import Reply
from tests.support.conversation import Conversation

ANSWER = "Order 21 has been sent, and it arrives on Monday."


async def test_only_the_answer_is_left(office, slack, model):
    model.will(
        Reply("<think>Look up hunter2 first.</think>", calls=[("lookup", {"order": 21})], thought="Mind hunter2."),
        Reply(f"<think>Keep hunter2 quiet.</think>\n\n{ANSWER}", thought="Mind hunter2 again.", seconds=2),
    )
    thread = await Conversation.begin(slack, "where is order 21?")
    await thread.sees(ANSWER)
    await tidy(office)
    assert [text.strip() for text in thread.texts] == [ANSWER]
    rows = await office.database.all("SELECT kind, data FROM timeline")
    exposed = f"{slack.calls} {[row['data'] for row in rows]}"
    assert model.read("tool")
    assert "database_password" not in exposed
    assert "hunter2" not in exposed
    assert [row["data"] for row in rows if row["kind"] == "progress"] == []
