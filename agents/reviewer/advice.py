"""Signs of a bug that no example shows: what generated calls did, and what the code never uses."""

import ast
from collections.abc import Iterator

from threadesk.agents.conventions import Function, functions, is_test
from threadesk.agents.review import Finding
from threadesk.agents.reviewer.draft import Draft, Report
from threadesk.agents.reviewer.inputs import Probe
from threadesk.agents.reviewer.notes import Note, quote

MOST_ADVICE = 3  # of each kind


def probed(draft: Draft, probes: list[Probe], notes: list[Note]) -> tuple[list[Finding], list[Finding]]:
    """The defects and the advice, each with the shortest call that shows it."""
    tried = dict(enumerate(probes))
    found = [(tried[note.probe], note.failure) for note in notes if note.probe is not None and note.probe in tried]
    defects: dict[object, Finding] = {}
    advice: dict[object, Finding] = {}
    for probe, fault in sorted(found, key=lambda pair: len(pair[0].call)):
        kind = fault.raised.partition(":")[0] if fault else "hang"
        if not fault:
            text = draft.say("probe_hangs", call=probe.call)
        elif not fault.raised:
            text = draft.say("probe_type", call=probe.call, actual=quote(fault.actual), hint=quote(probe.hint))
        elif fault.limit or not fault.line:
            continue
        else:
            error = draft.say("at_line", error=quote(fault.raised), line=fault.line)
            text = draft.say("probe_raised", call=probe.call, error=error)
        # No input, however wrong, excuses a name that does not exist.
        group = defects if kind in ("NameError", "UnboundLocalError") else advice
        group.setdefault((probe.function, kind), Finding(check="execution", text=text, source="probe"))
    return list(defects.values())[:MOST_ADVICE], list(advice.values())[:MOST_ADVICE]


async def unused(draft: Draft) -> Report:
    texts = [text for node in functions(draft.tree) if not is_test(node) for text in _unused(draft, node)]
    return Report(advice=tuple(Finding(check="unused", text=text) for text in texts[:MOST_ADVICE]))


def _unused(draft: Draft, function: Function) -> Iterator[str]:
    nodes = list(ast.walk(function))
    read = {node.id for node in nodes if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Store)}
    read |= {name for node in nodes if isinstance(node, ast.Global | ast.Nonlocal) for name in node.names}
    if read & {"locals", "vars", "eval", "exec"} or function.decorator_list:  # a decorator may dictate the signature
        return
    for argument in function.args.posonlyargs + function.args.args + function.args.kwonlyargs:
        if argument.arg not in read and not argument.arg.startswith("_"):
            yield draft.say("unused_parameter", function=function.name, name=argument.arg)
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
                yield draft.say("unused_value", function=function.name, name=name)
