"""How one process reaches an agent."""

import os

from threadesk.config import edges
from threadesk.config.files import Section


class PeerConfig(Section):
    name: str
    url: str  # a base address, or the card's own
    token_env: str | None = None

    def address(self) -> str:
        return os.environ.get(edges.url_of(self.name)) or self.url

    def credentials(self) -> dict[str, str]:
        """Headers that identify the caller. Secrets come only from the environment."""
        token = os.environ.get(self.token_env or edges.token_to(self.name))
        return {"Authorization": f"Bearer {token}"} if token else {}
