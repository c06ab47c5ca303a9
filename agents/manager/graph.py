"""The manager: interpret, delegate, and ask the person for the final word."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any, Literal

from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime
from pydantic import Field, ImportString, NonNegativeInt, PositiveInt

from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.host import Agent, Assignment, Skill
from threadesk.agents.manager import replies, routing
from threadesk.agents.manager.handover import Handover
from threadesk.agents.manager.history import earlier_tasks, has_earlier_work, opened_in_korean
from threadesk.agents.manager.interpret import asks_about_abilities, is_thanks, is_vague, may_be_talk
from threadesk.agents.manager.workflow import ManagerState, ParsedRequest, Steps, Workflow, end_task, reply
from threadesk.agents.summary import Summary, summary_line
from threadesk.config.catalogue import Language, language_of, say
from threadesk.config.files import Section

_DEFAULT_WORKFLOW: Any = "threadesk.agents.code.workflow:FunctionWorkflow"
_LONGEST_ON_THE_LOOP = 2000  # characters; a longer message is read in a thread, so that other tasks go on
_LARGEST_STATE_ON_THE_LOOP = 6000  # characters; a diff of long code can take seconds


class Options(Section):
    """`options` in manager.yaml."""

    max_questions: NonNegativeInt = 2
    """The most questions about one vague request."""
    max_request_chars: PositiveInt = 100_000
    """The length of a request or a comment. Past it, the task ends and says so."""
    workflow: ImportString[Callable[[], Workflow]] = Field(default=_DEFAULT_WORKFLOW, validate_default=True)
    """The class that reads each message, orders the work of the default skill, and words it for approval. It follows
    `Workflow` in `agents/manager/workflow.py`."""


class Manager:
    """The nodes of the graph. Their names are stored in checkpoints, so they must not be renamed."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._workflow = options.workflow()

    async def interpret(self, state: ManagerState, runtime: Runtime[Assignment]) -> Json:
        """Answers at once what needs no work, and otherwise finds the skill for the request."""
        job = runtime.context
        first_task = await anext(earlier_tasks(job), None)
        # A follow-up of bare code shows no language of its own.
        language = "ko" if first_task and opened_in_korean(first_task) else job.language
        if job.brain_fell_back and not first_task:
            await job.say("fallback", say("worker.fell_back", language))
        if self._is_too_long(job.text.replace(job.quoted, "", 1)):
            return self._refuse_length(language)
        request = await self._read(job.text)
        if is_thanks(request):
            return reply(await replies.to_thanks(job, request, language))
        if asks_about_abilities(request):
            return reply(await replies.abilities(job, self._workflow, language))
        earlier = None
        if first_task:
            earlier = await self._workflow.earlier_work(earlier_tasks(job, newest_first=True))
        talk_suspected = first_task is not None and may_be_talk(request) and await has_earlier_work(job)
        if talk_suspected and is_vague(request, follows=True):
            return reply(say("manager.small_talk", language))
        return await self._find_skill(job, request, earlier, language, talk_suspected=talk_suspected)

    async def _find_skill(
        self, job: Assignment, request: ParsedRequest, earlier: Json | None, language: Language, *, talk_suspected: bool
    ) -> Json:
        """Routes the request, and asks the person for more while it is vague."""
        words = job.text
        turns = [words]
        for asked in range(self._options.max_questions + 1):
            may_ask = asked < self._options.max_questions
            wants_abilities = asked > 0 and asks_about_abilities(request)
            if wants_abilities:
                choice = routing.Choice()
            else:
                follows = earlier is not None or talk_suspected
                choice = await routing.route(job, request, turns, language, follows=follows, may_ask=may_ask)
            if choice.skill == routing.NO_SKILL and talk_suspected:
                return reply(say("manager.small_talk", language))
            if choice.skill == routing.NO_SKILL:
                offers = ", ".join(skill.name for skill in await job.skills())
                return end_task("rejected", say("manager.no_skill", language, skills=offers))
            if choice.skill:
                questions = turns[1::2] if job.brain != "rule" else []
                return {
                    "words": words,
                    "language": language,
                    "draft": earlier,
                    "skill": choice.skill,
                    "asked": questions,
                    "may_be_talk": talk_suspected,
                }
            if not may_ask:
                break
            question = choice.question or _stock_question(request, asked, language)
            if wants_abilities:
                question = f"{await replies.abilities(job, self._workflow, language)}\n\n{say('manager.ask', language)}"
            answer = await job.question(f"vague-{asked}", question)
            talk_suspected = False
            # The answer to a model's question adds to the request; that to a stock question replaces it.
            words = "\n\n".join((words, answer) if choice.question else (answer, *request.examples))
            turns += [question, answer]
            if language_of(answer) == "ko":
                language = "ko"
            if self._is_too_long(words.replace(job.quoted, "", 1)):
                return self._refuse_length(language)
            request = await self._read(words)
        return end_task("rejected", say("manager.still_vague", language))

    async def delegate(self, state: ManagerState, runtime: Runtime[Assignment]) -> Json:
        """Has the work done by the delegate that has the skill."""
        return await self._steps(state).order(state, runtime.context)

    async def approve(self, state: ManagerState, runtime: Runtime[Assignment]) -> Json:
        """Puts the work to the person. A request for changes becomes the next order."""
        language = state["language"]
        steps = self._steps(state)
        if len(repr(state)) > _LARGEST_STATE_ON_THE_LOOP:
            proposal = await asyncio.to_thread(steps.propose, state)
        else:
            proposal = steps.propose(state)
        figures = summary_line(Summary.model_validate(state["summary"]), language)
        text = "\n\n".join(filter(None, (*proposal.preface, proposal.body, proposal.afterword, figures)))
        approved, comment = await runtime.context.approval(f"approval-{state['orders']}", text, proposal.corrections)
        data = {"summary": state["summary"], **proposal.data}
        if approved:
            result = f"{proposal.if_approved}\n\n{figures}"
            return {"outcome": {"text": result, "data": data | proposal.approved_data, "files": proposal.files}}
        if not comment.strip():
            return end_task("rejected", proposal.if_rejected, data)
        if self._is_too_long(comment):
            return self._refuse_length(language, data)
        return {"words": steps.revise(state, comment)}

    async def _read(self, text: str) -> ParsedRequest:
        if len(text) > _LONGEST_ON_THE_LOOP:
            return await asyncio.to_thread(self._workflow.read, text)
        return self._workflow.read(text)

    def _steps(self, state: ManagerState) -> Steps:
        if state.get("skill", self._workflow.skill) == self._workflow.skill:
            return self._workflow
        return Handover()

    def _is_too_long(self, words: str) -> bool:
        return len(words) > self._options.max_request_chars

    def _refuse_length(self, language: Language, data: Json | None = None) -> Json:
        return end_task("rejected", say("manager.too_long", language, limit=self._options.max_request_chars), data)


def _stock_question(request: ParsedRequest, asked: int, language: Language) -> str:
    if asked:
        return say("manager.ask_again", language)
    if request.examples:
        return say("manager.ask_code", language)
    return say("manager.ask", language)


# LangGraph would send a plain function to a thread.
async def _to_delegate(state: ManagerState) -> Literal["delegate", "__end__"]:
    return "__end__" if state.get("outcome") else "delegate"


async def _to_approve(state: ManagerState) -> Literal["approve", "__end__"]:
    return "__end__" if state.get("outcome") else "approve"


@asynccontextmanager
async def agent(options: dict[str, Any]) -> AsyncIterator[Agent]:
    """Builds the manager, as `graph` in manager.yaml names it."""
    manager = Manager(Options.model_validate(options))
    builder = StateGraph(ManagerState, context_schema=Assignment)
    for node in (manager.interpret, manager.delegate, manager.approve):
        builder.add_node(node.__name__, node)
    builder.add_edge(START, "interpret")
    builder.add_conditional_edges("interpret", _to_delegate)
    builder.add_conditional_edges("delegate", _to_approve)
    builder.add_conditional_edges("approve", _to_delegate)
    yield Agent(
        description="Takes a request for a Python function, has it written and reviewed, and asks for approval.",
        skills=[Skill("manage_request", "Manage a request", "Turns a request into a reviewed, approved function.")],
        graph=builder,
    )
