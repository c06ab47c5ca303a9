"""Tries generated calls and notes crashes, hangs and odd results."""

import asyncio
import itertools
import marshal
import opcode
import sys
import time
import types
from collections.abc import Callable
from typing import Any

STEPS_IN_ALL = 2_000  # loop turns and calls, after which no further input is tried
STEPS_PER_CALL = 200_000  # the same, after which one call counts as hanging


class Endless(BaseException):
    """Stops a call that hangs. Not an Exception, so that an ordinary `except` does not keep the loop going."""


def is_deliberate(error: BaseException) -> bool:
    """Whether the input was refused: by a `raise` or `assert`, or by the ValueError that Python has for that."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    raised = trace is not None and trace.tb_frame.f_code.co_code[trace.tb_lasti] == opcode.opmap["RAISE_VARARGS"]
    return raised or isinstance(error, ValueError | OSError | EOFError | SystemExit)


def probe(
    calls: list[tuple[str, list[str]]],
    names: dict[str, Any],
    note: Callable[[dict[str, Any]], object],
    describe: Callable[[BaseException], dict[str, Any]],
    trace: bool,
) -> None:
    """Tries each call, which comes with the types that its result may have. Steps are counted, as time varies."""
    steps = 0
    limit = sys.maxsize

    def count(code: types.CodeType, *_: int) -> object:
        nonlocal steps
        if code.co_filename != "<code>":
            return sys.monitoring.DISABLE
        steps += 1
        if steps > limit:
            raise Endless
        return None

    events = sys.monitoring.events
    sys.monitoring.use_tool_id(4, "prober")
    for event in (events.JUMP, events.PY_START):
        sys.monitoring.register_callback(4, event, count)
    sys.monitoring.set_events(4, events.JUMP | events.PY_START)
    vars(time)["sleep"] = lambda seconds: None
    for index, (call, kinds) in enumerate(calls):
        if steps > STEPS_IN_ALL:
            break
        limit = steps + STEPS_PER_CALL
        if trace:
            note({"at": "probes", "trying": index})
        try:
            value = eval(call, names)
            if isinstance(value, types.CoroutineType):
                value = asyncio.run(value)
            if kinds and not any(base.__name__ in kinds for base in type(value).__mro__):
                note({"at": "probes", "probe": index, "failure": {"actual": repr(value)[:400]}})
        except Endless:
            note({"at": "probes", "probe": index})
        except (Exception, SystemExit) as error:
            if not is_deliberate(error):
                note({"at": "probes", "probe": index, "failure": describe(error)})
    sys.monitoring.set_events(4, 0)


TRIAL_FILE = "<trial>"
TRIAL_TOOL = 4  # of sys.monitoring
TRIAL_STEPS = 500  # loop turns and calls, after which a call is put off as a long one
TRIAL_STEPS_OF_EXAMPLE = 5_000  # the same for a specified call; made-up ones may take twice what it took
TRIAL_STEPS_TO_HANG = 200_000
TRIAL_ROUNDS = 8  # no further call starts after the steps of so many long ones
TRIAL_DEPTH = 150  # endless recursion through a built-in would abort the sandbox
TRIAL_ITEMS = 30  # taken from an iterator


class Prober:
    """Runs calls against its own copy of the code. It counts steps and not time, so that every run goes alike."""

    def __init__(self, source: str, reload: bool) -> None:
        self.steps = 0
        self._limit = sys.maxsize
        self._branches: dict[tuple[int, int, int], int] = {}
        self._code = compile(source, TRIAL_FILE, "exec", dont_inherit=True)
        self._reload = reload
        self._compiled: dict[str, types.CodeType] = {}
        self._names = self._load()

    def watch(self, branches: bool) -> None:
        monitoring = sys.monitoring
        events = monitoring.events
        monitoring.register_callback(TRIAL_TOOL, events.JUMP, self._step)
        monitoring.register_callback(TRIAL_TOOL, events.PY_START, self._step)
        monitoring.register_callback(TRIAL_TOOL, events.BRANCH, self._branch)
        monitoring.set_events(TRIAL_TOOL, events.JUMP | events.PY_START | (events.BRANCH if branches else 0))

    def attempt(self, function: str, values: tuple[Any, ...], kinds: list[str], steps: int) -> dict[str, Any]:
        """What a call did, as the fields of an `Outcome`. It is empty if the code under review is not the cause."""
        if function not in self._compiled:
            self._compiled[function] = compile(function, "<call>", "eval")
        try:
            if self._reload:
                self._limit = self.steps + TRIAL_STEPS_TO_HANG
                self._names = self._load()
            self._limit = self.steps + steps
            self._branches = {}
            outcome = self._returned(eval(self._compiled[function], self._names)(*values), kinds)
        except Endless:
            return {"hangs": True}
        except (Exception, SystemExit) as error:
            outcome = self._raised(error)
        finally:
            self._limit = sys.maxsize
        if outcome:
            outcome["branches"] = {str(hash(branch)): count for branch, count in self._branches.items()}
        return outcome

    def _load(self) -> dict[str, Any]:
        module = types.ModuleType("trial")
        sys.modules["trial"] = module  # a dataclass looks for its module there
        exec(self._code, vars(module))
        return vars(module)

    def _returned(self, value: Any, kinds: list[str]) -> dict[str, Any]:
        if isinstance(value, types.CoroutineType):
            value = asyncio.run(value)
        outcome: dict[str, Any] = {}
        if kinds and not any(base.__name__ in kinds for base in type(value).__mro__):
            outcome["wrong_type"] = True
        elif hasattr(value, "__next__"):
            value = list(itertools.islice(value, TRIAL_ITEMS))  # so many are too long to be shown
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
    """Tries the calls of a request, and notes what they did: all at the end, or one by one when it is traced."""
    tried: list[dict[str, Any]] = []

    def attempt(index: int, steps: int) -> dict[str, Any]:
        if request["trace"]:
            note({"at": "probes", "tried": tried, "trying": index})
            tried.clear()
        function, values, kinds, _, _ = calls[index]
        return prober.attempt(function, marshal.loads(marshal.dumps(values, 2)), kinds, steps)

    calls = marshal.loads(bytes.fromhex(request["calls"]))
    vars(time)["sleep"] = lambda seconds: None
    vars(asyncio)["sleep"] = skip_sleep
    try:
        prober = Prober(request["code"], request["reload"])
    except (Exception, SystemExit):  # it can be loaded only once
        note({"at": "probes", "tried": []})
        return
    usual_depth = sys.getrecursionlimit()
    sys.setrecursionlimit(TRIAL_DEPTH)
    sys.monitoring.use_tool_id(TRIAL_TOOL, "prober")
    prober.watch(branches=True)
    allowed = TRIAL_STEPS
    long_calls = []
    for index, (*_, specified, unusual) in enumerate(calls):
        before = prober.steps
        if before > TRIAL_ROUNDS * allowed:
            break
        outcome = attempt(index, TRIAL_STEPS_OF_EXAMPLE if specified else allowed)
        if specified:
            allowed = max(allowed, min(2 * (prober.steps - before), TRIAL_STEPS_OF_EXAMPLE))
        if outcome.get("hangs") or outcome.get("raised") == "RecursionError":
            if not (specified or unusual):
                long_calls.append(index)
        elif outcome:
            tried.append(outcome | {"index": index})
    sys.setrecursionlimit(usual_depth)
    if long_calls:  # the smallest gets the time to show whether it ends
        index = min(long_calls, key=lambda index: len(repr(calls[index][1])))
        prober.watch(branches=False)
        outcome = attempt(index, TRIAL_STEPS_TO_HANG)
        tried.append(outcome | {"index": index})
    sys.monitoring.set_events(TRIAL_TOOL, 0)
    note({"at": "probes", "tried": tried})


async def skip_sleep(delay: float, result: Any = None) -> Any:
    """Stands in for `asyncio.sleep`. It still lets other tasks run."""
    await types.coroutine(lambda: (yield))()
    return result
