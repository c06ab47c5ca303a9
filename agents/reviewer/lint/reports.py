"""Turns ruff's diagnostics into the reports of the checks that it serves."""

import re
from collections import defaultdict
from functools import cache
from typing import Literal

from threadesk.adapters.linter import Diagnostic
from threadesk.agents.code.conventions import is_public, is_test_code, snake_case
from threadesk.agents.review import Finding
from threadesk.agents.reviewer.check_types import CheckInput, Report
from threadesk.agents.reviewer.lint import rules
from threadesk.agents.reviewer.lint.defaults import filled_names
from threadesk.agents.reviewer.lint.places import Places
from threadesk.config.catalogue import area, say

type Weight = Literal["defect", "risk", "advice"]

_MOST_SHOWN = 10  # defects or risks of one check; the rest are counted
_MOST_ADVICE = 3  # of one check
_LONGEST_QUOTE = 80  # characters of the code
_LONGEST_MESSAGE = 200  # characters of ruff's own, which may quote the code
# "# todo items that are due" is ordinary prose, though ruff takes it for a marker.
_MARKER = re.compile(r"TODO|FIXME|(?i:todo|fixme)\s*(?:[:(]|$)")
_MAKES_A_SECRET = re.compile("passw|token|secret|salt|nonce|otp|api_?key|session", re.IGNORECASE)


def reports_of(given: CheckInput, diagnostics: list[Diagnostic]) -> dict[str, Report]:
    """The reports by the name of their check. A check that has nothing to say has none."""
    sorter = _Sorter(given)
    for found in diagnostics:
        sorter.add(found)
    return sorter.reports()


class _Sorter:
    """Gives each diagnostic to its check, with a weight and a sentence, or drops it."""

    def __init__(self, given: CheckInput) -> None:
        self._given = given
        self._language = given.submission.language
        self._places = Places(given.submission.code, given.tree)
        self._filled_names = cache(filled_names)
        self._undefined: set[tuple[str, Weight]] = set()
        self._texts: defaultdict[tuple[str, Weight], list[str]] = defaultdict(list)

    def add(self, found: Diagnostic) -> None:
        match found.code:
            case "D103" | "D419":
                self._docstring(found)
            case "N802":
                self._naming(found)
            case "E722":
                self._texts["exceptions", "defect"].append(self._given.say("bare_except", line=found.line))
            case "FIX001" | "FIX002":
                self._marker(found)
            case "ARG001" | "F841":
                self._unused(found)
            case "F821":
                self._undefined_name(found)
            case "B006":
                self._mutable_default(found)
            case code if code.startswith("S") and code not in rules.SWALLOWED_EXCEPTIONS:
                self._security(found)
            case _:
                self._bug(found)

    def reports(self) -> dict[str, Report]:
        checks = {check for check, _ in self._texts}
        return {
            check: Report(
                findings=self._findings(check, "defect"),
                risks=self._findings(check, "risk"),
                advice=self._findings(check, "advice"),
            )
            for check in checks
        }

    def _findings(self, check: str, weight: Weight) -> tuple[Finding, ...]:
        texts = list(dict.fromkeys(self._texts[check, weight]))
        if weight == "advice":
            texts = texts[:_MOST_ADVICE]
        elif len(texts) > _MOST_SHOWN:
            texts[_MOST_SHOWN:] = [say("lint.more", self._language, count=len(texts) - _MOST_SHOWN)]
        return tuple(Finding(check=check, text=text) for text in texts)

    # Style is asked only of top-level functions, which are what the worker can repair.

    def _docstring(self, found: Diagnostic) -> None:
        function = self._places.top_level_function(found)
        if function and is_public(function) and found.line <= function.body[0].lineno:
            self._texts["docstring", "defect"].append(self._given.say("undocumented", name=function.name))

    def _naming(self, found: Diagnostic) -> None:
        function = self._places.top_level_function(found)
        if function and snake_case(function.name) != function.name:
            text = self._given.say("misnamed", old=function.name, new=snake_case(function.name))
            self._texts["naming", "defect"].append(text)

    def _marker(self, found: Diagnostic) -> None:
        comment = self._places.rest_of_line(found)
        if _MARKER.match(comment):
            text = self._given.say("marker", line=found.line, comment=f"# {comment}"[:_LONGEST_QUOTE])
            self._texts["unfinished", "defect"].append(text)

    def _unused(self, found: Diagnostic) -> None:
        function = self._places.function(found)
        name = self._places.name(found)
        if not function or not name or self._is_in_test(found):
            return
        if found.code == "F841":
            entry = "unused_value"
        elif self._places.top_level_function(found) and not function.decorator_list:
            entry = "unused_parameter"
        else:  # a decorator or a caller may dictate the signature
            return
        self._texts["unused", "advice"].append(self._given.say(entry, function=function.name, name=name))

    def _undefined_name(self, found: Diagnostic) -> None:
        name = found.message.split("`")[1]  # a quoted annotation has no node to take it from
        weight: Weight = "defect"
        entry = "F821"
        if self._places.is_in_annotation(found):  # since Python 3.14 the code runs all the same
            weight = "advice"
            entry = "undefined_hint"
        if (name, weight) not in self._undefined:
            self._undefined.add((name, weight))
            self._texts["bugs", weight].append(self._sentence(found, entry, name))

    def _mutable_default(self, found: Diagnostic) -> None:
        function = self._places.function(found)
        name = self._places.parameter_of_default(found)
        if function and name in self._filled_names(function):
            self._texts["bugs", "defect"].append(self._sentence(found, "filled_default", name))
        else:
            self._texts["bugs", "risk"].append(self._sentence(found, "B006", name))

    def _security(self, found: Diagnostic) -> None:
        if found.code in rules.USUAL_IN_TESTS and self._is_in_test(found):
            return
        if found.code == "S311":  # `random` is right for dice and shuffles
            function = self._places.function(found)
            if not function or not _MAKES_A_SECRET.search(function.name):
                return
        self._texts["security", "risk"].append(self._sentence(found))

    def _bug(self, found: Diagnostic) -> None:
        if found.code in rules.DEFECTS:
            self._texts["bugs", "defect"].append(self._sentence(found))
        elif found.code in rules.OTHER_RISKS:
            self._texts["bugs", "risk"].append(self._sentence(found))
        elif not self._is_in_test(found):
            self._texts["bugs", "advice"].append(self._sentence(found))

    def _is_in_test(self, found: Diagnostic) -> bool:
        function = self._places.function(found)
        return function is not None and is_test_code(function)

    def _sentence(self, found: Diagnostic, entry: str = "", name: str = "") -> str:
        """The diagnostic in the submission's language, with its line and its code."""
        entry = entry or rules.SENTENCE_OF.get(found.code, found.code)
        if entry in area("lint"):
            text = say(f"lint.{entry}", self._language, name=name[:_LONGEST_QUOTE])
        else:
            text = self._general_words(found)
        return say("lint.at_line", self._language, line=found.line, text=text, code=found.code)

    def _general_words(self, found: Diagnostic) -> str:
        """For a rule without a sentence of its own. ruff's message is English, so only English readers get it."""
        text = say("lint.other_risk" if found.code.startswith("S") else "lint.other", self._language)
        if self._language != "en":
            return text
        message = found.message.partition("\n")[0].rstrip(".")
        return f"{text}: {message[:_LONGEST_MESSAGE]}"
