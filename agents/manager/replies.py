"""What the manager answers by itself, to a message that needs no work."""

from threadesk.agents.host import Assignment
from threadesk.agents.manager.history import last_work_state
from threadesk.agents.manager.interpret import says_go_ahead
from threadesk.agents.manager.workflow import ParsedRequest, Workflow
from threadesk.config.catalogue import Language, say


async def abilities(job: Assignment, workflow: Workflow, language: Language) -> str:
    """What the chain can do: the workflow's own account, and then the other skills on the delegates' cards."""
    lines = [workflow.abilities(job, language)]
    others = {skill.id: skill for skill in await job.skills() if skill.id != workflow.skill}
    if others:
        entries = [" ".join(f"- {skill.name}: {skill.description}".split()) for skill in others.values()]
        lines += [say("manager.other_skills", language), "\n".join(entry.removesuffix(":") for entry in entries)]
    return "\n\n".join(lines)


async def to_thanks(job: Assignment, request: ParsedRequest, language: Language) -> str:
    """The answer to thanks. To "ship it", it says whether anything was approved, since words approve nothing."""
    if not says_go_ahead(request):
        return say("manager.welcome", language)
    is_approved = await last_work_state(job) == "completed"
    return say("manager.yours_to_ship" if is_approved else "manager.nothing_to_ship", language)
