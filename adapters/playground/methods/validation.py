"""`blocks.validate`, and the refusal of the block types that a test has switched off."""

import json
from typing import Any

from threadesk.adapters.playground.limits import check_blocks, check_view
from threadesk.adapters.playground.model import SlackError, walk
from threadesk.adapters.playground.workspace import Workspace
from threadesk.adapters.runtime.jsontext import Json


def check_supported(workspace: Workspace, args: Json) -> None:
    """Raises SlackError if the call uses a type of block, element or chunk, or a field, in `refused_blocks`."""
    if not workspace.refused_blocks:
        return
    for name in ("blocks", "chunks", "view"):
        for node in walk(args.get(name)):
            refused = workspace.refused_blocks & {str(node.get("type")), *node}
            if refused:
                raise SlackError("invalid_blocks", f"unsupported type: {min(refused)} [json-pointer:/{name}]")


def validate(workspace: Workspace, args: Json) -> Json:
    given = [name for name in ("blocks", "view", "message") if args.get(name) is not None]
    if len(given) != 1:
        raise SlackError("invalid_arguments", "must provide exactly one of `blocks`, `view`, or `message`")
    kind = given[0]
    payload = json.loads(args[kind]) if isinstance(args[kind], str) else args[kind]
    try:
        _check(workspace, kind, payload)
    except SlackError as error:
        problem, _, pointer = error.detail.removesuffix("]").partition(" [json-pointer:")
        issue = {
            "code": "failed_constraint",
            "message": problem or error.code,
            "pointer": pointer.removeprefix(f"/{kind}"),
        }
        raise SlackError(f"invalid_{kind}", errors=[issue]) from None
    return {}


def _check(workspace: Workspace, kind: str, payload: Any) -> None:
    if kind == "blocks":
        check_blocks(payload)
    elif not isinstance(payload, dict):
        raise SlackError("invalid_arguments", "must be an object")
    elif kind == "message":
        check_blocks(payload.get("blocks", []))
    else:
        check_view(payload, payload.get("type", "modal"))
    check_supported(workspace, {"blocks": payload})
