"""Asks one of Threadesk's own agents to erase tasks. A2A has no such call, so no other agent can be asked.

The call is `POST /erase` with `{"message_ids": [...]}`, under the caller's usual token. With `"only_person": ID`, the
tasks stay and lose only that person's name, language, time zone and email.
"""

import asyncio
from contextlib import aclosing
from itertools import batched
from typing import Literal

from pydantic import BaseModel, Field, ValidationError
from yarl import URL

from threadesk.adapters.a2a.errors import PeerError
from threadesk.adapters.a2a.peer import Peer
from threadesk.adapters.a2a.types import THREADESK

PATH = "erase"  # beside the agent's JSON-RPC endpoint
MOST_TASKS = 500  # in one call

type GapKind = Literal[
    "outside",  # it is not one of ours
    "unreached",  # it could not be asked, or did not finish
    "residue",  # it erased, but the old bytes may still be in its files
]


class ErasureRequest(BaseModel, extra="forbid"):
    """Each task is named by the message that opened it, whose id its caller always knows."""

    message_ids: list[str] = Field(max_length=MOST_TASKS)
    only_person: str = ""  # the tasks stay, and lose only what their metadata says of this person


class Gap(BaseModel, frozen=True):
    """A place that may still hold what was to be erased."""

    kind: GapKind
    name: str
    reason: str = ""


class Erased(BaseModel):
    """What an agent and those below it have done."""

    tasks: dict[str, int]  # how many, by agent
    gaps: list[Gap]

    @classmethod
    def nothing(cls, *gaps: Gap) -> "Erased":
        return cls(tasks={}, gaps=list(gaps))

    def add(self, other: "Erased") -> None:
        for agent, count in other.tasks.items():
            self.tasks[agent] = self.tasks.get(agent, 0) + count
        self.gaps = list(dict.fromkeys([*self.gaps, *other.gaps]))


async def erase_everywhere(
    peers: dict[str, Peer | None], message_ids: dict[str, list[str]], only_person: str = ""
) -> Erased:
    """Erases the tasks that these messages opened. Both are by agent; one that is no longer configured has no peer."""
    total = Erased.nothing()
    calls = (_erase_at(name, peers[name], ids, only_person) for name, ids in message_ids.items())
    for erased in await asyncio.gather(*calls):
        total.add(erased)
    return total


async def _erase_at(name: str, peer: Peer | None, message_ids: list[str], only_person: str) -> Erased:
    if peer is None:
        return Erased.nothing(Gap(kind="unreached", name=name, reason="it is no longer configured"))
    total = Erased.nothing()
    try:
        card = await peer.card()
        if THREADESK not in card.extensions:
            return Erased.nothing(Gap(kind="outside", name=name))
        for batch in batched(message_ids, MOST_TASKS):
            body = ErasureRequest(message_ids=list(batch), only_person=only_person).model_dump(exclude_defaults=True)
            async with aclosing(peer.access.exchange("POST", URL(card.url) / PATH, {}, body)) as replies:
                _, reply = await anext(replies, ("", None))
            total.add(Erased.model_validate(reply))
    except PeerError as error:
        total.gaps.append(Gap(kind="unreached", name=name, reason=str(error)))
    except ValidationError:
        total.gaps.append(Gap(kind="unreached", name=name, reason="it did not say what it erased"))
    return total
