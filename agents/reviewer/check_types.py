"""What every check is given and what it gives back."""

import ast
import warnings
from dataclasses import dataclass
from functools import cached_property

from threadesk.adapters.sandbox.pool import Sandbox
from threadesk.agents.review import Finding, Submission, Trial
from threadesk.config.catalogue import say

LONGEST = 200_000  # characters of code, tests and examples together


@dataclass(frozen=True)
class Report:
    """One check's result. Only execution gives the fields after `advice`."""

    problems: tuple[str, ...] = ()
    findings: tuple[Finding, ...] = ()  # problems that name their source
    risks: tuple[Finding, ...] = ()
    advice: tuple[Finding, ...] = ()
    evidence: tuple[str, ...] = ()  # lines for the verdict: each example as it was read, and the lines that did not run
    trials: tuple[Trial, ...] = ()
    missing: tuple[str, ...] = ()
    uncalled: tuple[str, ...] = ()
    basis: str = ""  # what a pass rests on; without it there is no pass
    untested: bool = False
    unreadable: tuple[str, ...] = ()


@dataclass(frozen=True)
class CheckInput:
    """The submission under review, parsed once for all the checks."""

    submission: Submission
    sandbox: Sandbox

    @cached_property
    def size(self) -> int:
        """The characters of the code, the tests and the examples together."""
        submission = self.submission
        return sum(map(len, (submission.code, submission.test_file, submission.tests, *submission.examples)))

    @cached_property
    def parsed(self) -> ast.Module | str:
        """The code's tree, or why there is none."""
        if self.size > LONGEST:
            return self.say("too_long", limit=LONGEST)
        return self.parse(self.submission.code)

    @property
    def tree(self) -> ast.Module:
        """The code's tree. It is empty when the code does not parse, so that only the syntax check speaks."""
        return self.parsed if isinstance(self.parsed, ast.Module) else ast.Module([], [])

    def parse(self, source: str) -> ast.Module | str:
        try:
            with warnings.catch_warnings(action="ignore"):
                compile(source, "<code>", "exec", dont_inherit=True)  # finds more than parsing does; runs nothing
                return ast.parse(source)
        except SyntaxError as error:
            return self.say("syntax", line=error.lineno or 1, error=error.msg)
        except (ValueError, RecursionError, MemoryError) as error:
            return self.say("syntax", line=1, error=error)

    def say(self, entry: str, **values: object) -> str:
        """An entry of the reviewer's messages, in the submission's language."""
        return say(f"reviewer.{entry}", self.submission.language, **values)
