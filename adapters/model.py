"""One call to an OpenAI-compatible server. The caller retries, because each attempt is metered."""

import asyncio
import json
import logging
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from threadesk.adapters.model_parameters import Parameters
from threadesk.adapters.strict_schema import is_strict
from threadesk.config.files import ConfigError
from threadesk.config.model import ModelConfig, retirement_notice

if TYPE_CHECKING:
    from openai import APIStatusError

type Messages = Sequence[Mapping[str, str]]
type Cause = Literal["unreachable", "timeout", "key", "quota", "not_found", "too_long", "busy", "refused", "garbled"]

log = logging.getLogger(__name__)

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


def model_name(config: ModelConfig) -> str:
    return _setting("OPENAI_MODEL") or config.name


def server_settings() -> tuple[str, str]:
    """The key and the base address, checked."""
    key = _setting("OPENAI_API_KEY")
    url = _setting("OPENAI_BASE_URL")
    if not re.fullmatch(r"[!-~]*", key):
        raise ConfigError("OPENAI_API_KEY holds a space or a character that no key has. Copy it again.")
    if url and not re.match(r"https?://[^/\s]", url):
        raise ConfigError("OPENAI_BASE_URL must be an address such as http://127.0.0.1:8080/v1.")
    return key or "none", url or "https://api.openai.com/v1"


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


def _request(name: str, messages: Messages, schema: Mapping[str, Any] | None, enforce: bool) -> dict[str, Any]:
    if not schema:
        return {"model": name, "messages": messages}
    request: dict[str, Any] = {"model": name, "messages": _with_schema(messages, schema)}
    if enforce:
        json_schema: dict[str, Any] = {"name": "answer", "schema": schema}
        if is_strict(schema):
            json_schema["strict"] = True
        request["response_format"] = {"type": "json_schema", "json_schema": json_schema}
    return request


def _status_error(error: "APIStatusError") -> ModelError:
    status = error.status_code
    cause = _CODES.get(str(error.code)) or _CODES.get(str(error.type)) or _STATUSES.get(status)
    cause = cause or ("busy" if status >= 500 else "refused")
    wait = error.response.headers.get("retry-after", "")
    return ModelError(cause, status, int(wait) if wait.isdecimal() else 0)


class Model:
    def __init__(self, config: ModelConfig) -> None:
        key, url = server_settings()
        from openai import AsyncOpenAI  # imported late: the rule brain never pays for it

        self.config = config
        self.name = model_name(config)
        self._parameters = Parameters(config.token_limit_parameter, config.reasoning_effort)
        self._client = AsyncOpenAI(api_key=key, base_url=url, max_retries=0, timeout=None)
        if notice := retirement_notice(self.name):
            log.warning("%s", notice)  # not an error: another provider may still serve it

    async def close(self) -> None:
        await self._client.close()

    async def complete(
        self, messages: Messages, schema: Mapping[str, Any] | None, most: int, *, enforce: bool = True
    ) -> Completion:
        """`most` bounds the tokens written, reasoning included. Without `enforce`, the schema is only asked for."""
        import openai

        try:
            async with asyncio.timeout(self.config.timeout_seconds):  # the client's own applies to each read
                body = await self._send(_request(self.name, messages, schema, enforce), most)
        except TimeoutError:
            failure = ModelError("timeout")
        except openai.APIConnectionError:
            failure = ModelError("unreachable")
        except openai.APIStatusError as error:
            failure = _status_error(error)
        else:
            return _read(body, prompt_tokens(messages, schema))
        raise failure  # out here, so that no traceback carries the client's error

    async def _send(self, request: dict[str, Any], most: int) -> bytes:
        """Returns the answer's body. A request that is refused over a parameter is repeated without it."""
        import openai

        parameters = self._parameters
        refused = False
        while True:
            arguments: dict[str, Any] = request | parameters.as_request(most)
            try:
                response = await self._client.chat.completions.with_raw_response.create(**arguments)
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                alternative = parameters.after_refusal(error.response.text)
                if not alternative or _status_error(error).cause != "refused":
                    raise
                parameters = alternative
                refused = True
                continue
            if refused:  # only an answer proves that the parameter was the cause
                self._remember(parameters)
            body: bytes = response.http_response.content
            return body

    def _remember(self, accepted: Parameters) -> None:
        if accepted.token_limit != self._parameters.token_limit:
            log.warning(
                "The server of %s takes %s, which is sent from now on. To start with it, set "
                "model.token_limit_parameter.",
                self.name,
                accepted.token_limit,
            )
        if self._parameters.reasoning_effort and not accepted.reasoning_effort:
            log.warning(
                "The server of %s refused reasoning_effort: %s, which is left out from now on. Set "
                "model.reasoning_effort to a value that it takes, or to null.",
                self.name,
                self._parameters.reasoning_effort,
            )
        self._parameters = accepted
