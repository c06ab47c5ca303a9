"""The doctor's checks of Slack. None of them posts anything."""

from collections.abc import AsyncIterator

import aiohttp

from threadesk.bot.cli.setup.blocks import check_blocks
from threadesk.bot.cli.setup.findings import Finding
from threadesk.bot.slack.client.api import SlackApi, SlackBusy, SlackRefused, SlackUnclear
from threadesk.bot.slack.client.names import REINSTALL, Names, NotFound
from threadesk.bot.slack.manifest import AGENT_SCOPE, GROUPS_SCOPE, policies_need_groups, scopes
from threadesk.config.bot import BotConfig
from threadesk.config.slack import APP_TOKEN_PLACE, BOT_TOKEN_PLACE, SlackConfig, load_slack

NETWORK = "Check the network, HTTPS_PROXY and SLACK_API_URL, and try again."
_GUESTS = (
    "A policy allows guests, but Slack bars them from an app that has the agent surface. "
    "Paste `threadesk manifest --no-agent-surface` under App Manifest, and reinstall."
)


async def _check_names(config: BotConfig, api: SlackApi) -> AsyncIterator[Finding]:
    """Looks up what bot.yaml names, as a start does. What a start only warns of fails here."""
    names = Names(api)
    references = config.references()
    ids = {}
    for reference in references:
        subject = reference.written
        try:
            found = await names.find(reference)
        except NotFound as error:
            yield Finding("FAIL", subject, f"{reference.key}: {error}")
            continue
        except SlackUnclear:
            yield Finding("FAIL", subject, f"Slack did not answer. {NETWORK}")
            continue
        ids[reference] = found.id
        if found.warning:
            yield Finding("FAIL", subject, f"{reference.key}: {found.warning}")
        else:
            yield Finding("ok", subject, f"{reference.key}: {found.id} is {found.description}.")
    if len(ids) == len(references):
        config.with_ids(ids)  # raises if the rules cannot be met


async def _check_app_token(slack: SlackConfig, session: aiohttp.ClientSession) -> Finding:
    if not slack.app_token:
        return Finding("skip", "signing secret", "It is set, but only a request from Slack can prove it.")
    try:
        # The address is not used: a second connection would take events from a running bot.
        await SlackApi(slack.app_token, slack.api_url, session).call("apps.connections.open")
    except SlackRefused as error:
        return Finding("FAIL", "app token", f"{error.code}. Turn Socket Mode on; SLACK_APP_TOKEN is {APP_TOKEN_PLACE}.")
    except SlackUnclear:
        return Finding("FAIL", "app token", f"Slack did not answer. {NETWORK}")
    return Finding("ok", "app token", "Socket Mode can connect.")


def _check_scopes(config: BotConfig, granted: set[str] | None) -> Finding:
    if granted is None:
        return Finding("warn", "scopes", "Slack did not list them. Compare them with `threadesk manifest`.")
    missing = sorted(set(scopes(config, agent_surface=False)) - granted)
    if missing == [GROUPS_SCOPE] and not policies_need_groups(config):
        return Finding("warn", "scopes", f"Without {GROUPS_SCOPE}, agents see a group's id for its name. {REINSTALL}")
    if missing:
        return Finding("FAIL", "scopes", f"Missing {', '.join(missing)}. {REINSTALL}")
    if AGENT_SCOPE not in granted:
        return Finding("ok", "scopes", f"The app has all that it needs, and no agent surface ({AGENT_SCOPE}).")
    return Finding("ok", "scopes", "The app has all that it needs.")


def _shuts_guests_out(config: BotConfig, granted: set[str] | None) -> bool:
    """Whether a policy lets guests in while Slack may bar them. Only its scope shows that an app is an agent."""
    may_be_agent = granted is None or AGENT_SCOPE in granted
    return may_be_agent and any(rule.guests for rule in config.policies)


async def check_slack(config: BotConfig, session: aiohttp.ClientSession) -> AsyncIterator[Finding]:
    """Checks the tokens, the scopes, the bot's blocks, and every channel, group and person that bot.yaml names."""
    slack = load_slack()
    api = SlackApi(slack.bot_token, slack.api_url, session)
    try:
        me = await api.offer("auth.test")
    except SlackRefused as error:
        yield Finding("FAIL", "bot token", f"{error.code}. Set SLACK_BOT_TOKEN to {BOT_TOKEN_PLACE}.")
        yield await _check_app_token(slack, session)
        return
    except (SlackUnclear, SlackBusy):
        yield Finding("FAIL", "Slack", f"It did not answer. {NETWORK}")
        return
    yield Finding("ok", "bot token", f"@{me.get('user')} in {me.get('team')}.")
    yield await _check_app_token(slack, session)
    granted = None if api.scopes is None else {scope.strip() for scope in api.scopes.split(",")}
    yield _check_scopes(config, granted)
    if _shuts_guests_out(config, granted):
        yield Finding("warn", "guests", _GUESTS)
    async for finding in check_blocks(slack, session):
        yield finding
    async for finding in _check_names(config, api):
        yield finding
