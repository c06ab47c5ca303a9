"""Words a passed draft for its approval card, and packs it as files for the result."""

import re
import sys

from threadesk.adapters.a2a.reading import fenced
from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.code.work import Draft
from threadesk.agents.host import Corrections, Observation
from threadesk.agents.manager.workflow import Proposal
from threadesk.agents.review import Finding, Trial
from threadesk.config.catalogue import Language, say

_LONGEST_VALUE = 200  # characters shown of what a call returned
_NO_MARKUP = re.compile(r"-?[0-9]+(?:\.[0-9]+)?|[A-Za-z][A-Za-z0-9]*")
_DEFINITION = re.compile(r"^(?:async +)?(?:def|class) +([^\W_]\w*)", re.MULTILINE)
_FROM_IMPORT = re.compile(r"^from (\w+) import[ (\n]+(\w+)", re.MULTILINE)
_OWN_ERROR = re.compile(r"^class +(\w+)\([\w.]*(?:Error|Exception)\)", re.MULTILINE)
_ERROR_ENDINGS = ("Error", "Exception", "Warning", "StopIteration", "SystemExit", "InvalidOperation")
_LONGEST_MODULE_NAME = 50


def propose(draft: Draft, remark: str, data: Json, language: Language) -> Proposal:
    """The card has the risks first, then the code with where it came from, and last what the tried calls gave."""
    risks = draft.verdict.risks if draft.verdict else ()
    trials = draft.verdict.trials if draft.verdict else ()
    diff = draft.diff
    body = [fenced(draft.code, "python")]
    if draft.test_file:
        body += [say("manager.test_file", language), fenced(draft.test_file, "python")]
    files = _files(draft)
    names = ", ".join(f"`{file['name']}`" for file in files)
    return Proposal(
        preface=[_risks(risks, language), remark, _about(draft, diff, language)],
        body="\n\n".join(body),
        afterword=_trials(trials, language),
        corrections=_corrections(trials, draft.code, language),
        if_approved=say("manager.approved", language, names=names),
        if_rejected=say("manager.rejected", language),
        files=files,
        data=data,
        approved_data={"code": draft.code, "diff": diff},
    )


def _risks(risks: tuple[Finding, ...], language: Language) -> str:
    """A risk may quote the code, so they stand in a block."""
    if not risks:
        return ""
    return say("manager.risks", language, risks=fenced("\n".join(risk.text for risk in risks)))


def _about(draft: Draft, diff: str, language: Language) -> str:
    """Where the code came from, and what was done to it and to its tests."""
    parts = [_origin(draft, language)]
    if draft.dropped:
        parts.append(say("manager.dropped", language, failures=fenced("\n".join(draft.dropped))))
    if diff:
        parts += [fenced(diff, "diff"), say("manager.whole", language)]
    return "\n\n".join(parts)


def _origin(draft: Draft, language: Language) -> str:
    if draft.recipe:
        source = say("manager.recipe", language, label=draft.recipe)
    elif draft.by_model and not draft.pasted:
        return say("manager.by_model", language)
    else:
        source = say("manager.pasted", language)
    if draft.edits:
        return say("manager.edited", language, source=source, edits="; ".join(draft.edits))
    return say("manager.as_is", language, source=source)


def _trials(trials: tuple[Trial, ...], language: Language) -> str:
    """The tried calls as a list, or as one block if any of them could end a code span."""
    if not trials:
        return ""
    if all(_fits_a_span(trial.call) and _fits_a_span(_result(trial)) for trial in trials):
        lines = [f"- `{trial.call}` {_outcome(trial, _as_text(_result(trial)), language)}" for trial in trials]
        shown = "\n".join(lines)
    else:
        shown = fenced("\n".join(f"{trial.call} {_outcome(trial, _result(trial), language)}" for trial in trials))
    return say("manager.trials", language, trials=shown)


def _result(trial: Trial) -> str:
    result = trial.raised or trial.value
    return result if len(result) <= _LONGEST_VALUE else f"{result[:_LONGEST_VALUE]}…"


def _outcome(trial: Trial, result: str, language: Language) -> str:
    return say("manager.trial_raised" if trial.raised else "manager.trial_gave", language, result=result)


def _fits_a_span(text: str) -> bool:
    return bool(text.strip()) and text.isprintable() and "`" not in text


def _as_text(value: str) -> str:
    return value if _NO_MARKUP.fullmatch(value) else f"`{value}`"


def _corrections(trials: tuple[Trial, ...], code: str, language: Language) -> Corrections | None:
    """The notation makes each correction an example: `call == value` or `call raises Error`."""
    if not trials:
        return None
    observations = tuple(
        Observation(subject=trial.call, outcome=_outcome(trial, _result(trial), language)) for trial in trials
    )
    error_endings = (*_ERROR_ENDINGS, *_OWN_ERROR.findall(code))
    return Corrections(observations=observations, value_word="==", error_word="raises", error_endings=error_endings)


def _files(draft: Draft) -> list[Json]:
    module = _module_name(draft)
    sources = {f"{module}.py": draft.code, f"test_{module}.py": draft.test_file}
    return [
        {"name": name, "media_type": "text/x-python", "content": f"{source.rstrip()}\n"}
        for name, source in sources.items()
        if source
    ]


def _module_name(draft: Draft) -> str:
    """The name by which the test file imports the code, or else that of its first public function or class."""
    errors = set(_OWN_ERROR.findall(draft.code))
    defined = [name for name in _DEFINITION.findall(draft.code) if name not in errors]
    public = set(defined)
    for module, imported in _FROM_IMPORT.findall(draft.test_file):
        if imported in public:
            return str(module)
    first = defined[0] if defined else "approved"
    name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", first).lower()[:_LONGEST_MODULE_NAME]
    return f"my_{name}" if name in sys.stdlib_module_names else name  # or the file would hide that module
