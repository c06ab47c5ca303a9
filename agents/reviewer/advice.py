"""Signs of a bug that no example shows: what generated calls did, and what the code never uses."""

import ast
from collections.abc import Iterator

from threadesk.agents.code.conventions import Function, functions, is_test
from threadesk.agents.review import Finding
from threadesk.agents.reviewer.check_types import CheckInput, Report
from threadesk.agents.reviewer.notes import Fault, Note, quote
from threadesk.agents.reviewer.probes import Probe

MOST_ADVICE = 3  # of each kind


def probed(given: CheckInput, probes: list[Probe], notes: list[Note]) -> tuple[list[Finding], list[Finding]]:
    """The defects and the advice, each with the shortest call that shows it."""
    tried = dict(enumerate(probes))
    found = [(tried[note.probe], note.failure) for note in notes if note.probe is not None and note.probe in tried]
    defects: dict[object, Finding] = {}
    advice: dict[object, Finding] = {}
    for probe, fault in sorted(found, key=lambda pair: len(pair[0].call)):
        text = _describe_probe(given, probe, fault)
        if not text:
            continue
        kind = fault.raised.partition(":")[0] if fault else "hang"
        # No input, however wrong, excuses a name that does not exist.
        group = defects if kind in ("NameError", "UnboundLocalError") else advice
        group.setdefault((probe.function, kind), Finding(check="execution", text=text, source="probe"))
    return list(defects.values())[:MOST_ADVICE], list(advice.values())[:MOST_ADVICE]


def _describe_probe(given: CheckInput, probe: Probe, fault: Fault | None) -> str:
    """What a generated call did wrong. Empty when the code under review is not the cause."""
    if not fault:
        return given.say("probe_hangs", call=probe.call)
    if not fault.raised:
        return given.say("probe_type", call=probe.call, actual=quote(fault.actual), hint=quote(probe.hint))
    if fault.limit or not fault.line:
        return ""
    error = given.say("at_line", error=quote(fault.raised), line=fault.line)
    return given.say("probe_raised", call=probe.call, error=error)


async def unused(given: CheckInput) -> Report:
    """The check that advises of parameters and variables that a function never reads."""
    texts = [text for node in functions(given.tree) if not is_test(node) for text in _unused(given, node)]
    return Report(advice=tuple(Finding(check="unused", text=text) for text in texts[:MOST_ADVICE]))


def _unused(given: CheckInput, function: Function) -> Iterator[str]:
    nodes = list(ast.walk(function))
    read = {node.id for node in nodes if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Store)}
    read |= {name for node in nodes if isinstance(node, ast.Global | ast.Nonlocal) for name in node.names}
    if read & {"locals", "vars", "eval", "exec"} or function.decorator_list:  # a decorator may dictate the signature
        return
    for argument in function.args.posonlyargs + function.args.args + function.args.kwonlyargs:
        if argument.arg not in read and not argument.arg.startswith("_"):
            yield given.say("unused_parameter", function=function.name, name=argument.arg)
    read |= {
        name.id
        for node in nodes
        if isinstance(node, ast.ClassDef)
        for name in ast.walk(node)
        if isinstance(name, ast.Name)
    }
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name)]) if name not in read and not name.startswith("_"):
                read.add(name)
                yield given.say("unused_value", function=function.name, name=name)
