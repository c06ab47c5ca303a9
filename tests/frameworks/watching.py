"""What the tests do and look for in Slack, whichever framework is behind the bot."""

import json

from tests.frameworks.model import call
from tests.support.conversation import REQUESTER, Conversation
from tests.support.databases import everything_stored
from threadesk.adapters.playground import buttons, shown

PREVIEW = "Still writing"
CLOSING = "That is dealt with."  # what the model says once it has a tool's result
REFUND = {"order": 21, "amount": 30}


async def asked_to_refund(slack, model):
    """A thread in which the agent waits for approval of REFUND."""
    model.will(call("refund", **REFUND), CLOSING)
    thread = await Conversation.begin(slack, "please sort out my order")
    await thread.offered("Approve")
    return thread


async def at_rest(thread):
    """Waits until no preview, Stop button or busy status is left in the thread, and returns its texts."""

    def resting():
        live = [post for post in thread.posts if "Stop" in buttons(post) or PREVIEW in shown(post)]
        return not live and thread.slack.status(thread.channel, thread.root) != "processing"

    try:
        await thread.slack.until(resting)
    except TimeoutError:
        raise AssertionError(f"Something outlived the run: {thread.texts}") from None
    return thread.texts


async def ends_with(thread, answer):
    """The answer arrives whole and once, as the thread's last post."""
    await thread.sees(answer)
    texts = await at_rest(thread)
    assert texts[-1] == answer, texts
    assert "\n".join(texts).count(answer) == 1, texts


def exposed(office, secret):
    """Whether it was ever sent to Slack, previews included, or is in the bot's database."""
    sent = json.dumps(office.slack.calls).encode()
    uploaded = b"".join(file.content or b"" for file in office.slack.files.values())
    return secret.encode() in sent + uploaded + everything_stored(office.home, "bot")


async def open_dialog(thread, label, user=REQUESTER):
    """Presses the button, and returns the dialog's inputs: their block ids by label."""
    await thread.press(label, user)
    dialog = await thread.slack.until(lambda: thread.slack.modal(user))
    return {block["label"]["text"]: block["block_id"] for block in dialog["blocks"] if block["type"] == "input"}


async def fill_in(thread, label, values, user=REQUESTER):
    """Presses the button and submits its dialog. The values go by label, and a string fills the only input."""
    inputs = await open_dialog(thread, label, user)
    if isinstance(values, str):
        [only] = inputs
        values = {only: values}
    ack = await thread.slack.submit({inputs[name]: value for name, value in values.items()}, user)
    assert "errors" not in ack, ack
