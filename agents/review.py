"""What the worker and the reviewer exchange, each as one data part beside the text."""

from typing import Literal

from pydantic import BaseModel

from threadesk.config.catalogue import Language

SKILL = "review_code"

# example: the person's. test: Submission.tests. doctest: a doctest or test inside the code. probe: a generated input.
# gap: no fault of the code, but something that the review lacks, such as an example.
type Source = Literal["example", "test", "doctest", "probe", "code", "gap"]


class Submission(BaseModel, frozen=True):
    """The code to review, and what can be run against it."""

    code: str  # may hold its own test_* functions and doctests
    examples: tuple[str, ...] = ()  # the person's, each as typed
    test_file: str = ""  # the person's tests, when they came as a module of their own
    tests: str = ""  # the worker's own tests: test_* functions that run beside the code
    language: Language = "en"


class Finding(BaseModel, frozen=True):
    """One thing that a check found."""

    check: str  # the name of one of the reviewer's checks
    text: str
    source: Source = "code"


class Trial(BaseModel, frozen=True):
    """A call that nobody specified, and what it did. The person judges whether that is right."""

    call: str  # as Python source
    value: str = ""  # the repr of what it returned
    raised: str = ""  # or else the name of its exception


class Verdict(BaseModel, frozen=True):
    """The outcome of a review."""

    passed: bool
    text: str  # plain text, shown to the person unedited
    findings: tuple[Finding, ...] = ()
    advice: tuple[Finding, ...] = ()  # worth a look, but no reason to reject; also in `text`
    risks: tuple[Finding, ...] = ()  # such as SQL built from a string; they stand out on the card, and are in `text`
    trials: tuple[Trial, ...] = ()  # of a pass; at most five
    missing: tuple[str, ...] = ()  # what the sandbox lacks, so that the code could not be checked
    uncalled: tuple[str, ...] = ()  # public functions and methods that nothing called: the person can give examples
    untested: bool = False  # there was nothing to execute: the person can give an example
    unreadable: tuple[str, ...] = ()  # examples that could not be read, as typed

    @property
    def faults(self) -> tuple[Finding, ...]:
        """The findings that blame the code or its tests."""
        return tuple(finding for finding in self.findings if finding.source != "gap")

    @property
    def outcome(self) -> Literal["passed", "rejected", "unchecked"]:
        """Which of the three verdicts this is. Code with no fault is unchecked while the review lacks something."""
        if self.passed:
            return "passed"
        lacks_something = self.findings or self.missing or self.uncalled or self.untested or self.unreadable
        if lacks_something and not self.faults:
            return "unchecked"
        return "rejected"
