"""The Slack app's manifest: what the code needs from Slack, and no more."""

from urllib.parse import urlsplit

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.slack.inbound.shortcuts import SEND
from threadesk.config.bot import BotConfig
from threadesk.config.catalogue import say
from threadesk.config.files import ConfigError
from threadesk.config.names import is_name
from threadesk.config.policy import is_group

AGENT_SCOPE = "assistant:write"
GROUPS_SCOPE = "usergroups:read"
_AGENT_EVENT = "agent_session_stopped"
_HISTORY = ("channels:history", "groups:history", "im:history", "mpim:history")
_WRITE = ("chat:write",)
_CHANNELS = ("channels:read", "groups:read")

# Each method that the bot calls, and each event that it hears, with the scopes that it takes.
METHODS: dict[str, tuple[str, ...]] = {
    "agents.sessions.setStatus": _WRITE,
    "assistant.threads.setSuggestedPrompts": (AGENT_SCOPE,),
    "auth.test": (),
    "chat.appendStream": _WRITE,
    "chat.delete": _WRITE,
    "chat.postEphemeral": _WRITE,
    "chat.postMessage": _WRITE,
    "chat.startStream": _WRITE,
    "chat.stopStream": _WRITE,
    "chat.update": _WRITE,
    "conversations.history": _HISTORY,
    "conversations.info": _CHANNELS,
    "conversations.list": _CHANNELS,
    "conversations.members": _CHANNELS,
    "conversations.open": ("im:write",),
    "conversations.replies": _HISTORY,
    "files.completeUploadExternal": ("files:write",),
    "files.getUploadURLExternal": ("files:write",),
    "files.info": ("files:read",),
    "usergroups.list": (GROUPS_SCOPE,),
    "usergroups.users.list": (GROUPS_SCOPE,),
    "users.conversations": _CHANNELS,
    "users.info": ("users:read",),
    "users.list": ("users:read",),
    "views.open": (),
    "views.publish": (),
}
EVENTS: dict[str, tuple[str, ...]] = {
    _AGENT_EVENT: (),
    "app_home_opened": (),
    "app_mention": ("app_mentions:read",),
    "message.channels": ("channels:history",),
    "message.groups": ("groups:history",),
    "message.im": ("im:history",),
    "message.mpim": ("mpim:history",),
}


def named_in_policies(config: BotConfig) -> set[str]:
    """The people and groups that any policy names."""
    return {
        who for rule in config.policies for who in (*(rule.starters or ()), *(rule.approvers or ()), *rule.escalate_to)
    }


def scopes(config: BotConfig, *, agent_surface: bool = True) -> list[str]:
    """What the manifest asks for."""
    wanted = {"commands"}.union(*METHODS.values(), *EVENTS.values())
    if any(agent.share_email for agent in config.agents):
        wanted.add("users:read.email")
    if not agent_surface:
        wanted.remove(AGENT_SCOPE)
    return sorted(wanted)


def policies_need_groups(config: BotConfig) -> bool:
    return any(is_group(who) or is_name(who) for who in named_in_policies(config))


def _request_url(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
        if parts.scheme == "https" and parts.hostname and not (parts.username or parts.query or parts.fragment):
            return parts.geturl().rstrip("/").removesuffix("/slack/events") + "/slack/events"
    except ValueError:
        pass
    raise ConfigError("--url must be the bot's public address, such as https://threadesk.example.com.")


def build_manifest(config: BotConfig, url: str | None = None, *, agent_surface: bool = True) -> Json:
    """The manifest for Socket Mode, or for HTTP when `url` is given.

    Slack bars guests from an app that has the agent surface, so it can be left out.
    """
    language = config.language or "en"
    target = None if url is None else _request_url(url)
    about = say("manifest.about", language)
    requests = {"request_url": target} if target else {}
    command = {
        "command": "/desk",
        "description": say("manifest.command", language),
        "usage_hint": say("manifest.usage", language),
        "should_escape": True,  # so that a command's text is encoded as a message's is
    }
    shortcut = {"name": "Send to Threadesk", "type": "message", "callback_id": SEND}
    surface = {"agent_view": {"agent_description": about}} if agent_surface else {}
    events = [event for event in EVENTS if agent_surface or event != _AGENT_EVENT]
    return {
        "display_information": {"name": "Threadesk", "description": about},
        "features": {
            "bot_user": {"display_name": "threadesk", "always_online": True},
            "app_home": {
                "home_tab_enabled": True,
                "messages_tab_enabled": True,
                "messages_tab_read_only_enabled": False,
            },
            **surface,
            "slash_commands": [command | ({"url": target} if target else {})],
            "shortcuts": [shortcut | {"description": say("manifest.shortcut", language)}],
        },
        "oauth_config": {"scopes": {"bot": scopes(config, agent_surface=agent_surface)}},
        "settings": {
            "socket_mode_enabled": not target,
            "event_subscriptions": {"bot_events": events, **requests},
            "interactivity": {"is_enabled": True, **requests},
            "token_rotation_enabled": False,
        },
    }
