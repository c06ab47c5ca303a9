"""Plain text in place of the newer kinds of block, for a workspace that refuses them."""

from collections.abc import Collection, Iterator

from threadesk.adapters.runtime.jsontext import Json
from threadesk.bot.slack.text import literal
from threadesk.bot.slack.text.elements import PREFORMATTED, group, plain
from threadesk.bot.slack.text.tables import as_text

LANGUAGE = "language"
# In the order in which they are given up: the least loss first.
KINDS = ("context_actions", LANGUAGE, "channel", "plan", "task_card", "table")
_MARKS = {"pending": "○", "in_progress": "⏳", "complete": "✓", "error": "✗"}


def kinds_in(blocks: list[Json]) -> list[str]:
    """The kinds among the blocks that have a stand-in."""
    found = {LANGUAGE if LANGUAGE in node else node["type"] for node in _walk(blocks)}
    return [kind for kind in KINDS if kind in found]


def without(nodes: list[Json], kinds: Collection[str]) -> list[Json]:
    """The blocks, with a stand-in for each of these kinds. No stand-in takes more blocks than what it replaces."""
    if not kinds:
        return nodes
    return [new for node in nodes for new in _replaced(node, kinds)]


def _walk(nodes: list[Json]) -> Iterator[Json]:
    for node in nodes:
        yield node
        for children in node.get("rows") or [node.get("elements", [])]:
            yield from _walk(children)


def _replaced(node: Json, kinds: Collection[str]) -> list[Json]:
    if node["type"] in kinds:
        return _stand_in(node)
    if LANGUAGE in node and LANGUAGE in kinds:
        return [{key: value for key, value in node.items() if key != LANGUAGE}]
    if "rows" in node:
        return [node | {"rows": [without(row, kinds) for row in node["rows"]]}]
    if "elements" in node:
        return [node | {"elements": without(node["elements"], kinds)}]
    return [node]


def _stand_in(node: Json) -> list[Json]:
    match node["type"]:
        case "table":
            return [group("rich_text", [group(PREFORMATTED, [plain(as_text(node))])])]
        case "channel":
            return [plain(f"#{node['channel_id']}")]
        case "plan":
            return literal("\n".join([_words(node["title"]), *map(_task_lines, node.get("tasks", ()))]))
        case "task_card":
            return literal(_task_lines(node))
        case _:
            return []


def _task_lines(task: Json) -> str:
    lines = [f"{_MARKS.get(task.get('status', ''), '○')} {_words(task['title'])}"]
    lines += [f"    {_words(task[key])}" for key in ("details", "output") if key in task]
    return "\n".join(lines)


def _words(text: str | Json) -> str:
    if isinstance(text, str):
        return text
    return "".join(node.get("text") or node.get("url", "") for node in _walk([text]))
