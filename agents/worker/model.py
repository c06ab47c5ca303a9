"""The model brain: one call writes code, and another, which never sees that code, writes its tests."""

import ast
from collections.abc import Callable

from threadesk.adapters.a2a.reading import fenced
from threadesk.agents.code.examples import find_doctests, parse
from threadesk.agents.code.request import CodeRequest
from threadesk.agents.code.work import Draft
from threadesk.agents.host import Assignment
from threadesk.agents.worker import output
from threadesk.agents.worker.changes import submitted
from threadesk.agents.worker.merging import top_level_names
from threadesk.config.catalogue import say

_CODER = """You write one small, complete Python function, with helpers if it needs them.
Use the standard library only, and no files, network, input or printing.
Give each public function a snake_case name, type hints and a docstring. No bare except, TODO or placeholder.
The person's examples are always right. Keep the names that they call, and solve the general problem, not just them.
When you are given code, change only what is needed, and keep its comments, doctests and layout.
Reply with the whole code in one ```python block. Add no tests and no usage."""
_TESTER = """You write tests for a Python function that you cannot see.
Write three to six test_* functions without arguments, each with one plain assert.
Test only what the request clearly demands. The person's examples are always right: never contradict them.
The function is already defined: do not write or import it. Use only the standard library and pytest.raises.
Reply with one ```python block."""
_FIX = """Fix the code. Tests named test_* that you cannot see may be wrong:
if only they fail and the code is right, return it unchanged."""
_AGAIN = {
    "truncated": "Your last reply was cut off. Be much shorter: only the code block.",
    "empty": "Your last reply was empty. Send the code block.",
    "no_code": "Your last reply held no usable Python function. Send only the code block.",
}


class UnusableReply(Exception):
    """The model gave nothing to work with. The text tells the person why."""


async def write(job: Assignment, request: CodeRequest, asked: tuple[str, ...]) -> Draft:
    """A first draft for the request."""
    wanted = "\n".join((request.prose, *(f"(The person was asked: {question})" for question in asked)))
    draft = Draft(code="", examples=request.examples, test_file=request.test_file, wanted=wanted)
    return await _ask_for_code(job, "draft", draft, "Write the function.")


async def fix(job: Assignment, key: str, draft: Draft, verdict: str) -> Draft:
    """The draft, reworked to meet the reviewer's verdict."""
    fixed = await _ask_for_code(job, key, draft, f"The reviewer rejected it:\n{verdict}\n\n{_FIX}")
    return _with_note(draft, fixed, say("worker.model_fixed", job.language))


async def change(job: Assignment, key: str, draft: Draft, comment: str) -> Draft:
    """The draft, changed as the person's comment asks."""
    changed = await _ask_for_code(job, key, draft, f"The person now asks for this change:\n{comment}")
    if changed is draft:
        return draft
    update: dict[str, object] = {"wanted": f"{draft.wanted}\nLater change, which takes precedence: {comment}"}
    if not (draft.pasted or draft.recipe):  # its tests were for the earlier request
        update |= {"tests": "", "disputed": (), "dropped": ()}
    return _with_note(draft, changed.model_copy(update=update), say("worker.model_changed", job.language))


async def write_tests(job: Assignment, key: str, draft: Draft, doubted: str = "") -> str:
    """Tests written from the request and the signatures alone. `doubted` are earlier ones to think over."""
    prompt = f"{_brief(draft)}\n\nSignature:\n{output.signatures(draft.code)}"
    if doubted:
        prompt += (
            f"\n\nSome of these earlier tests may be wrong. Work out each expected value again.\n{fenced(doubted)}"
        )
    return await _complete(job, key, _TESTER, prompt, lambda text: output.tests_in(text, top_level_names(draft.code)))


async def _ask_for_code(job: Assignment, key: str, draft: Draft, instruction: str) -> Draft:
    """The draft with the model's code, or the same draft if nothing changed. The person's tests survive."""
    shown = f"The code:\n{fenced(draft.code, 'python')}" if draft.code else ""
    prompt = "\n\n".join(filter(None, (_brief(draft), shown, instruction)))
    code, _ = output.split_tests(await _complete(job, key, _CODER, prompt, output.code_in))
    if not draft.pasted:
        code = output.without_demo(code)
    before, their_tests = output.split_tests(draft.code)
    if code == before:
        return draft
    kept = set(_doctests(code))
    lost = [each for each in _doctests(draft.code) if each not in kept] if draft.pasted else []
    code = "\n\n\n".join(filter(None, (code, their_tests)))
    return draft.model_copy(update={"code": code, "by_model": True, "examples": (*draft.examples, *lost)})


async def _complete(job: Assignment, key: str, role: str, prompt: str, extract: Callable[[str], str]) -> str:
    """What `extract` finds in the model's reply. It asks once more after an unusable one, not after a refusal."""
    problem = ""
    for attempt in range(2):
        content = f"{prompt}\n\n{_AGAIN[problem]}" if problem else prompt
        messages = [{"role": "system", "content": role}, {"role": "user", "content": content}]
        reply = await job.complete(f"{key}-{attempt}", messages)
        if reply.refused:
            raise UnusableReply(say("worker.model_refused", job.language))
        if reply.truncated:  # never used, even if it parses
            problem = "truncated"
            continue
        found = extract(reply.text)
        if found:
            return found
        problem = "no_code" if reply.text.strip() else "empty"
    raise UnusableReply(say(f"worker.model_{problem}", job.language))


def _brief(draft: Draft) -> str:
    parts = {
        "Request": draft.wanted,
        "The person's examples": "\n".join(submitted(draft)),
        "The person's test file": draft.test_file,
    }
    return "\n\n".join(f"{title}:\n{text}" for title, text in parts.items() if text)


def _doctests(code: str) -> list[str]:
    tree = parse(code)
    kinds = ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef
    owners = (node for node in (ast.walk(tree) if tree else ()) if isinstance(node, kinds))
    return [each for owner in owners for each in find_doctests(ast.get_docstring(owner) or "")]


def _with_note(before: Draft, after: Draft, note: str) -> Draft:
    if after.code == before.code or note in after.edits:
        return after
    return after.model_copy(update={"edits": (*after.edits, note)})
