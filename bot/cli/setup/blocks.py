"""The doctor has Slack judge a sample of each block that the bot sends. Nothing is posted."""

import json
from collections.abc import AsyncIterator

import aiohttp
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.cli.setup.findings import Finding
from threadesk.bot.slack.views import schedules
from threadesk.bot.slack.views.samples import Sample, samples
from threadesk.config.slack import SlackConfig

_SUBJECT = "blocks"
_VERDICTS = ("invalid_blocks", "invalid_view")  # any other error says nothing of the sample
_MOST_REASONS = 3


def all_samples() -> list[Sample]:
    draft = schedules.Draft("sample", "C0", "en", "daily 9:00", "0 9 * * *", "UTC", "Summarise the incidents", 0)
    return [
        *samples(),
        Sample("schedule card", "blocks", schedules.draft_blocks(draft, "manager", "UTC"), optional=False),
        Sample("schedule dialog", "view", schedules.edit_dialog(draft, ""), optional=False),
    ]


async def check_blocks(slack: SlackConfig, session: aiohttp.ClientSession) -> AsyncIterator[Finding]:
    # The SDK's client, since it keeps the `errors` that say what is wrong, and a repeated call is harmless here.
    client = AsyncWebClient(slack.bot_token, base_url=slack.api_url, session=session)
    every = all_samples()
    accepted = 0
    for sample in every:
        answer = await _validate(client, sample)
        if answer.get("ok"):
            accepted += 1
        elif answer.get("error") in _VERDICTS:
            yield _refusal(sample, answer)
        else:
            cause = answer.get("error", "no answer")
            yield Finding("warn", _SUBJECT, f"Unchecked from “{sample.name}” on: blocks.validate gave {cause}.")
            return
    yield Finding("ok", _SUBJECT, f"Slack accepts {accepted} of {len(every)} samples of what the bot sends.")


async def _validate(client: AsyncWebClient, sample: Sample) -> Json:
    """Slack's answer, which is empty if there was none."""
    try:
        # In the body: the SDK's own method puts the sample in the URL, which has less room.
        response = await client.api_call("blocks.validate", data={sample.argument: json.dumps(sample.value)})
    except SlackApiError as error:
        response = error.response
    except (aiohttp.ClientError, TimeoutError):
        return {}
    body = getattr(response, "data", None)
    return body if isinstance(body, dict) else {}


def _reason(error: Json) -> str:
    message = str(error.get("message"))
    return f"{message} at {error['pointer']}" if error.get("pointer") else message


def _refusal(sample: Sample, answer: Json) -> Finding:
    reasons = [_reason(each) for each in answer.get("errors") or ()]
    cause = f"Slack refuses “{sample.name}”: {'; '.join(reasons[:_MOST_REASONS]) or answer['error']}."
    if sample.optional:
        return Finding("warn", _SUBJECT, f"{cause} The bot does without it, and sends plainer messages.")
    return Finding("FAIL", _SUBJECT, f"{cause} This is a fault in Threadesk: upgrade it, or report this line.")
