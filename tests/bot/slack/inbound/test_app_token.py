import pytest
from slack_bolt.async_app import AsyncApp
from slack_sdk.web.async_client import AsyncWebClient

from threadesk.bot.slack.inbound.socket import socket_mode
from threadesk.config.files import ConfigError


async def test_a_wrong_app_token_stops_the_start(slack):
    env = slack.env()
    app = AsyncApp(client=AsyncWebClient(env["SLACK_BOT_TOKEN"], base_url=env["SLACK_API_URL"]), signing_secret="-")
    with pytest.raises(ConfigError, match="Slack refused SLACK_APP_TOKEN: invalid_auth") as refused:
        async with socket_mode(app, "xapp-revoked"):
            pass
    assert "xapp-revoked" not in str(refused.value)
