"""Where the terminal and the web page find a running bot: a file that only its owner can read."""

import json
import os
from dataclasses import asdict, dataclass, field

from threadesk.config.files import home


@dataclass(frozen=True)
class Address:
    """The local API's address, and the token that opens it."""

    url: str
    token: str = field(repr=False)


def read_address() -> Address | None:
    """The address that a bot last wrote. It outlives the bot, so that an open page works again after a restart."""
    try:
        return Address(**json.loads((home() / "console.json").read_bytes()))
    except (OSError, ValueError, TypeError):
        return None


def write_address(address: Address) -> None:
    """Replaces the file in one step, so that no reader sees half of it."""
    home().mkdir(mode=0o700, parents=True, exist_ok=True)
    temporary = home() / f"console.{os.getpid()}"
    temporary.touch(mode=0o600)
    temporary.write_text(json.dumps(asdict(address)))
    temporary.replace(home() / "console.json")
