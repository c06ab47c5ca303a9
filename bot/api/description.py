"""The OpenAPI description of the callers' API. Its schemas come from the types that read and write the bodies."""

from functools import cache
from importlib.metadata import version

from pydantic.json_schema import models_json_schema

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.model.callers import CallerRequest, Outcome

REQUESTS = "/v1/requests"
REQUEST = "/v1/requests/{id}"
MAX_WAIT_SECONDS = 60
MAX_WAITING = 1000  # long polls of one caller, in one process

_ERRORS = {
    400: "`invalid`: the message names what is wrong.",
    401: "`unauthorized`: the token is missing or unknown.",
    404: "`not_found`: this caller has no such request.",
    409: "`key_reused`: the key has other content. `question_open`: the thread already waits for a reply.",
    413: "`too_large`: the body is over 4 MiB.",
    429: "`over_limit`: try again after Retry-After.",
    503: "`unavailable`: try again.",
}
_ERROR = {
    "type": "object",
    "required": ["error", "message"],
    "properties": {"error": {"type": "string"}, "message": {"type": "string"}},
}
_ID = {"name": "id", "in": "path", "required": True, "schema": {"type": "string"}}
_WAIT = {
    "name": "wait",
    "in": "query",
    "description": "For how many seconds to hold the answer back while the request is pending.",
    "schema": {"type": "number", "minimum": 0, "maximum": MAX_WAIT_SECONDS, "default": 0},
}


@cache
def description() -> Json:
    models = [(CallerRequest, "validation"), (Outcome, "serialization")]
    _, schemas = models_json_schema(models, ref_template="#/components/schemas/{model}")  # type: ignore[arg-type]
    create = _operation("create", "Ask, or ask again with the same key.", [_WAIT], (400, 409, 413, 429))
    create["requestBody"] = {"required": True, "content": _json_of("CallerRequest")}
    get = _operation("get", "Read the outcome. This collects an approval.", [_ID, _WAIT], (400, 404, 429))
    withdraw = _operation("withdraw", "Withdraw the request, unless it has ended.", [_ID], (404,))
    return {
        "openapi": "3.1.0",
        "info": {"title": "Threadesk: ask people", "version": version("threadesk")},
        "security": [{"token": []}],
        "paths": {REQUESTS: {"post": create}, REQUEST: {"get": get, "delete": withdraw}},
        "components": {
            "schemas": schemas["$defs"] | {"Error": _ERROR},
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(name: str, summary: str, parameters: list[Json], errors: tuple[int, ...]) -> Json:
    responses = {"200": {"description": "Where the request stands.", "content": _json_of("Outcome")}}
    for status in sorted((*errors, 401, 503)):
        responses[str(status)] = {"description": _ERRORS[status], "content": _json_of("Error")}
    return {"operationId": name, "summary": summary, "parameters": parameters, "responses": responses}


def _json_of(schema: str) -> Json:
    return {"application/json": {"schema": {"$ref": f"#/components/schemas/{schema}"}}}
