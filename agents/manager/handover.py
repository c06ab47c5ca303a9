"""The steps for a skill that has no workflow: work goes out as text and files, and comes back so."""

from dataclasses import asdict

from threadesk.adapters.a2a.reading import fenced, result
from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.host import Assignment, Failure, File
from threadesk.agents.manager.workflow import ManagerState, Proposal, end_task, reason_for, require_answer
from threadesk.agents.summary import Summary
from threadesk.config.catalogue import say


class Handover:
    async def order(self, state: ManagerState, job: Assignment) -> Json:
        language = state["language"]
        orders = state.get("orders", 0)
        quoted = "" if job.quoted in state["words"] else job.quoted  # the rule brain's words leave it out
        task = await job.delegate(state["skill"], f"order-{orders}", state["words"], files=job.files, quoted=quoted)
        require_answer(task, language)
        if task.state == "rejected":
            return end_task("rejected", reason_for(task, language))
        files = [part.file for artifact in task.artifacts.values() for part in artifact.parts if part.file]
        names = fenced("\n".join(file.name for file in files)) if files else ""
        answer = "\n\n".join(filter(None, (result(task), names)))
        if not answer:
            raise Failure(say("manager.no_result", language))
        summary = Summary(reworks=orders, brain=job.brain).with_usage(await job.usage())
        stored = [_stored(file) for file in files]
        if not await _needs_approval(job, state["skill"]):
            return {"outcome": {"text": answer, "data": {"summary": summary.model_dump()}, "files": stored}}
        return {"answer": answer, "files": stored, "summary": summary.model_dump(), "orders": orders + 1}

    def propose(self, state: ManagerState) -> Proposal:
        language = state["language"]
        return Proposal(
            preface=[say("manager.not_reviewed", language, skill=state["skill"])],
            body=state["answer"],
            if_approved=state["answer"],
            files=state.get("files", []),
            if_rejected=say("manager.answer_rejected", language),
        )

    def revise(self, state: ManagerState, comment: str) -> str:
        """Repeats the request and the answer: each order is a new task, and the delegate may remember nothing."""
        return say("manager.revise", state["language"], request=state["words"], answer=state["answer"], comment=comment)


async def _needs_approval(job: Assignment, skill_id: str) -> bool:
    """True unless every delegate that offers the skill says otherwise, since any of them may have done the work."""
    offers = [skill for skill in await job.skills() if skill.id == skill_id]
    return not offers or any(skill.needs_approval for skill in offers)


def _stored(file: File) -> Json:
    return {key: value for key, value in asdict(file).items() if value is not None}
