"""Slack's credentials, which come only from the environment."""

import os
import re
from dataclasses import dataclass, field

from threadesk.config.files import ConfigError


@dataclass(frozen=True)
class SlackConfig:
    api_url: str
    bot_token: str = field(repr=False)
    app_token: str = field(repr=False)  # Socket Mode when set
    signing_secret: str = field(repr=False)


BOT_TOKEN_PLACE = "the Bot User OAuth Token (xoxb-…) under OAuth & Permissions"
APP_TOKEN_PLACE = "an App-Level Token (xapp-…) with connections:write, made under Basic Information"


def _check_kinds(bot_token: str, app_token: str, secret: str) -> None:
    if bot_token.startswith("xapp-") and app_token.startswith("xoxb-"):
        raise ConfigError("SLACK_BOT_TOKEN and SLACK_APP_TOKEN are swapped. The xoxb- one is SLACK_BOT_TOKEN.")
    _check_credential("SLACK_BOT_TOKEN", bot_token, ("xapp-", "xoxp-", "xoxe.xoxp-"), BOT_TOKEN_PLACE)
    _check_credential("SLACK_APP_TOKEN", app_token, ("xox",), APP_TOKEN_PLACE)
    _check_credential("SLACK_SIGNING_SECRET", secret, ("xox", "xapp-"), "the Signing Secret under Basic Information")


def _check_credential(variable: str, value: str, wrong_prefixes: tuple[str, ...], wanted: str) -> None:
    if value.startswith(wrong_prefixes):
        raise ConfigError(f"{variable} holds another kind of token. It takes {wanted}.")
    if not re.fullmatch(r"[!-~]*", value):
        raise ConfigError(f"{variable} holds a space, a curly quote or the like. Copy {wanted} again.")


def load_slack() -> SlackConfig:
    """Reads the credentials, and refuses any that is missing, misplaced or badly copied."""
    bot_token = os.environ.get("SLACK_BOT_TOKEN", "").strip()
    app_token = os.environ.get("SLACK_APP_TOKEN", "").strip()
    secret = os.environ.get("SLACK_SIGNING_SECRET", "").strip()
    if not bot_token or not (app_token or secret):
        raise ConfigError(
            "Set SLACK_BOT_TOKEN, with SLACK_APP_TOKEN (Socket Mode) or SLACK_SIGNING_SECRET (HTTP). "
            "To try Threadesk without Slack, run `threadesk demo`."
        )
    _check_kinds(bot_token, app_token, secret)
    api_url = os.environ.get("SLACK_API_URL") or "https://slack.com/api"
    return SlackConfig(f"{api_url.rstrip('/')}/", bot_token, app_token, secret)
