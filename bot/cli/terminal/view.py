"""Draws runs and their rows. Nobody's text is read as markup, and none reaches the terminal as a command."""

import json
import re
from datetime import UTC, datetime
from typing import TextIO

from rich.console import Console
from rich.table import Table
from rich.text import Text

from threadesk.adapters.runtime.jsontext import Json
from threadesk.config.catalogue import Language, say

_CONTROL_CHARACTERS = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)
_COLOURS = {"completed": "green", "waiting": "yellow", "stalled": "yellow", "failed": "red", "rejected": "red"}
_ENDS_AN_OUTAGE = frozenset({"recovered", "prompt", "trouble", "ended"})
_VERDICT_STYLES = {"passed": "bold green", "rejected": "bold red", "unchecked": "bold"}


def inert(text: str) -> str:
    """Spells out the characters that move the cursor, recolour or reorder."""
    return _CONTROL_CHARACTERS.sub(lambda found: f"⟨U+{ord(found[0]):04X}⟩", text.replace("\r\n", "\n"))


def short_id(run_id: str) -> str:
    return run_id[:8]


def as_json(value: object) -> str:
    """One line of JSON, with the characters that a terminal would act on escaped."""
    return _CONTROL_CHARACTERS.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))


def _when(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC).astimezone():%Y-%m-%d %H:%M}"


def without_past_outages(rows: list[Json]) -> list[Json]:
    """One run's rows, less the notices of outages that are over."""
    last_end = max((row["seq"] for row in rows if row["kind"] in _ENDS_AN_OUTAGE), default=0)
    return [row for row in rows if row["kind"] != "outage" or row["seq"] > last_end]


class View:
    """Prints to one stream. With `quiet` it prints nothing, which leaves the stream to JSON."""

    def __init__(self, out: TextIO, *, quiet: bool = False) -> None:
        self._console = Console(file=out, quiet=quiet, markup=False, emoji=False, highlight=False, soft_wrap=True)
        self.language: Language = "en"
        self._card_statuses: dict[str, str] = {}  # the status last shown, by id
        self._card_texts: dict[str, str] = {}
        self._outages: set[str] = set()  # the runs whose outage was shown

    def line(self, text: str, style: str = "") -> None:
        if not text or self._console.quiet:
            return
        if style:
            self._console.print(Text(inert(text), style))
        else:  # past rich, which would turn tabs into spaces
            print(inert(text), file=self._console.file, flush=True)

    def say(self, entry: str, style: str = "dim", **values: object) -> None:
        """Prints one of the terminal's own sentences from the catalogue."""
        self.line(say(f"terminal.{entry}", self.language, **values), style)

    def markdown(self, text: str, *, exact: bool = False) -> None:
        """Prints Markdown, with each link's address. `exact` is for a signer, and keeps every mark."""
        if not text or self._console.quiet:
            return
        # Slow to import, and most commands show no answer.
        from threadesk.bot.cli.terminal.layout import Layout
        from threadesk.bot.present.markdown import blocks

        read = blocks.exact if exact else blocks.rendered
        lines = Layout(self._console, inert).lines(read(inert(text)), self._console.width)
        if self._console.is_terminal:
            self._console.print(Text("\n").join(lines))
        else:
            self.line("\n".join(line.plain for line in lines))

    def row(self, row: Json) -> None:
        """Prints a timeline row. Where the bot has worded it, its `line` is shown as it is."""
        labels = row.get("labels", {})
        match row["kind"]:
            case "request":
                self.line(f"{row['user']} → {labels['agent']}", "bold")
                self.line(row["text"])
            case "delegated":
                self.line(f"{labels['by']} → {labels['to']} · {labels['skill']}", "dim")
            case "tool":
                self.line(f"{labels['by']} · {row['name']}", "dim")
            case "progress":
                self.line(f"{labels['by']} · {row['text']}", "dim")
            case "slow":
                self.line(row["line"], "dim")
            case "outage":
                self._outages.add(row["run"])
                self.line(row["line"], "yellow")
            case "recovered" if row["run"] in self._outages:  # a printed line cannot be taken down
                self._outages.remove(row["run"])
                self.line(row["line"], "green")
            case "note":
                self.line(labels["by"], "bold")
                self.markdown(row["text"])
            case "verdict":
                self.line(f"\n{row['line']}", _VERDICT_STYLES[row["outcome"]])
                self.line(row["text"])
            case "result" if row.get("repeats_card"):
                self.say("as_approved")
            case "result":
                self.markdown(row["text"] or say("run.empty_result", self.language))
            case "file":
                self.say("file", "", name=row["name"], size=row["size"])
            case "ended":
                self.line(f"{row['line']} · {short_id(row['run'])}", _COLOURS.get(row["state"], "dim"))
            case "notice" | "trouble" | "retried":
                self.line(row["line"], "yellow")
                self.markdown(row.get("text") or "")
            case _ if "card" in row:
                self._card(row["card"])

    def _card(self, card: Json) -> None:
        if self._card_texts.get(card["id"]) != card["text"]:  # it changes when a call is edited
            self._card_texts[card["id"]] = card["text"]
            self._card_content(card)
        status = card["status"]
        if card["state"] == "open" and card["kind"] != "approval":
            status = say("terminal.until", self.language, deadline=_when(card["deadline"]))
        if card["state"] != "decided" and self._card_statuses.get(card["id"]) != status:
            self.line(card["answer"])
            self.line(status, "cyan")
        self._card_statuses[card["id"]] = status

    def _card_content(self, card: Json) -> None:
        self.line(f"\n{card['title']}", "bold cyan")
        if card["literal"]:
            self.line(card["text"])
        else:
            self.markdown(card["text"], exact=card["kind"] == "approval")
        self.markdown(card["private_text"])
        self.choices(card["choices"])
        self.problems(card, card["complaints"])

    def choices(self, choices: list[str]) -> None:
        for number, choice in enumerate(choices, 1):
            self.line(f"  {number}. {choice}")

    def problems(self, card: Json, problems: dict[str, str]) -> None:
        """Prints what is wrong with an answer, each problem after its field's label."""
        fields = [*card["fields"], *(field for form in card["forms"] for field in form["fields"])]
        labels = {field["name"]: f"{field['label']}: " for field in fields}
        for name, problem in problems.items():
            self.line(f"{labels.get(name, '')}{problem}", "yellow")

    def runs(self, runs: list[Json]) -> None:
        table = Table(box=None, pad_edge=False)
        for name in say("terminal.columns", self.language).split():
            table.add_column(name, no_wrap=True)
        table.columns[-1].max_width = max(self._console.width - 62, 10)
        for run in runs:
            state = Text(run["state_label"], _COLOURS.get(run["state"], ""))
            request = Text(inert(" ".join(run["request"].split())))
            table.add_row(short_id(run["id"]), _when(run["created"]), run["console"], state, request)
        self._console.print(table if runs else say("terminal.no_runs", self.language), soft_wrap=False)
        for run in runs:
            self.parked(run)

    def parked(self, run: Json) -> None:
        """Says so if the run's messages cannot be delivered."""
        if run["parked"]:
            self.say("parked", "yellow", run=short_id(run["id"]), reason=run["parked"])
