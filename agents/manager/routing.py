"""Which of the delegates' skills a request is for: by rule when it names one, otherwise by the model."""

import json
import re
from itertools import cycle

from pydantic import BaseModel, ValidationError

from threadesk.agents.host import Assignment, Skill
from threadesk.agents.manager.interpret import is_vague, may_be_talk
from threadesk.agents.manager.workflow import ParsedRequest
from threadesk.agents.topic import topic_words

NO_SKILL = "none"

_ROUTER = """You take requests in a chat and hand each to one of these skills:
{skills}
Reply with JSON only: {{"skill": "...", "question": "..."}}.
"skill" is the id that fits best, or "none" if the request is clear and no skill can do it.
Leave "question" empty if a competent colleague could start now with sensible defaults.
Otherwise ask the one short question whose answer matters most, in {language}."""
_FOLLOW_UP = """
This message follows work that {skill} did in the same chat. Whatever asks for a change to that work, or is about it,
goes to {skill}. Small talk that asks for nothing is "none"."""
_LONGEST_QUESTION = 500
_MOST_SHOWN = 6000  # characters of a request; its start is enough to route it


class Choice(BaseModel):
    """A skill to delegate to, or a question to ask first. With neither, the request is vague."""

    skill: str = ""
    question: str = ""


async def route(
    job: Assignment, request: ParsedRequest, turns: list[str], language: str, *, follows: bool, may_ask: bool
) -> Choice:
    """Chooses a skill or a question. The model gets only what rules cannot tell."""
    vague = is_vague(request, follows=follows)
    by_rule = Choice(skill="" if vague else request.skill)
    is_long = len(request.prose) > _MOST_SHOWN
    if (request.code or follows) and (request.examples or not (is_long or request.topic)):
        return by_rule
    if request.doubts or request.test_file:  # only the workflow's delegate can ask about these
        return by_rule
    skills = await job.skills()
    skill = named(request, skills)
    if skill:
        return Choice(skill=skill)
    # One question is enough, unless its answer said nothing.
    is_first_turn = not follows and len(turns) == 1
    may_ask = may_ask and not (request.code or request.foreign) and (vague or is_first_turn)
    has_other_skills = any(each.id != request.skill for each in skills)
    model_can_help = bool(skills) and (may_ask or has_other_skills or (follows and may_be_talk(request)))
    if job.brain == "rule" or not model_can_help:
        return by_rule
    choice = await _choose(job, turns, skills, language, earlier_skill=request.skill if follows else "")
    if choice is None:
        return by_rule
    if choice.question and may_ask:
        return Choice(question=choice.question)
    if any(each.id == choice.skill for each in skills):
        return Choice(skill=choice.skill)
    if choice.question or vague or request.code or request.foreign:
        return by_rule
    return Choice(skill=NO_SKILL)


def named(request: ParsedRequest, skills: list[Skill]) -> str | None:
    """The skill that the request names, if it names exactly one besides the workflow's."""
    if request.asks_for_skill:
        return None
    words = _words(request.prose[:_MOST_SHOWN])
    others = [skill for skill in skills if skill.id != request.skill]
    found = {skill.id for skill in others if any(_mentions(words, name) for name in _names(skill))}
    return found.pop() if len(found) == 1 else None


def _names(skill: Skill) -> list[str]:
    """What a request may call the skill, without names such as "python" that any request may hold."""
    return [_words(name) for name in (skill.id, skill.name, *skill.tags) if topic_words(name)]


def _words(text: str) -> str:
    return " ".join(re.findall(r"[가-힣]+|[^\W_가-힣]+", text.lower()))


def _mentions(words: str, name: str) -> bool:
    if not name:
        return False
    word_end = " " if name.isascii() else ""  # Korean joins endings to a word
    return f" {name}{word_end}" in f" {words} "


def _described(skill: Skill) -> str:
    card = {"id": skill.id, "name": skill.name, "description": skill.description, "tags": skill.tags}
    return json.dumps(card, ensure_ascii=False)


async def _choose(
    job: Assignment, turns: list[str], skills: list[Skill], language: str, earlier_skill: str
) -> Choice | None:
    """Asks the model. `turns` alternate between the person and the manager. None when its reply is of no use."""
    ids = [*dict.fromkeys(skill.id for skill in skills), NO_SKILL]
    cards = "\n".join(map(_described, skills))
    role = _ROUTER.format(skills=cards, language="Korean" if language == "ko" else "English")
    if earlier_skill:
        role += _FOLLOW_UP.format(skill=earlier_skill)
    messages = [{"role": "system", "content": role}]
    for speaker, turn in zip(cycle(("user", "assistant")), turns):
        messages.append({"role": speaker, "content": turn[:_MOST_SHOWN]})
    schema = {
        "type": "object",
        "properties": {"skill": {"type": "string", "enum": ids}, "question": {"type": "string"}},
        "required": ["skill", "question"],
        "additionalProperties": False,
    }
    reply = await job.complete(f"route-{len(turns)}", messages, schema)
    if reply.refused or reply.truncated:
        return None
    try:  # not every server holds a model to the schema
        choice = Choice.model_validate_json(reply.text[reply.text.find("{") : reply.text.rfind("}") + 1])
    except ValidationError:
        return None
    choice.question = choice.question.strip()
    usable = len(choice.question) <= _LONGEST_QUESTION if choice.question else choice.skill in ids
    return choice if usable else None
