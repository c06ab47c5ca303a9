"""Finds an agent's card and reads from it how to talk to the agent."""

import re
from dataclasses import dataclass

import aiohttp
from yarl import URL

from threadesk.adapters.a2a.errors import Refused
from threadesk.adapters.a2a.http import exchange
from threadesk.adapters.a2a.origin import at_home, named
from threadesk.adapters.a2a.types import THREADESK, Json

WELL_KNOWN = ("/.well-known/agent-card.json", "/.well-known/agent.json")
_CARD_PATH = re.compile(r"(\.json|/agent-card)$")
_WORKSPACE = re.compile(r"(.*/workspaces/[^/]+)(/a2a)?/?$")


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
    rest: bool = False  # HTTP+JSON in place of JSON-RPC
    tenant: str = ""
    daiops: bool = False

    @property
    def deduplicates(self) -> bool:
        return THREADESK in self.extensions


def _interface(raw: Json) -> tuple[bool, bool, Json]:
    """The best way in: whether it is legacy, whether it is HTTP+JSON, and its entry."""
    entries = [*(raw.get("supportedInterfaces") or ()), raw, *(raw.get("additionalInterfaces") or ())]
    offered = []
    for entry in entries:
        binding = entry.get("protocolBinding") or entry.get("transport") or entry.get("preferredTransport") or "JSONRPC"
        version = entry.get("protocolVersion") or ("1.0" if "protocolBinding" in entry else raw.get("protocolVersion"))
        legacy, rest = not str(version).startswith("1"), binding.upper() == "HTTP+JSON"
        if entry.get("url") and (binding.upper() == "JSONRPC" or (rest and not legacy)):
            offered.append((legacy, rest, entry))
    if not offered:
        raise Refused("its card offers neither JSON-RPC nor A2A 1.0 over HTTP+JSON")
    return min(offered, key=lambda each: each[:2])


def _read(raw: Json, found_at: URL, *, guarded: bool) -> Card:
    name, (legacy, rest, entry) = raw["name"], _interface(raw)
    stated = found_at.join(URL(entry["url"]))
    url = at_home(stated, found_at)
    if url is None and guarded:
        raise Refused(f"its card points to {named(stated)}, and its credential goes only to {named(found_at)}")
    url = url or stated
    capabilities = raw.get("capabilities") or {}
    return Card(
        name=name,
        description=raw.get("description") or "",
        url=str(url),
        legacy=legacy,
        streaming=bool(capabilities.get("streaming")),
        skills=tuple(
            Skill(s["id"], s.get("name") or s["id"], s.get("description") or "", tuple(s.get("tags") or ()))
            for s in raw.get("skills") or ()
        ),
        extensions=frozenset(each["uri"] for each in capabilities.get("extensions") or ()),
        rest=rest,
        tenant=entry.get("tenant") or "",
        daiops=legacy and bool(_WORKSPACE.match(url.path)) and "/a2a" in url.path,
    )


def _places(url: URL) -> list[URL]:
    if _CARD_PATH.search(url.path):
        return [url]
    places = [*(url.with_path(url.path.rstrip("/") + path, keep_query=True) for path in WELL_KNOWN), url]
    workspace = _WORKSPACE.match(url.path)
    return [url.with_path(f"{workspace[1]}/agent-card"), *places] if workspace else places


async def fetch_card(session: aiohttp.ClientSession, url: str | URL, credentials: dict[str, str]) -> Card:
    """`url` is the agent's base address, or the card's own."""
    refusal = Refused("it has no Agent Card at that address")
    for place in _places(URL(url)):
        try:
            [(_, raw)] = [each async for each in exchange(session, "GET", place, credentials)]
            if not raw:
                continue
        except Refused as error:
            if error.advice:  # its own words could repeat the credential
                refusal = Refused(f"HTTP {error.status} for its card", code=error.code, status=error.status)
                refusal.retry_after = error.retry_after
            continue
        except ValueError:
            continue
        try:
            return _read(raw, place, guarded=bool(credentials))
        except (KeyError, TypeError, AttributeError, ValueError):
            refusal = Refused("its Agent Card is malformed")
    raise refusal
