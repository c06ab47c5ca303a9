"""Finds an agent's card and reads from it how to talk to the agent."""

from dataclasses import dataclass
from urllib.parse import urljoin

import aiohttp

from threadesk.adapters.a2a.errors import Refused
from threadesk.adapters.a2a.http import exchange
from threadesk.adapters.a2a.types import THREADESK, Json

WELL_KNOWN = ("/.well-known/agent-card.json", "/.well-known/agent.json")


@dataclass(frozen=True)
class Skill:
    id: str
    name: str
    description: str
    tags: tuple[str, ...] = ()


@dataclass(frozen=True)
class Card:
    name: str
    description: str
    url: str
    legacy: bool  # 0.3 or older
    streaming: bool
    skills: tuple[Skill, ...]
    extensions: frozenset[str]

    @property
    def deduplicates(self) -> bool:
        return THREADESK in self.extensions


def _read(raw: Json, found_at: str) -> Card:
    offered = [
        (not str(each.get("protocolVersion")).startswith("1"), each["url"])
        for each in raw.get("supportedInterfaces") or ()
        if each.get("protocolBinding") == "JSONRPC"
    ]
    if not offered and not raw.get("url"):
        raise Refused("its card offers no JSON-RPC address")
    legacy, url = min(offered) if offered else (not str(raw.get("protocolVersion")).startswith("1"), raw["url"])
    capabilities = raw.get("capabilities") or {}
    return Card(
        name=raw["name"],
        description=raw.get("description") or "",
        url=urljoin(found_at, url),
        legacy=legacy,
        streaming=bool(capabilities.get("streaming")),
        skills=tuple(
            Skill(s["id"], s.get("name") or s["id"], s.get("description") or "", tuple(s.get("tags") or ()))
            for s in raw.get("skills") or ()
        ),
        extensions=frozenset(each["uri"] for each in capabilities.get("extensions") or ()),
    )


async def fetch_card(session: aiohttp.ClientSession, url: str, headers: dict[str, str]) -> Card:
    """`url` is the agent's base address, or the card's own."""
    places = [url] if url.endswith(".json") else [*(url.rstrip("/") + path for path in WELL_KNOWN), url]
    refusal = Refused("it has no Agent Card at that address")
    for place in places:
        try:
            [raw] = [each async for each in exchange(session, "GET", place, headers)]
        except Refused as error:
            refusal = error if error.status in (401, 403) else refusal
            continue
        try:
            return _read(raw, place)
        except (KeyError, TypeError, AttributeError):
            refusal = Refused("its Agent Card is malformed")
    raise refusal
