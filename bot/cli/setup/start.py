"""`threadesk manifest` and `threadesk init`: what a new Slack app and a new folder start from."""

import json
import os
from pathlib import Path
from urllib.parse import quote

import yaml

from threadesk.bot.slack.manifest import build_manifest
from threadesk.config.bot import load_bot
from threadesk.config.files import PACKAGED, ConfigError, folder
from threadesk.config.slack import APP_TOKEN_PLACE, BOT_TOKEN_PLACE

_HEADER = "# Laid over Threadesk's defaults: a key that you delete keeps its default. Secrets go in .env.\n\n"
_SOCKET = ("SLACK_APP_TOKEN", APP_TOKEN_PLACE)
_HTTP = ("SLACK_SIGNING_SECRET", "the Signing Secret under Basic Information")
_ENV = """\
# Threadesk's secrets. Keep this file out of version control.

# From the app's settings: {bot_place}.
SLACK_BOT_TOKEN=
# From the app's settings: {place}.
{variable}=

# To put your own A2A agent behind the console, in place of the built-in ones:
# THREADESK_AGENT_URL=https://agent.example.com
# THREADESK_AGENT_TOKEN=

# To give the built-in agents a model (OPENAI_BASE_URL for a compatible server):
# BRAIN=openai
# OPENAI_API_KEY=
"""
_STEPS = """
1. Open this link, choose a workspace, and create the app:

{link}

2. Install the app to the workspace, and fill in .env:
     SLACK_BOT_TOKEN: {bot_place}
     {variable}: {place}
3. Run `threadesk doctor`, then `threadesk up`.{verify}
4. In a channel, type `/invite @threadesk`, then `/desk help`."""
_VERIFY = "\n   Forward your address to PORT (3000), and have Slack verify it under Event Subscriptions."


async def print_manifest(url: str | None, form: str, *, agent_surface: bool = True) -> None:
    manifest = build_manifest(load_bot(), url, agent_surface=agent_surface)
    if form == "yaml":
        print(yaml.safe_dump(manifest, sort_keys=False, allow_unicode=True), end="")
    else:
        print(json.dumps(manifest, indent=2, ensure_ascii=False))


def _create(path: Path, text: str, mode: int = 0o666) -> None:
    """Writes a new file, and keeps one that is already there."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if os.path.lexists(path):
            print(f"Kept  {path}, which was already there")
            return
        path.touch(mode, exist_ok=False)
        path.write_text(text, "utf-8")
    except OSError as error:
        raise ConfigError(f"Cannot write {path}: {error.strerror}: {error.filename}") from None
    print(f"Wrote {path}")


async def initialise(url: str | None, *, agent_surface: bool = True) -> None:
    """Writes the configuration files and .env, and prints the steps that are left."""
    app = build_manifest(load_bot(), url, agent_surface=agent_surface)
    manifest = json.dumps(app, separators=(",", ":"), ensure_ascii=False)
    variable, place = _HTTP if url else _SOCKET
    words = {"variable": variable, "place": place, "bot_place": BOT_TOKEN_PLACE}
    for packaged in sorted(PACKAGED.glob("*.yaml")):
        _create(folder() / packaged.name, _HEADER + packaged.read_text("utf-8"))
    _create(Path(".env"), _ENV.format(**words), 0o600)
    link = f"https://api.slack.com/apps?new_app=1&manifest_json={quote(manifest, safe='')}"
    print(_STEPS.format(link=link, verify=_VERIFY if url else "", **words))
