"""Pauses in `auth-required`. What the agent says there may let anyone sign in, so it is for the requester alone."""

from dataclasses import replace

from threadesk.adapters.a2a.dialects.base import Dialect
from threadesk.adapters.a2a.dialects.function_calls import function_response, pending_calls
from threadesk.adapters.a2a.forms.untrusted import as_object, as_text
from threadesk.adapters.a2a.prompt import Answer, PromptContent
from threadesk.adapters.a2a.reading import last_words
from threadesk.adapters.a2a.types import Message, Part, Task
from threadesk.adapters.runtime.jsontext import Json
from threadesk.config.peers import Interrupts

_ADK_REQUEST = "adk_request_credential"


class SignInDialect(Dialect):
    """A2A's own way: the person signs in elsewhere, and the agent goes on by itself or when it is told."""

    name = "sign_in"

    def read(self, task: Task, interrupts: Interrupts) -> PromptContent | None:
        if task.state != "auth-required":
            return None
        return PromptContent(dialect=self.name, kind="sign_in", text="", private_text=last_words(task))

    def answer(self, prompt: PromptContent, answer: Answer, envelope: Message, secret: str | None) -> Message:
        return replace(envelope, parts=(Part(text="I have signed in. Please continue."),))


class AdkSignInDialect(Dialect):
    """ADK gets nothing from the provider. It needs the address that the browser ended on, or else a key."""

    name = "adk_sign_in"

    def read(self, task: Task, interrupts: Interrupts) -> PromptContent | None:
        request = next((call for call in pending_calls(task) if call.name == _ADK_REQUEST), None)
        if request is None:
            return None
        config = _either(request.args, "authConfig", "auth_config")
        oauth = as_object(_either(config, "exchangedAuthCredential", "exchanged_auth_credential").get("oauth2"))
        link = as_text(oauth.get("authUri") or oauth.get("auth_uri"))
        scheme = _either(config, "authScheme", "auth_scheme")
        # The rest of the request is not kept: some versions put the client's secret in it.
        ref = {
            "id": request.id,
            "prefix": request.prefix,
            "type": as_text(scheme.get("type")),
            "scheme": as_text(scheme.get("scheme")) or "bearer",
        }
        return PromptContent(
            dialect=self.name,
            kind="sign_in",
            text="",
            private_text=f"<{link}>" if link else "",
            takes_secret=True,
            blocks_context=True,
            ref=ref,
        )

    def answer(self, prompt: PromptContent, answer: Answer, envelope: Message, secret: str | None) -> Message:
        ref = prompt.ref
        part = function_response(ref["id"], _ADK_REQUEST, _credential(ref, secret or ""), ref["prefix"])
        return replace(envelope, parts=(part,))


def _either(holder: Json, camel: str, snake: str) -> Json:
    return as_object(holder.get(camel) or holder.get(snake))


def _credential(ref: Json, secret: str) -> Json:
    if ref["type"] == "apiKey":
        return {"authType": "apiKey", "apiKey": secret}
    if ref["type"] != "http":
        return {"authType": ref["type"] or "oauth2", "oauth2": {"authResponseUri": secret}}
    username, _, password = secret.partition(":")
    is_basic = ref["scheme"].lower() == "basic"
    credentials = {"username": username, "password": password} if is_basic else {"token": secret}
    return {"authType": "http", "http": {"scheme": ref["scheme"], "credentials": credentials}}
