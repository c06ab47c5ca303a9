"""A small Bolt app for the playground to drive."""


def plain(text):
    return {"type": "plain_text", "text": text}


def button(label, **fields):
    return {"type": "button", "text": plain(label), "action_id": label, **fields}


def field(name, kind, optional=True, **element):
    element = {"type": kind, "action_id": "value", **element}
    return {"type": "input", "block_id": name, "label": plain(name), "optional": optional, "element": element}


OPTIONS = [{"text": plain(name.title()), "value": name} for name in ("red", "green")]
MODAL = {
    "type": "modal",
    "callback_id": "form",
    "title": plain("Request changes"),
    "submit": plain("Send"),
    "blocks": [
        field("Comment", "plain_text_input", optional=False, multiline=True),
        field("Count", "number_input", is_decimal_allowed=False, max_value="9"),
        field("Select", "static_select", options=OPTIONS),
        field("Multi", "multi_static_select", options=OPTIONS),
        field("Checks", "checkboxes", options=OPTIONS, initial_options=OPTIONS[:1]),
        field("Radio", "radio_buttons", options=OPTIONS),
    ],
}
CARD = [
    {"type": "section", "text": {"type": "mrkdwn", "text": "*Ship it?*"}},
    {"type": "actions", "elements": [button("Approve", style="primary"), button("Change")]},
]


def listen(app):
    requests = []

    @app.use
    async def record(request, next):
        requests.append(request)
        await next()

    @app.event("app_mention")
    async def mention(event, say):
        await say("Ship it?", blocks=CARD, thread_ts=event["ts"])

    @app.event("message")
    async def message():
        pass

    @app.command("/desk")
    async def command(ack, command):
        await ack(f"You said {command['text']}")

    @app.action("Approve")
    async def approve(ack, body, client):
        await ack()
        text = f"Approved by <@{body['user']['id']}>"
        await client.chat_update(channel=body["channel"]["id"], ts=body["message"]["ts"], text=text)

    @app.action("vote")
    async def vote(ack):
        await ack()

    @app.action("Change")
    async def change(ack, body, client):
        await ack()
        await client.views_open(trigger_id=body["trigger_id"], view=MODAL)

    @app.view("form")
    async def form(ack, view):
        if view["state"]["values"]["Comment"]["value"]["value"] == "no":
            await ack(response_action="errors", errors={"Comment": "Say more."})
        else:
            await ack()

    return requests
