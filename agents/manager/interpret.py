"""Whether a message can be worked on, and what came before it."""

import re
from collections.abc import AsyncIterator

from threadesk.adapters.a2a.types import Task
from threadesk.agents.host import data_of
from threadesk.agents.request import Request, read
from threadesk.agents.work import Draft
from threadesk.config.catalogue import language_of

# Words that ask for work without saying on what.
_POINTING = re.compile(
    r"review|check|fix|test|look|at|do|this|my|it|with|there|something|anything|what|how|are|good|morning"
    r"|이거?|이것|뭐|뭔가|아무거나|(?:리뷰|검토|확인|수정)\w*|고쳐\w*|봐\w*|해\w*"
)
_FUNCTION = re.compile("function|함수", re.IGNORECASE)
_THANKS = re.compile(
    r"thanks?|thx|ty|cheers|great|perfect|nice|cool|awesome|good|ok(?:ay)?|lgtm|done|bye|got|\+1|👍|🙏|thumbsup|pray"
    r"|감사\w*|고마\w*|고맙\w*|수고\w*|좋\w+|완벽\w*|알겠\w*|네|넵|ㄱㅅ|ㅇㅋ"
)
_AROUND_THANKS = re.compile(
    r"you|so|very|much|many|a|lot|for|the|your|help|that|this|it|s|is|all|works?|looks|job|again|정말|너무|많으셨\w+|하셨\w+"
)


def is_thanks(request: Request) -> bool:
    if request.code or request.examples:
        return False
    words = [word for word in re.findall(r"\+1|👍|🙏|\w+", request.prose.lower()) if not _AROUND_THANKS.fullmatch(word)]
    return bool(words) and all(map(_THANKS.fullmatch, words))


def is_vague(request: Request, *, follows: bool) -> bool:
    """One word says too little, unless it names a function or comments on earlier work."""
    if request.code or (follows and request.examples):
        return False
    enough = 1 if follows or _FUNCTION.search(request.prose) else 2
    return sum(not _POINTING.fullmatch(word) for word in request.topic) < enough


async def last_draft(newest_first: AsyncIterator[Task]) -> Draft | None:
    """The newest code of a conversation. A task that was stopped or expired left only what the person sent."""
    async for task in newest_first:
        if draft := data_of(task).get("draft"):
            return Draft.model_validate(draft)
        sent = read("\n\n".join(message.text for message in task.history.values() if message.role == "user"))
        if sent.code:
            return Draft(code=sent.code, examples=sent.examples, pasted=sent.code)
    return None


def opened_in_korean(task: Task) -> bool:
    opening = next(iter(task.history.values()), None)
    return opening is not None and language_of(opening.text) == "ko"
