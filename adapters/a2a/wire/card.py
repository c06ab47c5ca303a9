"""Finds an agent's card and reads from it how to talk to the agent."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import aiohttp
from yarl import URL

from threadesk.adapters.a2a.errors import Refused
from threadesk.adapters.a2a.types import THREADESK
from threadesk.adapters.a2a.wire.http import exchange
from threadesk.adapters.a2a.wire.origin import at_home, may_be_inner, moved, named_with_path
from threadesk.adapters.runtime.jsontext import Json

WELL_KNOWN = ("/.well-known/agent-card.json", "/.well-known/agent.json")
WITHOUT_APPROVAL = "skills_without_approval"  # a parameter of Threadesk's extension, which lists their ids
_CARD_PATH = re.compile(r"(\.json|/agent-card)$")


@dataclass(frozen=True)
class Skill:
    """One thing that an agent offers on its card.

    The manager trusts the card of any delegate that is listed. Approval stays all the same if another delegate offers
    the skill without waiving it, and for the manager's default skill. A policy's gate, and what the agent itself asks,
    are not waived.
    """

    id: str
    name: str
    description: str
    tags: tuple[str, ...] = ()
    needs_approval: bool = True  # whether the manager puts its results to a person before it hands them over


@dataclass(frozen=True)
class AgentCard:
    """What an agent says of itself, with the one interface that Threadesk uses."""

    name: str
    description: str
    url: str
    legacy: bool  # 0.3 or older
    streaming: bool
    skills: tuple[Skill, ...]
    extensions: frozenset[str]
    rest: bool = False  # HTTP+JSON in place of JSON-RPC
    tenant: str = ""
    input_modes: tuple[str, ...] = ()
    nearer_url: str = ""  # where the agent may really be, when `url` looks like a container's inner address
    oauth_scopes: tuple[str, ...] | None = None  # that it requires; None unless it takes OAuth client credentials

    @property
    def deduplicates(self) -> bool:
        return THREADESK in self.extensions


class _Interface(NamedTuple):
    legacy: bool
    rest: bool
    entry: Json


def _read_interface(entry: Json, card: Json) -> _Interface | None:
    """One entry of a card's interfaces, or None if Threadesk cannot use it."""
    stated = entry.get("protocolBinding") or entry.get("transport") or entry.get("preferredTransport")
    binding = (stated or "JSONRPC").upper()
    default_version = "1.0" if "protocolBinding" in entry else card.get("protocolVersion")
    version = str(entry.get("protocolVersion") or default_version)
    legacy = not version.startswith("1")
    rest = binding == "HTTP+JSON"
    is_supported = binding == "JSONRPC" or (rest and not legacy)
    return _Interface(legacy, rest, entry) if is_supported and entry.get("url") else None


def _best_interface(card: Json) -> _Interface:
    """Prefers A2A 1.0 to older versions, and then JSON-RPC to HTTP+JSON."""
    entries = [*(card.get("supportedInterfaces") or ()), card, *(card.get("additionalInterfaces") or ())]
    interfaces = (_read_interface(entry, card) for entry in entries)
    usable = [interface for interface in interfaces if interface]
    if not usable:
        raise Refused("its card offers neither JSON-RPC nor A2A 1.0 over HTTP+JSON")
    return min(usable, key=lambda interface: (interface.legacy, interface.rest))


def _read_skill(raw: Json, without_approval: list[object]) -> Skill:
    name = raw.get("name") or raw["id"]
    tags = tuple(raw.get("tags") or ())
    return Skill(raw["id"], name, raw.get("description") or "", tags, needs_approval=raw["id"] not in without_approval)


def _skills_without_approval(capabilities: Json) -> list[object]:
    for extension in capabilities.get("extensions") or ():
        parameters = extension.get("params")
        if extension["uri"] == THREADESK and isinstance(parameters, dict):
            listed = parameters.get(WITHOUT_APPROVAL)
            return listed if isinstance(listed, list) else []
    return []


def _takes_client_credentials(scheme: Json) -> bool:
    flows = scheme.get("oauth2SecurityScheme", scheme).get("flows") or {}
    return "clientCredentials" in flows


def _oauth_scopes(card: Json) -> tuple[str, ...] | None:
    """The scopes of the first requirement that client credentials meet. The card's token address is never read."""
    try:
        schemes = card.get("securitySchemes") or {}
        names = [name for name, scheme in schemes.items() if _takes_client_credentials(scheme)]
        for requirement in card.get("securityRequirements") or card.get("security") or ():
            required = requirement.get("schemes", requirement)  # 1.0 wraps this, and each list of scopes
            for name in names:
                if name in required:
                    scopes = required[name].get("list") if isinstance(required[name], dict) else required[name]
                    return tuple(map(str, scopes or ()))
    except (TypeError, AttributeError):
        return None  # the rest of the card is still of use
    return () if names else None


def _nearer_url(url: URL, found_at: URL) -> str:
    if at_home(url, found_at) or not may_be_inner(url, found_at):
        return ""
    # A card that lies outside the endpoint's own path may be a directory's entry for an agent that is elsewhere.
    folder = found_at.parent.path.removesuffix("/.well-known").rstrip("/")
    return str(moved(url, found_at)) if url.path.startswith(folder) else ""


def _read(raw: Json, found_at: URL) -> AgentCard:
    name = raw["name"]
    legacy, rest, entry = _best_interface(raw)
    stated = found_at.join(URL(entry["url"]))
    url = at_home(stated, found_at) or stated
    capabilities = raw.get("capabilities") or {}
    without_approval = _skills_without_approval(capabilities)
    return AgentCard(
        name=name,
        description=raw.get("description") or "",
        url=str(url),
        legacy=legacy,
        streaming=bool(capabilities.get("streaming")),
        skills=tuple(_read_skill(skill, without_approval) for skill in raw.get("skills") or ()),
        extensions=frozenset(each["uri"] for each in capabilities.get("extensions") or ()),
        rest=rest,
        tenant=entry.get("tenant") or "",
        input_modes=tuple(raw.get("defaultInputModes") or ()),
        nearer_url=_nearer_url(url, found_at),
        oauth_scopes=_oauth_scopes(raw),
    )


def _places(url: URL) -> list[URL]:
    if _CARD_PATH.search(url.path):
        return [url]
    return [*(url.with_path(url.path.rstrip("/") + path, keep_query=True) for path in WELL_KNOWN), url]


async def fetch_card(
    session: aiohttp.ClientSession, url: str | URL, credentials: dict[str, str], likely_places: Sequence[URL] = ()
) -> AgentCard:
    """Finds and reads a card, given the agent's base address or the card's own.

    The `url` of the card that is returned may lie on another origin.
    """
    refusal = Refused(f"it has no Agent Card at {named_with_path(URL(url))}")
    for place in (*likely_places, *_places(URL(url))):
        try:
            [(_, raw)] = [each async for each in exchange(session, "GET", place, credentials)]
            if not raw:
                continue
        except Refused as error:
            if error.advice:  # its own words could repeat the credential
                refusal = Refused(f"HTTP {error.status} for its card", code=error.code, status=error.status)
                refusal.retry_after = error.retry_after
            elif 300 <= error.status < 400 and not refusal.advice:
                refusal = error
            continue
        except ValueError:
            continue
        try:
            return _read(raw, place)
        except (KeyError, TypeError, AttributeError, ValueError):
            refusal = Refused("its Agent Card is malformed")
    raise refusal
