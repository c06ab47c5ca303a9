"""What the manager and the worker exchange, each as one data part beside the text."""

from difflib import unified_diff
from hashlib import sha256

from pydantic import BaseModel

from threadesk.agents.review import Verdict
from threadesk.agents.summary import Summary
from threadesk.config.catalogue import Language

SKILL = "implement_function"


class Draft(BaseModel, frozen=True):
    """The code so far, with all that a later change builds on."""

    code: str
    examples: tuple[str, ...] = ()  # the person's, each as typed
    test_file: str = ""  # the person's tests, when they came as a module of their own
    tests: str = ""  # the worker's own
    recipe: str = ""  # its label, if the code began as one
    pasted: str = ""  # the person's code before any edit, if it began as theirs
    wanted: str = ""  # what the person asked for in words, changes included
    by_model: bool = False  # a model wrote or changed the code
    disputed: tuple[str, ...] = ()  # model-written tests that the code has already been reworked for
    dropped: tuple[str, ...] = ()  # what the reviewer said of model-written tests that were then set aside
    edits: tuple[str, ...] = ()  # what the worker did to the code, worded for the person
    renames: dict[str, str] = {}  # earlier function names, which examples may still use
    pending: tuple[str, ...] = ()  # the person's later messages, oldest first, whose runs ended before taking them in
    verdict: Verdict | None = None  # the last one
    judged: str = ""  # digest of the code that the verdict is about

    def with_verdict(self, verdict: Verdict) -> "Draft":
        return self.model_copy(update={"verdict": verdict, "judged": self._digest()})

    @property
    def passed(self) -> bool:
        """Whether the last verdict passed this very code."""
        return self.verdict is not None and self.verdict.passed and self.judged == self._digest()

    @property
    def diff(self) -> str:
        """What became of the person's code. Empty if it is unchanged, or was never theirs."""
        if not self.pasted or self.pasted == self.code:
            return ""
        return "\n".join(
            unified_diff(self.pasted.split("\n"), self.code.split("\n"), "pasted", "reviewed", lineterm="")
        )

    def _digest(self) -> str:
        return sha256(self.code.encode()).hexdigest()


class Order(BaseModel, frozen=True):
    """What the manager sends with the person's words. Every field is optional, so text alone is an order too."""

    earlier: Draft | None = None  # what the words may refer to
    is_change: bool = False  # the words are a comment on `earlier`, which was up for approval
    asked: tuple[str, ...] = ()  # the manager's questions, kept apart so that no example in one counts as the person's
    fallback_told: bool = False  # the thread already knows that no model is connected
    reviews: int = 0  # so far, so that round numbers go on counting
    language: Language | None = None  # of the conversation, which a comment of bare code does not show


class WorkResult(BaseModel, frozen=True):
    """What the worker answers to an order."""

    draft: Draft | None = None  # also when the worker gave up, for a follow-up to build on
    summary: Summary = Summary()  # of this order alone
    remark: str = ""  # what became of a change, worded for the person
    reply: str = ""  # words that end the task in place of code, such as the answer to a complaint
