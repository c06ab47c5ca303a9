"""How a skill with steps of its own plugs into the manager, and the state that the two share."""

from collections.abc import AsyncIterator, Sized
from dataclasses import dataclass, field
from typing import Protocol

from threadesk.adapters.a2a.reading import last_words
from threadesk.adapters.a2a.types import Task
from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.host import Assignment, Corrections, Failure, State
from threadesk.config.catalogue import Language, say

IS_REPLY = "is_reply"  # true in the data of a task that ended with words alone, and did no work


class ManagerState(State, total=False):
    """What the manager knows of a task. The keys are stored in checkpoints, so they must not be renamed."""

    language: Language
    words: str  # the person's, for the delegate
    skill: str
    asked: list[str]  # the model's questions to the person
    orders: int  # how many have been delivered
    summary: Json
    draft: Json | None  # the workflow's work so far, which only the workflow reads
    remark: str  # from the workflow, on what became of a change
    answer: str  # of a delegate whose skill has no workflow
    files: list[Json]  # of that answer
    may_be_talk: bool  # the words follow earlier work, and nothing shows that they ask for more


class ParsedRequest(Protocol):
    """A person's message as the workflow reads it, with what the manager needs to route it."""

    @property
    def skill(self) -> str:
        """The workflow's skill, which gets the request unless another fits better."""

    @property
    def prose(self) -> str: ...

    @property
    def code(self) -> str: ...

    @property
    def examples(self) -> tuple[str, ...]: ...

    @property
    def doubts(self) -> Sized:
        """What may be examples, once the person has said how they are meant."""

    @property
    def test_file(self) -> str: ...

    @property
    def foreign(self) -> str:
        """What was pasted, when the workflow cannot work on it."""

    @property
    def topic(self) -> list[str]:
        """The words of the prose that say what is wanted."""

    @property
    def asks_for_skill(self) -> bool:
        """Whether it plainly asks for the workflow's skill, whatever other skill it names."""

    @property
    def mentions_skill(self) -> bool:
        """Whether it mentions what the workflow makes, so that one more word is enough to start."""


def brings_material(request: ParsedRequest) -> bool:
    """Whether the message holds more than prose."""
    return bool(request.code or request.examples or request.doubts or request.test_file or request.foreign)


@dataclass(frozen=True)
class Proposal:
    """Finished work, as it is put to the person for approval."""

    preface: list[str]  # paragraphs above the work
    body: str
    if_approved: str  # the text of the result
    if_rejected: str  # what the person is told on rejecting it
    afterword: str = ""  # below the work
    corrections: Corrections | None = None
    files: list[Json] = field(default_factory=list)  # of the result
    data: Json = field(default_factory=dict)  # goes into the task's outcome, whatever the decision
    approved_data: Json = field(default_factory=dict)


class Steps(Protocol):
    """The steps between the choice of a skill and the person's approval."""

    async def order(self, state: ManagerState, job: Assignment) -> Json:
        """Has the work done, and returns the update of the state. An `outcome` in it ends the task."""

    def propose(self, state: ManagerState) -> Proposal:
        """Words the finished work for approval."""

    def revise(self, state: ManagerState, comment: str) -> str:
        """The words of the next order, after the person has asked for changes."""


class Workflow(Steps, Protocol):
    """The steps of the manager's default skill. It also reads each message before that is routed."""

    skill: str

    def read(self, text: str) -> ParsedRequest: ...

    def abilities(self, job: Assignment, language: Language) -> str:
        """What a person can ask of this skill, as the answer to "what can you do?"."""

    async def earlier_work(self, newest_first: AsyncIterator[Task]) -> Json | None:
        """The conversation's latest work, which a follow-up may build on. It is kept as `draft`."""


def end_task(state: str, text: str, data: Json | None = None) -> Json:
    """The update that ends the manager's task."""
    return {"outcome": {"state": state, "text": text, "data": data or {}}}


def reply(text: str, data: Json | None = None) -> Json:
    """The update that ends the manager's task with words alone."""
    return end_task("completed", text, {**(data or {}), IS_REPLY: True})


def reason_for(task: Task, language: Language) -> str:
    """Why a delegate's task gave no result, for the person."""
    return last_words(task) or say("manager.no_result", language)


def require_answer(task: Task, language: Language) -> None:
    """Fails the manager's task unless the delegate completed or rejected its own."""
    if task.state not in ("completed", "rejected"):
        raise Failure(reason_for(task, language))
