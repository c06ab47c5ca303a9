"""The reviewer as an A2A agent: reads the submission from a task, and answers with the verdict."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from pydantic import ValidationError

from threadesk.agents.host import Agent, Assignment, Failure, Outcome, Skill
from threadesk.agents.review import SKILL, Submission, Verdict
from threadesk.agents.reviewer.pipeline import check_graph
from threadesk.agents.reviewer.verdict import Options, Reviewer
from threadesk.config.catalogue import say
from threadesk.config.files import explain


async def _publish(_job: Assignment, verdict: Verdict) -> Outcome:
    mark = {"kind": "verdict", "passed": verdict.passed, "unchecked": verdict.outcome == "unchecked"}
    return {
        "state": "completed",
        "note": {"text": verdict.text, "mark": mark},
        "text": verdict.text,
        "data": verdict.model_dump(mode="json"),
    }


def _submission(job: Assignment) -> Submission:
    try:
        return Submission.model_validate({"code": job.message.text, "language": job.language, **job.data})
    except ValidationError as error:
        raise Failure(say("reviewer.bad_submission", job.language, problems=_problems(error))) from error


def _problems(error: ValidationError) -> str:
    return "; ".join(f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}" for problem in error.errors())


@asynccontextmanager
async def agent(options: dict[str, Any]) -> AsyncIterator[Agent]:
    """Builds the reviewer, as `graph` in reviewer.yaml names it."""
    try:
        settings = Options.model_validate(options)
    except ValidationError as error:
        raise explain(error, "reviewer.yaml", "options") from None
    async with Reviewer(settings) as reviewer:
        yield Agent(
            description="Reviews a Python function, and runs its examples and tests in a sandbox.",
            skills=[Skill(SKILL, "Review code", "Passes or rejects a Python function, and says why.")],
            graph=check_graph(
                settings.checks, reviewer.sandbox, Assignment, _submission, _publish, linter=reviewer.linter
            ),
            checkpoints=False,
        )
