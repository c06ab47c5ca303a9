"""Puts what went wrong in a run into words, and sorts it: the code's fault, the sandbox's, or a test's."""

from dataclasses import dataclass, field

from threadesk.adapters.sandbox.pool import Execution
from threadesk.agents.code.examples import as_read
from threadesk.agents.review import Finding, Source
from threadesk.agents.reviewer.cases import Case
from threadesk.agents.reviewer.check_types import CheckInput
from threadesk.agents.reviewer.notes import Fault, Note, Part, quote
from threadesk.agents.reviewer.running.blame import missing_for
from threadesk.agents.reviewer.running.judging import Objection

MOST_FAILURES = 10  # shown in one verdict; the rest are counted


def finding(text: str, source: Source) -> Finding:
    return Finding(check="execution", text=text, source=source)


def source_of(part: Part) -> Source:
    """Only the worker's tests are a "test", which it may withdraw. The others belong to the code."""
    return "test" if part == "tests" else "doctest"


@dataclass
class Failures:
    """Collects the failures of one review."""

    given: CheckInput
    findings: list[Finding] = field(default_factory=list)
    set_aside: list[Finding] = field(default_factory=list)  # tests that contradict an example
    missing: list[str] = field(default_factory=list)
    remedies: list[str] = field(default_factory=list)  # what can be done about what is missing

    def add_case(self, case: Case, objection: Objection, contradicted: Case | None) -> None:
        say = self.given.say
        where = self._name(case, case.example.code.removeprefix("assert "))
        if objection.is_unjudgeable:
            self.findings.append(finding(say("unjudgeable", example=quote(as_read(case.typed))), "gap"))
            return
        if objection.error and self._is_missing(objection.error):
            return
        if objection.error and case.example.expected:
            expected = quote(case.example.expected)
            text = say("raised_instead", call=where, expected=expected, error=self._error(objection.error))
        elif objection.error:
            text = say("raised", where=where, error=self._error(objection.error))
        else:
            entry = "not_raised" if case.example.kind == "raises" else "mismatch"
            call = self._name(case, objection.call)
            text = say(entry, call=call, expected=quote(objection.expected), actual=quote(objection.actual))
        self._add(text, case.origin, contradicted)

    def add_note(self, note: Note, fault: Fault, contradicted: Case | None) -> None:
        """A failure to load the code or the tests, or a failing test."""
        if self._is_missing(fault):
            return
        where, source = self._place(note)
        if note.test and fault.kinds[:1] in (["AssertionError"], ["Failed"]) and ": " in fault.raised:
            reason = fault.raised.partition(": ")[2].replace("\n +  ", ", ").replace("\n +    ", ", ")
            error = self._error(fault.model_copy(update={"raised": reason}))
            text = self.given.say("test_failed", test=where, reason=error)
        else:
            text = self.given.say("raised", where=where, error=self._error(fault))
        self._add(text, source, contradicted)

    def add_stop(self, run: Execution, last: Note | None, case: Case | None) -> None:
        """The run ended early, in the step that was noted last."""
        if run.stopped == "crash":
            self.findings.append(finding(self.given.say("stopped_crash"), "gap"))
            return
        where, source = self._place(last or Note(at="code"))
        if case:
            where = self._name(case, case.example.code.removeprefix("assert "))
            source = case.origin
        limits = self.given.sandbox.limits.model_dump()
        self._add(self.given.say(f"stopped_{run.stopped or 'exit'}", where=where, **limits), source, None)

    def shortened(self) -> list[Finding]:
        """The first findings, and a count of the rest."""
        shown = self.findings[:MOST_FAILURES]
        rest = self.findings[MOST_FAILURES:]
        if rest:
            shown.append(finding(self.given.say("more_failures", count=len(rest)), rest[0].source))
        return shown

    def _add(self, text: str, source: Source, contradicted: Case | None) -> None:
        if contradicted:
            example = quote(as_read(contradicted.typed))
            self.set_aside.append(finding(self.given.say("overruled", failure=text, example=example), source))
        else:
            self.findings.append(finding(text, source))

    def _is_missing(self, fault: Fault) -> bool:
        name = missing_for(self.given, fault)
        if name and name not in self.missing and len(self.missing) < MOST_FAILURES:
            self.missing.append(name)
            remedy = self._remedy(fault)
            if remedy not in self.remedies:
                self.remedies.append(remedy)
        return bool(name)

    def _remedy(self, fault: Fault) -> str:
        if fault.lacks in ("network", "processes", "file"):
            return self.given.say("no_remedy")
        return self.given.say("remedy_in_environment" if self.given.sandbox.limits.environment else "remedy")

    def _name(self, case: Case, call: str) -> str:
        return self.given.say("doctest", call=quote(call)) if case.origin == "doctest" else quote(call)

    def _place(self, note: Note) -> tuple[str, Source]:
        if note.at != "tests":
            return self.given.say("loading_code"), "code"
        return quote(note.test) or self.given.say("loading_tests"), source_of(note.part)

    def _error(self, fault: Fault) -> str:
        error = quote(fault.raised)
        if "MemoryError" in fault.kinds:
            error = self.given.say("out_of_memory", memory_mb=self.given.sandbox.limits.memory_mb)
        return self.given.say("at_line", error=error, line=fault.line) if fault.line else error
