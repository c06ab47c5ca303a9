"""The trials of one review: what to ask of the sandbox, and what to make of its answer."""

import marshal
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from pydantic import BaseModel, ValidationError

from threadesk.adapters.sandbox.pool import Execution
from threadesk.agents.review import Finding, Trial
from threadesk.agents.reviewer.check_types import CheckInput, Report
from threadesk.agents.reviewer.notes import quote
from threadesk.agents.reviewer.trials.candidates import Candidate, candidates
from threadesk.agents.reviewer.trials.choice import Outcome, Tried, choose
from threadesk.agents.reviewer.trials.mutants import SLOTS, Mutants, mutants
from threadesk.agents.reviewer.trials.reading import Reading
from threadesk.agents.reviewer.trials.seeds import seeds

type Request = dict[str, Any]  # the argument of the guest's `try_calls`

MOST_ADVICE = 3
_MARSHAL_VERSION = 2  # every Python reads it, and no two values in it share an object


class _Note(BaseModel):
    tried: list[Outcome]
    trying: int | None = None
    kills: dict[int, tuple[int, ...]] = {}  # by the index of the call


class Trials:
    """Made from the code, and from the source of its examples and tests."""

    def __init__(self, given: CheckInput, sources: list[str]) -> None:
        self._given = given
        self._reading = Reading(given.tree)
        code = given.submission.code
        self._candidates = candidates(seeds(given.tree, sources), self._reading)
        self.request: Request | None = None
        if not all(candidate.specified for candidate in self._candidates):
            calls = [self._row(candidate) for candidate in self._candidates]
            mutated = Mutants() if self._reading.loads_slowly else mutants(code)
            self.request = {
                "code": code,
                "calls": marshal.dumps(calls, _MARSHAL_VERSION).hex(),
                "reload": self._reading.keeps_state,
                "mutants": {"source": mutated.source, "name": SLOTS, "slots": mutated.slots},
                "trace": False,
            }

    async def report(self, run: Execution, rerun: Callable[[Request], Awaitable[Execution]]) -> Report:
        """The defects, the advice and the calls to show. `rerun` runs a request alone, if one stopped the sandbox."""
        if not self.request:
            return Report()
        notes = _notes(run)
        stoppers = []
        if run.stopped and not notes:  # noting each call in every run would slow them all
            traced = await rerun(self.request | {"trace": True})
            notes = _notes(traced)
            if traced.stopped and notes:
                stoppers = [one for index, one in enumerate(self._candidates) if index == notes[-1].trying]
        outcomes = {outcome.index: outcome for note in notes for outcome in note.tried}
        kills = notes[-1].kills if notes else {}
        tried = [
            Tried(candidate, outcomes[index], kills.get(index, ()))
            for index, candidate in enumerate(self._candidates)
            if index in outcomes
        ]

        tried = self._without_missing_set_up(tried)
        defects = self._findings([one for one in tried if _is_defect(one)])
        if defects:
            return Report(findings=defects)
        chosen = choose(tried)
        shown = {(one.function, one.outcome.raised) for one in chosen if one.outcome.raised}
        odd = [one for one in tried if _is_odd(one) and (one.function, one.outcome.raised) not in shown]
        advice = self._findings(odd)
        for stopper in stoppers:
            if not (stopper.specified or stopper.unusual):
                advice += (_finding(self._given.say("probe_stopped", call=stopper.source)),)
        return Report(advice=advice, trials=tuple(map(_trial, chosen)))

    def _row(self, candidate: Candidate) -> tuple[Any, ...]:
        """A call as the guest takes it. One function serves all calls of a template, as compiling there is slow."""
        call = candidate.call
        names = [f"_{place}" for place in range(len(call.values))]
        function = f"lambda {', '.join(names)}: {call.template.format(*names)}"
        values = marshal.dumps(call.values, _MARSHAL_VERSION)  # each run of the call gets its own copy
        return function, values, self._reading.kinds(call.function), candidate.specified, candidate.unusual

    def _without_missing_set_up(self, tried: list[Tried]) -> list[Tried]:
        """Leaves out calls that lack a name only because they ran alone, without the examples' earlier steps."""
        lacking = [one for one in tried if one.outcome.raised == "NameError"]
        excused = {one.outcome.message for one in lacking if one.candidate.specified}
        excused |= {f"name {name!r} is not defined" for name in self._reading.set_by_calls}
        return [one for one in tried if one.outcome.raised != "NameError" or one.outcome.message not in excused]

    def _findings(self, tried: list[Tried]) -> tuple[Finding, ...]:
        """One finding for each thing that went wrong in a function, with the shortest call that shows it."""
        shortest: dict[object, Tried] = {}
        for one in sorted(tried, key=lambda one: len(one.candidate.source)):
            shortest.setdefault((one.function, one.outcome.raised, one.outcome.hangs), one)
        return tuple(_finding(self._describe(one)) for one in list(shortest.values())[:MOST_ADVICE])

    def _describe(self, one: Tried) -> str:
        say = self._given.say
        call = one.candidate.source
        outcome = one.outcome
        if outcome.hangs:
            return say("probe_hangs", call=call)
        if outcome.wrong_type:
            hint = self._reading.hint(one.function)
            return say("probe_type", call=call, actual=quote(outcome.value), hint=quote(hint))
        error = f"{outcome.raised}: {outcome.message}".removesuffix(": ")
        return say("probe_raised", call=call, error=say("at_line", error=quote(error), line=outcome.line))


def _notes(run: Execution) -> list[_Note]:
    notes = []
    for line in run.notes:
        if '"tried"' in line:
            with suppress(ValidationError):
                notes.append(_Note.model_validate_json(line))
    return notes


def _is_defect(one: Tried) -> bool:
    """No input excuses a name that does not exist. A variable may stay unset for an input that is not meant."""
    if one.candidate.specified or not one.crashed:
        return False
    return one.outcome.raised == "NameError" or (one.outcome.raised == "UnboundLocalError" and _is_odd(one))


def _is_odd(one: Tried) -> bool:
    """Whether an input like those of the examples crashed the code, hung it, or got a result of the wrong type."""
    if one.candidate.specified or one.candidate.unusual:
        return False
    return one.crashed or one.outcome.hangs or one.outcome.wrong_type


def _finding(text: str) -> Finding:
    return Finding(check="execution", text=text, source="probe")


def _trial(one: Tried) -> Trial:
    call = f"list({one.candidate.source})" if one.outcome.lazy else one.candidate.source
    return Trial(call=call, value=one.outcome.value, raised=one.outcome.raised)
