"""The reviewer without its server: holds the sandbox and the linter, and gives a verdict on a submission."""

from functools import cached_property
from typing import Any, Self

from langgraph.pregel import Pregel
from pydantic import Field, field_validator

from threadesk.adapters.linter import Linter
from threadesk.adapters.sandbox.pool import Limits, Sandbox
from threadesk.agents.review import Submission, Verdict
from threadesk.agents.reviewer import guest
from threadesk.agents.reviewer.checks import CHECKS
from threadesk.agents.reviewer.lint.rules import RULES
from threadesk.agents.reviewer.pipeline import check_graph


class Options(Limits):
    """`options` in reviewer.yaml."""

    checks: tuple[str, ...] = Field(default=tuple(CHECKS), min_length=1)
    """The checks that run. Without `execution`, nothing passes."""

    @field_validator("checks")
    @classmethod
    def _known(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        unknown = [name for name in names if name not in CHECKS]
        if unknown:
            raise ValueError(f"unknown check {', '.join(unknown)}; choose from {', '.join(CHECKS)}")
        return tuple(dict.fromkeys(names))


class Reviewer:
    """Reviews code: `async with Reviewer() as reviewer: verdict = await reviewer.review(submission)`."""

    def __init__(self, options: Options | None = None) -> None:
        self.options = options or Options()
        self.sandbox = Sandbox(guest.program(), self.options)
        self.linter = Linter(RULES)

    async def __aenter__(self) -> Self:
        await self.sandbox.__aenter__()
        await self.linter.__aenter__()
        return self

    async def __aexit__(self, *_: object) -> None:
        try:
            await self.linter.__aexit__()
        finally:
            await self.sandbox.__aexit__()

    async def review(self, submission: Submission) -> Verdict:
        state = await self._graph.ainvoke({}, context=submission)
        verdict: Verdict = state["result"]
        return verdict

    @cached_property
    def _graph(self) -> Pregel[Any, Any, Any, Any]:
        graph = check_graph(
            self.options.checks, self.sandbox, Submission, submission_of=lambda context: context, linter=self.linter
        )
        # A caller may itself be a graph's node, whose checkpointer could not store this state.
        return graph.compile(checkpointer=False)
