"""Whether a message can be worked on, and what came before it."""

import re
from collections.abc import AsyncIterator

from threadesk.adapters.a2a.types import Task
from threadesk.agents.host import Assignment
from threadesk.agents.manager.workflow import ParsedRequest
from threadesk.config.catalogue import language_of

# Words that ask for work without saying on what.
_POINTING = re.compile(
    r"review|check|fix|test|look|at|do|this|my|it|with|there|something|anything|what|how|are|good|morning"
    r"|이거?|이것|뭐|뭔가|아무거나|(?:리뷰|검토|확인|수정)\w*|고쳐\w*|봐\w*|해\w*"
)
_THANKS = re.compile(
    r"thanks?|thx|ty|cheers|great|perfect|nice|cool|awesome|good|ok(?:ay)?|lgtm|done|bye|got|\+1|👍|🙏|thumbsup|pray"
    r"|감사\w*|고마\w*|고맙\w*|수고\w*|좋\w+|완벽\w*|알겠\w*|네|넵|ㄱㅅ|ㅇㅋ"
)
_AROUND_THANKS = re.compile(
    r"you|so|very|much|many|a|lot|for|the|your|help|that|this|it|s|is|all|works?|looks|job|again|정말|너무|많으셨\w+|하셨\w+"
)


def is_thanks(request: ParsedRequest) -> bool:
    """Whether the message only thanks or agrees, and asks for nothing."""
    if request.code or request.examples:
        return False
    words = [word for word in re.findall(r"\+1|👍|🙏|\w+", request.prose.lower()) if not _AROUND_THANKS.fullmatch(word)]
    return bool(words) and all(map(_THANKS.fullmatch, words))


def is_vague(request: ParsedRequest, *, follows: bool) -> bool:
    """Whether it says too little to start on. One word is enough only after earlier work, or beside the skill."""
    if request.code or (follows and request.examples):
        return False
    enough = 1 if follows or request.mentions_skill else 2
    return sum(not _POINTING.fullmatch(word) for word in request.topic) < enough


async def earlier_tasks(job: Assignment, *, newest_first: bool = False) -> AsyncIterator[Task]:
    """The conversation so far, without unfinished tries of this very request, so that a repeat goes as they went."""
    async for task in job.earlier(newest_first=newest_first):
        opening = next(iter(task.history.values()), None)
        is_same_request = opening is not None and opening.text == job.message.text
        if task.state in ("completed", "rejected") or not is_same_request:
            yield task


def opened_in_korean(task: Task) -> bool:
    opening = next(iter(task.history.values()), None)
    return opening is not None and language_of(opening.text) == "ko"
