"""The checks as a graph: one node for each, then the verdict. Every review runs it, with or without the server."""

import asyncio
import operator
from collections.abc import Awaitable, Callable, Mapping, Sequence
from itertools import pairwise
from typing import Annotated, Any

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime

from threadesk.adapters.linter import Linter
from threadesk.adapters.sandbox.pool import Sandbox
from threadesk.agents.host import Outcome, State
from threadesk.agents.review import Finding, Submission, Verdict
from threadesk.agents.reviewer.check_types import CheckInput, Report
from threadesk.agents.reviewer.checks import CHECKS, LintedInput
from threadesk.agents.reviewer.execution import execution
from threadesk.config.catalogue import Language, area, say


class ReviewState(State, total=False):
    """One review in progress. It is never checkpointed, so it may hold objects: a review is safe to repeat."""

    given: LintedInput
    executing: asyncio.Task[Report] | None
    reports: Annotated[dict[str, Report], operator.or_]
    result: Verdict


def check_graph[Context](
    names: Sequence[str],
    sandbox: Sandbox,
    context_schema: type[Context],
    submission_of: Callable[[Context], Submission],
    publish: Callable[[Context, Verdict], Awaitable[Outcome]] | None = None,
    *,
    linter: Linter,
) -> StateGraph[ReviewState, Any]:
    """Builds the graph. It takes the submission from a run's context, and leaves the verdict in `result`."""

    def begin(context: Context) -> ReviewState:
        given = LintedInput(submission_of(context), sandbox, linter)
        executing = None
        if "execution" in names:  # the sandbox is another process, so it works while earlier checks read the code
            executing = asyncio.Task(execution(given), loop=asyncio.get_running_loop(), eager_start=True)
        return {"given": given, "executing": executing}

    def node_for(name: str) -> Any:
        async def run_check(state: ReviewState, runtime: Runtime[Any]) -> ReviewState:
            if "given" not in state:
                state = begin(runtime.context)
            if name == "execution" and state["executing"]:
                report = await state["executing"]
            else:
                report = await CHECKS[name](state["given"])
            return state | {"reports": {name: report}}

        return run_check

    async def conclude(state: ReviewState, runtime: Runtime[Any]) -> ReviewState:
        verdict = decide(state["given"], state["reports"])
        if publish:
            return {"result": verdict, "outcome": await publish(runtime.context, verdict)}
        return {"result": verdict}

    graph: StateGraph[ReviewState, Any] = StateGraph(ReviewState, context_schema=context_schema)
    for name in names:
        graph.add_node(name, node_for(name))
    graph.add_node("verdict", conclude)
    for before, after in pairwise([START, *names, "verdict", END]):
        graph.add_edge(before, after)
    return graph


def decide(given: CheckInput, reports: Mapping[str, Report]) -> Verdict:
    """Joins the checks' reports into a verdict. A pass needs no findings, and something that was executed."""
    findings: list[Finding] = []
    for name, report in reports.items():
        findings += [Finding(check=name, text=text) for text in report.problems]
        findings += report.findings
    executed = reports.get("execution", Report())
    is_incomplete = bool(executed.missing or executed.uncalled)
    if not findings and not is_incomplete and not executed.basis:
        findings.append(_not_executed(given))
    passed = not findings and not is_incomplete
    verdict = Verdict(
        passed=passed,
        text="",
        findings=tuple(findings),
        risks=tuple(risk for report in reports.values() for risk in report.risks),
        advice=tuple(finding for report in reports.values() for finding in report.advice),
        trials=executed.trials if passed else (),
        missing=executed.missing,
        uncalled=executed.uncalled,
        untested=executed.untested,
        unreadable=executed.unreadable,
    )
    return verdict.model_copy(update={"text": _text(verdict, executed, given.submission.language)})


def _not_executed(given: CheckInput) -> Finding:
    if isinstance(given.parsed, str):
        return Finding(check="execution", text=given.parsed)
    return Finding(check="execution", text=given.say("switched_off"), source="gap")


def _text(verdict: Verdict, executed: Report, language: Language) -> str:
    """The verdict in words: its reason, then the risks, the evidence and the advice."""
    lines = [executed.basis] if verdict.passed else []
    lines += [f"• [{_label(fault.check, language)}] {fault.text}" for fault in verdict.faults]
    lines += _gaps(verdict, language)
    if verdict.risks:
        lines += [say("verdict.risks", language), *(f"• {risk.text}" for risk in verdict.risks)]
    lines += executed.evidence
    if verdict.advice:
        lines += [say("reviewer.advice", language), *(f"• {finding.text}" for finding in verdict.advice)]
    return "\n".join(lines)


def _label(check: str, language: Language) -> str:
    """A check's name as people read it. One that the catalogue does not know keeps its own."""
    entry = area("verdict").get(f"check_{check}")
    return entry[language] if entry else check


def _gaps(verdict: Verdict, language: Language) -> list[str]:
    """What the review lacks, in plain sentences."""
    texts = (finding.text for finding in verdict.findings if finding.source == "gap")
    gaps = list(dict.fromkeys(texts))  # every check that ruff serves reports its failure
    if verdict.missing:
        gaps.append(say("verdict.missing", language, names=", ".join(verdict.missing)))
    if verdict.uncalled and not verdict.untested:  # or else a finding has asked for an example already
        gaps.append(say("verdict.uncalled", language, names=", ".join(verdict.uncalled)))
    return gaps
