"""One request to an OpenAI-compatible server. The caller retries, because each attempt is metered."""

import asyncio
import json
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from threadesk.config.files import ConfigError
from threadesk.config.model import ModelConfig

type Messages = Sequence[Mapping[str, str]]
type Cause = Literal["unreachable", "timeout", "key", "quota", "not_found", "too_long", "busy", "refused", "garbled"]

_REASONING = re.compile(r"gpt-5|o\d")
_STATUSES: dict[int, Cause] = {401: "key", 403: "key", 404: "not_found", 408: "busy", 413: "too_long", 429: "busy"}
_CODES: dict[str, Cause] = {
    "insufficient_quota": "quota",
    "context_length_exceeded": "too_long",
    "exceed_context_size_error": "too_long",  # llama.cpp
}


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    truncated: bool = False
    refused: bool = False


@dataclass(frozen=True, slots=True)
class Completion:
    reply: Reply
    read: int  # tokens
    written: int


class ModelError(Exception):
    """Holds none of the server's words: OpenAI's repeat a part of a wrong key."""

    def __init__(self, cause: Cause, status: int = 0, wait: float = 0) -> None:
        super().__init__(cause, status)
        self.cause, self.status, self.wait = cause, status, wait

    @property
    def passing(self) -> bool:
        return self.cause in ("unreachable", "timeout", "busy", "garbled")


def estimate(text: str) -> int:
    """Tokens, on the high side: one for three bytes of English or code, or for a Korean syllable."""
    return -(-len(text.encode(errors="replace")) // 3)


def prompt_tokens(messages: Messages, schema: Mapping[str, Any] | None) -> int:
    return sum(estimate(each["content"]) + 8 for each in messages) + (estimate(json.dumps(schema)) if schema else 0)


def _setting(name: str) -> str:
    return os.environ.get(name, "").strip()


def wants_model() -> bool:
    brain = _setting("BRAIN").lower() or "rule"
    if brain not in ("rule", "openai"):
        raise ConfigError(f"BRAIN must be rule or openai, not {brain}.")
    return brain == "openai"


def can_reach_model() -> bool:
    return bool(_setting("OPENAI_API_KEY") or _setting("OPENAI_BASE_URL"))


def _with_schema(messages: Messages, schema: Mapping[str, Any]) -> Messages:
    """llama.cpp enforces a schema without showing it to the model, and some servers ignore one."""
    wish = f"Answer with only JSON that fits this JSON Schema: {json.dumps(schema, ensure_ascii=False)}"
    if messages and messages[0]["role"] == "system":  # many chat templates allow only one
        return [{"role": "system", "content": f"{messages[0]['content']}\n\n{wish}"}, *messages[1:]]
    return [{"role": "system", "content": wish}, *messages]


def _count(figure: object, guess: int) -> int:
    return figure if isinstance(figure, int) and 0 < figure < 2**31 else guess


def _read(body: bytes, prompt: int) -> Completion:
    try:
        answer = json.loads(body)
        choice, usage = answer["choices"][0], answer.get("usage") or {}
        message, reason = choice["message"], choice.get("finish_reason")
        text = (message.get("content") or message.get("refusal") or "").encode(errors="replace").decode()
        reply = Reply(text, reason == "length", bool(message.get("refusal")) or reason == "content_filter")
        written = _count(usage.get("completion_tokens"), estimate(text))
        return Completion(reply, _count(usage.get("prompt_tokens"), prompt), written)
    except (ValueError, LookupError, TypeError, AttributeError):
        raise ModelError("garbled") from None


class Model:
    def __init__(self, config: ModelConfig) -> None:
        key, url = _setting("OPENAI_API_KEY"), _setting("OPENAI_BASE_URL")
        if not re.fullmatch(r"[!-~]*", key):
            raise ConfigError("OPENAI_API_KEY holds a space or a character that no key has. Copy it again.")
        if url and not re.match(r"https?://[^/\s]", url):
            raise ConfigError("OPENAI_BASE_URL must be an address such as http://127.0.0.1:8080/v1.")
        from openai import AsyncOpenAI  # imported late: the rule brain never pays for it

        self.config, self.name = config, _setting("OPENAI_MODEL") or config.name
        self._reasons = bool(_REASONING.match(self.name))
        # Reasoning models refuse max_tokens, and some compatible servers know nothing else.
        self._limit = "max_completion_tokens" if self._reasons or not url else "max_tokens"
        self._client = AsyncOpenAI(
            api_key=key or "none", base_url=url or "https://api.openai.com/v1", max_retries=0, timeout=None
        )

    async def close(self) -> None:
        await self._client.close()

    async def complete(
        self, messages: Messages, schema: Mapping[str, Any] | None, most: int, *, enforce: bool = True
    ) -> Completion:
        """`most` bounds the tokens written, reasoning included. Without `enforce`, the schema is only asked for."""
        import openai

        request: dict[str, Any] = {"model": self.name, "messages": messages, self._limit: most}
        if self._reasons and self.config.reasoning_effort:
            request["reasoning_effort"] = self.config.reasoning_effort
        if schema:
            request["messages"] = _with_schema(messages, schema)
        if schema and enforce:
            request["response_format"] = {"type": "json_schema", "json_schema": {"name": "answer", "schema": schema}}
        try:
            async with asyncio.timeout(self.config.timeout_seconds):  # the client's own applies to each read
                response = await self._client.chat.completions.with_raw_response.create(**request)
        except TimeoutError:
            failure = ModelError("timeout")
        except openai.APIConnectionError:
            failure = ModelError("unreachable")
        except openai.APIStatusError as error:
            status, wait = error.status_code, error.response.headers.get("retry-after", "")
            cause = _CODES.get(str(error.code)) or _CODES.get(str(error.type)) or _STATUSES.get(status)
            cause = cause or ("busy" if status >= 500 else "refused")
            failure = ModelError(cause, status, int(wait) if wait.isdecimal() else 0)
        else:
            return _read(response.http_response.content, prompt_tokens(messages, schema))
        raise failure  # out here, so that no traceback carries the client's error
