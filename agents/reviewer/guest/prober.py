"""Tries made-up calls against the code and its mutants, and notes what each did."""

import asyncio
import builtins
import itertools
import marshal
import opcode
import operator
import sys
import time
import types
from collections.abc import Callable, Generator
from typing import Any

TRIAL_FILE = "<trial>"
TRIAL_TOOL = 4  # of sys.monitoring
TRIAL_STEPS = 500  # loop turns and calls, after which a call is put off as a long one
TRIAL_STEPS_OF_EXAMPLE = 5_000  # the same for a specified call; made-up ones may take twice what it took
TRIAL_STEPS_TO_HANG = 200_000
TRIAL_ROUNDS = 8  # no further call starts after the steps of so many long ones
TRIAL_STEPS_OF_MUTANTS = 6_000  # for all of them
TRIAL_STEPS_OF_START = 4  # what starting a call counts for in that sum
TRIAL_DEPTH = 150  # endless recursion through a built-in would abort the sandbox
TRIAL_ITEMS = 30  # taken from an iterator; so many are too long to be shown


class Endless(BaseException):
    """Stops a call that hangs. Not an Exception, so that an ordinary `except` does not keep the loop going."""


def is_deliberate(error: BaseException) -> bool:
    """Whether the input was refused: by a `raise` or `assert`, or by the ValueError that Python has for that."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    raised = trace is not None and trace.tb_frame.f_code.co_code[trace.tb_lasti] == opcode.opmap["RAISE_VARARGS"]
    return raised or isinstance(error, ValueError | OSError | EOFError | SystemExit)


class TrialCall:
    """One call of a request, and what it did."""

    def __init__(self, index: int, row: tuple[str, bytes, list[str], bool, bool]) -> None:
        self.index = index
        self.function, self.values, self.kinds, self.specified, self.unusual = row
        self.outcome: dict[str, Any] = {}
        self.steps = 0

    @property
    def is_long(self) -> bool:
        return "hangs" in self.outcome or self.outcome.get("raised") == "RecursionError"


class Prober:
    """Runs calls against its own copy of the code. It counts steps and not time, so that every run goes alike."""

    def __init__(self, reload: bool) -> None:
        self.steps = 0
        self._limit = sys.maxsize
        self._branches: dict[tuple[int, int, int], int] = {}
        self._reload = reload
        self._compiled: dict[str, types.CodeType] = {}

    def load(self, source: str, names: dict[str, Any]) -> None:
        """Takes the code that later calls run against, and the names that it is given."""
        self._code = compile(source, TRIAL_FILE, "exec", dont_inherit=True)
        self._given = names
        self._start_afresh()

    def watch(self, branches: bool) -> None:
        monitoring = sys.monitoring
        events = monitoring.events
        monitoring.register_callback(TRIAL_TOOL, events.JUMP, self._step)
        monitoring.register_callback(TRIAL_TOOL, events.PY_START, self._step)
        monitoring.register_callback(TRIAL_TOOL, events.BRANCH, self._branch)
        monitoring.set_events(TRIAL_TOOL, events.JUMP | events.PY_START | (events.BRANCH if branches else 0))

    def attempt(self, call: TrialCall, steps: int) -> dict[str, Any]:
        """What a call did, as the fields of an `Outcome`. It is empty if the code under review is not the cause."""
        if call.function not in self._compiled:
            self._compiled[call.function] = compile(call.function, "<call>", "eval")
        try:
            if self._reload:
                self._limit = self.steps + TRIAL_STEPS_TO_HANG
                self._start_afresh()
            self._limit = self.steps + steps
            self._branches = {}
            function = eval(self._compiled[call.function], self._names)
            outcome = self._returned(function(*marshal.loads(call.values)), call.kinds)
        except Endless:
            return {"hangs": True}
        except (Exception, SystemExit) as error:
            outcome = self._raised(error)
        finally:
            self._limit = sys.maxsize
        if outcome and self._branches:
            outcome["branches"] = {hash(branch): count for branch, count in self._branches.items()}
        return outcome

    def _start_afresh(self) -> None:
        module = types.ModuleType("trial")
        sys.modules["trial"] = module  # a dataclass looks for its module there
        self._names = vars(module)
        self._names.update(self._given)
        exec(self._code, self._names)

    def _returned(self, value: Any, kinds: list[str]) -> dict[str, Any]:
        if isinstance(value, types.CoroutineType):
            value = asyncio.run(value)
        outcome: dict[str, Any] = {}
        if kinds and not any(base.__name__ in kinds for base in type(value).__mro__):
            outcome["wrong_type"] = True
        elif hasattr(value, "__next__"):
            value = list(itertools.islice(value, TRIAL_ITEMS))
            outcome["lazy"] = True
        outcome["value"] = repr(value)[:200]
        return outcome

    def _raised(self, error: BaseException) -> dict[str, Any]:
        line = 0
        trace = error.__traceback__
        while trace:
            if trace.tb_frame.f_code.co_filename == TRIAL_FILE:
                line = trace.tb_lineno
            trace = trace.tb_next
        if not line or isinstance(error, ImportError | MemoryError | OSError | EOFError) or "ssize_t" in str(error):
            return {}
        name = type(error).__name__
        return {"raised": name, "message": str(error)[:200], "line": line, "deliberate": is_deliberate(error)}

    def _step(self, code: types.CodeType, *_: int) -> object:
        if code.co_filename != TRIAL_FILE:
            return sys.monitoring.DISABLE
        self.steps += 1
        if self.steps > self._limit:
            raise Endless
        return None

    def _branch(self, code: types.CodeType, origin: int, target: int) -> object:
        if code.co_filename != TRIAL_FILE:
            return sys.monitoring.DISABLE
        branch = (code.co_firstlineno, origin, target)
        self._branches[branch] = self._branches.get(branch, 0) + 1
        return None


def try_calls(request: dict[str, Any], note: Callable[[dict[str, Any]], object]) -> None:
    """Tries the calls of a request, and notes what they did: all at once, or one by one when it is traced."""
    calls = [TrialCall(index, row) for index, row in enumerate(marshal.loads(bytes.fromhex(request["calls"])))]
    prober = Prober(request["reload"])
    tried: list[dict[str, Any]] = []

    def attempt(call: TrialCall, steps: int) -> None:
        if request["trace"]:
            note({"at": "probes", "tried": tried, "trying": call.index})
            tried.clear()
        before = prober.steps
        call.outcome = prober.attempt(call, steps)
        call.steps = prober.steps - before
        if not call.is_long or steps == TRIAL_STEPS_TO_HANG:
            tried.append(call.outcome | {"index": call.index})

    vars(time)["sleep"] = lambda seconds: None
    vars(asyncio)["sleep"] = skip_sleep
    try:
        prober.load(request["code"], {})
    except (Exception, SystemExit):  # it can be loaded only once
        return
    usual_depth = sys.getrecursionlimit()
    sys.setrecursionlimit(TRIAL_DEPTH)
    sys.monitoring.use_tool_id(TRIAL_TOOL, "prober")
    prober.watch(branches=True)
    allowed = TRIAL_STEPS
    for call in calls:
        if prober.steps > TRIAL_ROUNDS * allowed:
            break
        attempt(call, TRIAL_STEPS_OF_EXAMPLE if call.specified else allowed)
        if call.specified:
            allowed = max(allowed, min(2 * call.steps, TRIAL_STEPS_OF_EXAMPLE))

    prober.watch(branches=False)
    long_calls = [call for call in calls if call.is_long and not (call.specified or call.unusual)]
    if long_calls:  # the smallest gets the time to show whether it ends
        sys.setrecursionlimit(usual_depth)
        attempt(min(long_calls, key=lambda call: len(call.values)), TRIAL_STEPS_TO_HANG)
        sys.setrecursionlimit(TRIAL_DEPTH)
    note({"at": "probes", "tried": tried})  # before the mutants, one of which may stop the sandbox
    if request["mutants"]["slots"] and not request["trace"]:
        note({"at": "probes", "tried": [], "kills": try_mutants(request["mutants"], prober, calls)})
    sys.monitoring.set_events(TRIAL_TOOL, 0)
    sys.setrecursionlimit(usual_depth)


def try_mutants(mutants: dict[str, Any], prober: Prober, calls: list[TrialCall]) -> dict[int, list[int]]:
    """For each usual made-up call, the mutants that it tells from the code and that no specified call does."""
    known = vars(operator) | vars(builtins) | {"always": lambda left, right: True}
    choices = [[known.get(choice, choice) for choice in slot] for slot in mutants["slots"]]
    slots = [slot[0] for slot in choices]
    try:
        prober.load(mutants["source"], {mutants["name"]: slots})
    except (Exception, SystemExit):
        return {}

    def kills(call: TrialCall, place: int, choice: object) -> bool:
        slots[place] = choice
        prober.steps += TRIAL_STEPS_OF_START
        outcome = prober.attempt(call, 2 * call.steps + 20)
        slots[place] = choices[place][0]
        return outcome.get("value") != call.outcome.get("value")

    last_step = prober.steps + TRIAL_STEPS_OF_MUTANTS
    returned = [call for call in calls if "value" in call.outcome]
    specified = sorted((call for call in returned if call.specified), key=lambda call: call.steps)
    survivors = [
        (place, choice)
        for place, slot in enumerate(choices)
        for choice in slot[1:]
        if prober.steps < last_step and not any(kills(call, place, choice) for call in specified)
    ]
    found = {}
    for call in sorted(returned, key=lambda call: call.steps):
        if not (call.specified or call.unusual) and prober.steps < last_step:
            found[call.index] = [number for number, mutant in enumerate(survivors) if kills(call, *mutant)]
    return found


@types.coroutine
def skip_turn() -> Generator[None, None, None]:
    yield


async def skip_sleep(delay: float, result: Any = None) -> Any:
    """Stands in for `asyncio.sleep`. It still lets other tasks run."""
    await skip_turn()
    return result
