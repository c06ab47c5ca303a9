"""One call to an OpenAI-compatible server. The caller retries, because each attempt is metered.

No parameter depends on the model's name. After HTTP 400 or 422 the request is repeated with a change: the token limit's
other name, no `reasoning_effort`, or the schema in the prompt alone. A change that gets an answer is kept until the
agent restarts. The server's own error text is neither shown nor logged, because OpenAI's repeats a part of the key.
"""

import asyncio
import json
import logging
import math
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

_TOKENS_AROUND_MESSAGE = 8
_CAUSE_BY_STATUS: dict[int, Cause] = {
    401: "key",
    403: "key",
    404: "not_found",
    408: "busy",
    413: "too_long",
    429: "busy",
}
_CAUSE_BY_CODE: dict[str, Cause] = {
    "insufficient_quota": "quota",
    "context_length_exceeded": "too_long",
    "exceed_context_size_error": "too_long",  # llama.cpp
}


@dataclass(frozen=True, slots=True)
class Reply:
    """What the model wrote, and whether it was cut off or declined to answer."""

    text: str
    truncated: bool = False
    refused: bool = False


@dataclass(frozen=True, slots=True)
class Completion:
    """A reply, with the tokens that were read and written for it."""

    reply: Reply
    input_tokens: int
    output_tokens: int


class ModelError(Exception):
    """A call failed. `retry_after` is how many seconds the server asked for before the next.

    It holds none of the server's words: OpenAI's repeat a part of a wrong key.
    """

    def __init__(self, cause: Cause, status: int = 0, retry_after: float = 0) -> None:
        super().__init__(cause, status)
        self.cause = cause
        self.status = status
        self.retry_after = retry_after

    @property
    def is_transient(self) -> bool:
        """Whether the same call may succeed later."""
        return self.cause in ("unreachable", "timeout", "busy", "garbled")


def estimate(text: str) -> int:
    """Estimates tokens, on the high side: one for three bytes of English or code, or for a Korean syllable."""
    return math.ceil(len(text.encode(errors="replace")) / 3)


def prompt_tokens(messages: Messages, schema: Mapping[str, Any] | None) -> int:
    """Estimates the tokens that a call reads."""
    tokens = sum(estimate(message["content"]) + _TOKENS_AROUND_MESSAGE for message in messages)
    if schema:
        tokens += estimate(json.dumps(schema))
    return tokens


def _setting(name: str) -> str:
    return os.environ.get(name, "").strip()


def wants_model() -> bool:
    """Whether BRAIN asks for a model in place of rules."""
    brain = _setting("BRAIN").lower() or "rule"
    if brain not in ("rule", "openai"):
        raise ConfigError(f"BRAIN must be rule or openai, not {brain}.")
    return brain == "openai"


def can_reach_model() -> bool:
    """Whether the environment names a key or a server."""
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
    """Adds the schema to the system message.

    llama.cpp enforces a schema without showing it to the model, and some servers ignore one.
    """
    instruction = f"Answer with only JSON that fits this JSON Schema: {json.dumps(schema, ensure_ascii=False)}"
    if messages and messages[0]["role"] == "system":  # many chat templates allow only one
        return [{"role": "system", "content": f"{messages[0]['content']}\n\n{instruction}"}, *messages[1:]]
    return [{"role": "system", "content": instruction}, *messages]


def _token_count(reported: object, estimated: int) -> int:
    """The server's count, unless it is missing or absurd."""
    if isinstance(reported, int) and 0 < reported < 2**31:
        return reported
    return estimated


def _parse_reply(choice: Mapping[str, Any]) -> Reply:
    message = choice["message"]
    finish_reason = choice.get("finish_reason")
    refusal = message.get("refusal")
    text = message.get("content") or refusal or ""
    return Reply(
        text=text.encode(errors="replace").decode(),
        truncated=finish_reason == "length",
        refused=bool(refusal) or finish_reason == "content_filter",
    )


def _parse_completion(body: bytes, estimated_prompt_tokens: int) -> Completion:
    try:
        answer = json.loads(body)
        reply = _parse_reply(answer["choices"][0])
        usage = answer.get("usage") or {}
        input_tokens = _token_count(usage.get("prompt_tokens"), estimated_prompt_tokens)
        output_tokens = _token_count(usage.get("completion_tokens"), estimate(reply.text))
    except (ValueError, LookupError, TypeError, AttributeError):
        raise ModelError("garbled") from None
    return Completion(reply, input_tokens, output_tokens)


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


def _cause_of(error: "APIStatusError") -> Cause:
    for code in (error.code, error.type):
        if str(code) in _CAUSE_BY_CODE:
            return _CAUSE_BY_CODE[str(code)]
    if error.status_code >= 500:
        return "busy"
    return _CAUSE_BY_STATUS.get(error.status_code, "refused")


def _status_error(error: "APIStatusError") -> ModelError:
    retry_after = error.response.headers.get("retry-after", "")
    seconds = int(retry_after) if retry_after.isdecimal() else 0
    return ModelError(_cause_of(error), error.status_code, seconds)


class Model:
    """A client for the configured model, which learns the parameters that its server takes."""

    def __init__(self, config: ModelConfig) -> None:
        key, url = server_settings()
        from openai import AsyncOpenAI  # imported late: the rule brain never pays for it

        self.config = config
        self.name = model_name(config)
        self._parameters = Parameters(config.token_limit_parameter, config.reasoning_effort)
        self._client = AsyncOpenAI(api_key=key, base_url=url, max_retries=0, timeout=None)
        notice = retirement_notice(self.name)
        if notice:
            log.warning("%s", notice)  # not an error: another provider may still serve it

    async def close(self) -> None:
        await self._client.close()

    async def complete(
        self, messages: Messages, schema: Mapping[str, Any] | None, max_tokens: int, *, enforce: bool = True
    ) -> Completion:
        """Asks the model once. Raises ModelError.

        `max_tokens` bounds the tokens written, reasoning included. Without `enforce`, the schema is only asked for.
        """
        import openai

        try:
            async with asyncio.timeout(self.config.timeout_seconds):  # the client's own applies to each read
                body = await self._send(_request(self.name, messages, schema, enforce), max_tokens)
        except TimeoutError:
            failure = ModelError("timeout")
        except openai.APIConnectionError:
            failure = ModelError("unreachable")
        except openai.APIStatusError as error:
            failure = _status_error(error)
        else:
            return _parse_completion(body, prompt_tokens(messages, schema))
        raise failure  # out here, so that no traceback carries the client's error

    async def _send(self, request: dict[str, Any], max_tokens: int) -> bytes:
        """Returns the answer's body. A request that is refused over a parameter is repeated without it."""
        import openai

        parameters = self._parameters
        refused = False
        while True:
            arguments: dict[str, Any] = request | parameters.as_request(max_tokens)
            try:
                response = await self._client.chat.completions.with_raw_response.create(**arguments)
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                alternative = parameters.after_refusal(error.response.text)
                if not alternative or _cause_of(error) != "refused":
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
