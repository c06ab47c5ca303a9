"""Tells a command from a request. A message is a command only if it holds nothing else but courtesies."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from threadesk.bot.core.approvals import replies
from threadesk.bot.model.records import Conversation
from threadesk.bot.model.requests import TYPED, Request

type CommandName = Literal["cancel", "reopen", "help", "status", "agents"]

RETRYABLE = ("expired", "failed", "stalled")  # a run's states
_LONGEST = 80  # characters
_WORD = re.compile(r"[^\s.,!?~*_`…]+")  # quotation marks stay, so that a quoted word is no command
_EMOJI = re.compile(r":[\w+-]+:")
_NAMES: dict[str, CommandName] = {
    **dict.fromkeys(("cancel", "stop", "취소", "중지", "중단", "그만", "멈춰", "멈추"), "cancel"),
    **dict.fromkeys(("reopen", "re-open", "다시열기", "다시열어", "재개"), "reopen"),
    **dict.fromkeys(("help", "도움말", "도움", "사용법", "도와"), "help"),
    **dict.fromkeys(("status", "상태"), "status"),
    **dict.fromkeys(("agents", "에이전트"), "agents"),
}
_COURTESIES = frozenset({
    *("please", "pls", "plz", "thanks", "thx", "kindly", "just", "now", "ok", "okay", "oh", "hey", "hi", "sorry"),
    *("actually", "wait", "can", "could", "would", "you", "me", "show"),
    *("좀", "제발", "그냥", "지금", "당장", "이제", "일단", "아", "잠깐"),
})  # fmt: skip
_THE_REQUEST = re.compile(r"(?:the |my |this |that |이 |그 |내 |제 )?(?:request|run|요청[을은]?|작업[을은]?)|my|내|제")
_PRONOUNS = frozenset({"it", "this", "that", "이거", "그거", "이것", "그것"})
# Korean may be spaced anywhere, so it is matched without spaces: a command, then a verb ending.
_KOREAN_ENDING = re.compile(
    r"좀?(?:해|하|할게|할래|합니다|부탁해|부탁드려|부탁드립니다|부탁합니다|알려|보여)?"
    r"좀?(?:줘|주세요|줄래|주십시오|세요|라)?요?"
)


@dataclass(frozen=True, slots=True)
class Command:
    name: CommandName
    has_pronoun: bool = False  # as in "cancel it", which may be about something that the agent has named


def read(text: str) -> Command | None:
    """The command that a text is, whatever the conversation."""
    return None if len(text) > _LONGEST or "```" in text else _read_short(text)


@lru_cache(64)  # a message is looked at on each step of its way in
def _read_short(text: str) -> Command | None:
    plain = _EMOJI.sub(" ", unicodedata.normalize("NFKC", text).casefold())
    plain = "".join(letter for letter in plain if unicodedata.category(letter) not in ("So", "Mn"))  # emoji
    words = [word for word in _WORD.findall(plain.replace("thank you", "")) if word not in _COURTESIES]
    words = list(dict.fromkeys(words))  # "stop stop stop"
    for size in range(len(words), 0, -1):
        # The object follows the verb in English, and leads it in Korean.
        for verb, rest in ((words[:size], words[size:]), (words[-size:], words[:-size])):
            name = _name_of(verb)
            target = " ".join(rest)
            if name and (not target or target in _PRONOUNS or _THE_REQUEST.fullmatch(target)):
                return Command(name, has_pronoun=target in _PRONOUNS)
    return None


def typed_in(request: Request) -> Command | None:
    """The command that a message is. One with a file or a forward, or not typed to the bot, is none."""
    if request.via != TYPED or request.files or request.quoted:
        return None
    return read(request.text)


def meant(request: Request, conversation: Conversation) -> CommandName | None:
    """The command that a message is where it stands. One of an open prompt's choices is an answer."""
    command = typed_in(request)
    prompt = conversation.prompt
    if command is None or (prompt and replies.choice_named(prompt, request.text)):
        return None
    if command.has_pronoun and not _is_about_the_run(command, conversation):
        return None
    return command.name


def _is_about_the_run(command: Command, conversation: Conversation) -> bool:
    """After an agent's answer or question, "it" is what the agent spoke of."""
    run = conversation.run
    if run is None:
        return conversation.thread is None
    if command.name == "reopen":
        return run.state in RETRYABLE
    is_asked = conversation.prompt is not None and conversation.prompt.content.kind == "question"
    return not run.ended and not is_asked


def _name_of(words: list[str]) -> CommandName | None:
    joined = "".join(words)
    if joined.isascii():
        return _NAMES.get(" ".join(words))
    for stem, name in _NAMES.items():
        if joined.startswith(stem) and _KOREAN_ENDING.fullmatch(joined, len(stem)):
            return name
    return None
