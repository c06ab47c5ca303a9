"""The request parameters on which OpenAI-compatible servers differ, and what to try when one is refused."""

import re
from dataclasses import dataclass, replace
from typing import Self

from threadesk.config.model import TokenLimitParameter

_OTHER_NAME: dict[TokenLimitParameter, TokenLimitParameter] = {
    "max_completion_tokens": "max_tokens",
    "max_tokens": "max_completion_tokens",
}
_ABOUT_REASONING = re.compile(r"reasoning|think", re.IGNORECASE)
_ABOUT_SCHEMA = re.compile(r"response_format|schema", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Parameters:
    """The name under which a server takes the token limit, and the reasoning effort that it is sent."""

    token_limit: TokenLimitParameter
    reasoning_effort: str | None
    switched: bool = False  # the token limit changes its name at most once

    def as_request(self, max_tokens: int) -> dict[str, int | str]:
        request: dict[str, int | str] = {self.token_limit: max_tokens}
        if self.reasoning_effort:
            request["reasoning_effort"] = self.reasoning_effort
        return request

    def after_refusal(self, complaint: str) -> Self | None:
        """What to send next, given the body of the server's refusal. None when nothing here would help."""
        if self.token_limit in complaint and not self.switched:
            return replace(self, token_limit=_OTHER_NAME[self.token_limit], switched=True)
        # Not every server names the parameter, so it is suspected unless the schema alone is blamed.
        only_schema = _ABOUT_SCHEMA.search(complaint) and not _ABOUT_REASONING.search(complaint)
        if self.reasoning_effort and not only_schema:
            return replace(self, reasoning_effort=None)
        return None
