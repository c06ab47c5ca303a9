"""The reviewer without its server: runs the checks and turns their reports into a verdict."""

from collections.abc import Mapping
from typing import Self

from pydantic import Field, field_validator

from threadesk.adapters.sandbox.pool import Limits, Sandbox
from threadesk.agents.review import Finding, Submission, Verdict
from threadesk.agents.reviewer.checks import CHECKS
from threadesk.agents.reviewer.draft import Draft, Report
from threadesk.agents.reviewer.execution import guest_source


class Options(Limits):
    """`options` in reviewer.yaml."""

    checks: tuple[str, ...] = Field(default=tuple(CHECKS), min_length=1)

    @field_validator("checks")
    @classmethod
    def _known(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        if unknown := [name for name in names if name not in CHECKS]:
            raise ValueError(f"unknown check {', '.join(unknown)}; choose from {', '.join(CHECKS)}")
        return tuple(dict.fromkeys(names))


class Reviewer:
    """`async with Reviewer() as reviewer: verdict = await reviewer.review(submission)`."""

    def __init__(self, options: Options | None = None) -> None:
        self.options = options or Options()
        self.sandbox = Sandbox("".join(map(guest_source, ("values", "witness", "prober", "runner"))), self.options)

    async def __aenter__(self) -> Self:
        await self.sandbox.__aenter__()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.sandbox.__aexit__()

    async def review(self, submission: Submission) -> Verdict:
        draft = Draft(submission, self.sandbox)
        return decide(draft, {name: await CHECKS[name](draft) for name in self.options.checks})


def decide(draft: Draft, reports: Mapping[str, Report]) -> Verdict:
    findings: list[Finding] = []
    for name, report in reports.items():
        findings += [*(Finding(check=name, text=text) for text in report.problems), *report.findings]
    advice = tuple(finding for report in reports.values() for finding in report.advice)
    executed = reports.get("execution", Report())
    if not findings and not executed.basis:
        reason = draft.parsed if isinstance(draft.parsed, str) else draft.say("switched_off")
        findings.append(Finding(check="execution", text=reason))
    lines = [f"• [{finding.check}] {finding.text}" for finding in findings] or [executed.basis]
    if advice:
        lines += [draft.say("advice"), *(f"• {finding.text}" for finding in advice)]
    return Verdict(
        passed=not findings,
        text="\n".join(lines),
        advice=advice,
        findings=tuple(findings),
        untested=executed.untested,
        unreadable=executed.unreadable,
    )
