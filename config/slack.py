"""Slack's credentials, which come only from the environment."""

import os
from dataclasses import dataclass, field

from threadesk.config.files import ConfigError


@dataclass(frozen=True)
class SlackConfig:
    api_url: str
    bot_token: str = field(repr=False)
    app_token: str = field(repr=False)  # Socket Mode when set
    signing_secret: str = field(repr=False)


def load_slack() -> SlackConfig:
    bot_token, app_token, secret = (
        os.environ.get(f"SLACK_{name}", "").strip() for name in ("BOT_TOKEN", "APP_TOKEN", "SIGNING_SECRET")
    )
    if not bot_token or not (app_token or secret):
        raise ConfigError(
            "Set SLACK_BOT_TOKEN, with SLACK_APP_TOKEN (Socket Mode) or SLACK_SIGNING_SECRET (HTTP). "
            "To try Threadesk without Slack, run `threadesk demo`."
        )
    api_url = os.environ.get("SLACK_API_URL") or "https://slack.com/api"
    return SlackConfig(f"{api_url.rstrip('/')}/", bot_token, app_token, secret)
