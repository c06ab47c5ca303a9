"""Where the terminal and the web page find a running bot: a file that only its owner can read."""

import json
import os
from dataclasses import asdict, dataclass, field

from threadesk.config.files import home


@dataclass(frozen=True)
class Address:
    url: str
    token: str = field(repr=False)


def read_address() -> Address | None:
    """It outlives the bot, so that a page left open works again after a restart."""
    try:
        return Address(**json.loads((home() / "console.json").read_bytes()))
    except (OSError, ValueError, TypeError):
        return None


def write_address(address: Address) -> None:
    home().mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = home() / f"console.{os.getpid()}"
    draft.touch(mode=0o600)
    draft.write_text(json.dumps(asdict(address)))
    draft.replace(home() / "console.json")
