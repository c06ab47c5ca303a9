"""How one process reaches an agent."""

import os

from pydantic import PositiveFloat

from threadesk.config import edges
from threadesk.config.files import Section


class PeerConfig(Section):
    name: str
    url: str  # a base address, or the card's own
    token_env: str | None = None
    patience_seconds: PositiveFloat = 6  # of failed connections before it counts as dead; a restart takes less

    def address(self) -> str:
        return os.environ.get(edges.url_of(self.name)) or self.url

    def credentials(self) -> dict[str, str]:
        """Headers that identify the caller. Secrets come only from the environment."""
        token = os.environ.get(self.token_env or edges.token_to(self.name))
        return {"Authorization": f"Bearer {token}"} if token else {}
