"""Which of the delegates' skills a request is for: by rule when it names one, otherwise by the model."""

import json
import re
from dataclasses import asdict

from pydantic import BaseModel, ValidationError

from threadesk.agents import work
from threadesk.agents.host import Assignment, Skill
from threadesk.agents.manager.interpret import is_vague
from threadesk.agents.request import Request

NO_SKILL = "none"

_WANTS_FUNCTION = re.compile(
    r"\b(?:write|create|implement|build|make|need|want)\b.{0,40}\bfunction\b|\bfunction (?:that|to|which)\b"
    r"|함수.{0,10}(?:만들|작성|구현|짜)",
    re.IGNORECASE,
)
_ROUTER = """You take requests in a chat and hand each to one of these skills:
{skills}
Reply with JSON only: {{"skill": "...", "question": "..."}}.
"skill" is the id that fits best, or "none" if the request is clear and no skill can do it.
Leave "question" empty if a competent colleague could start now with sensible defaults.
Otherwise ask the one short question whose answer matters most, in {language}."""
_LONGEST_QUESTION = 500
_MOST_SHOWN = 6000  # characters of a request; its start is enough to route it


class Choice(BaseModel):
    skill: str = ""
    question: str = ""


async def route(
    job: Assignment, request: Request, turns: list[str], language: str, *, follows: bool, may_ask: bool
) -> Choice:
    """A skill, or else a question; with neither, the request is vague. The model gets only what rules can't tell."""
    vague = is_vague(request, follows=follows)
    by_rule = Choice(skill="" if vague else work.SKILL)
    if (request.code or follows) and (request.examples or not request.topic):
        return by_rule
    skills = await job.skills()
    if skill := named(request, skills):
        return Choice(skill=skill)
    # One question is enough, unless its answer said nothing.
    may_ask = may_ask and not request.code and (vague or not (follows or len(turns) > 1))
    if job.brain == "rule" or not skills or not (may_ask or any(each.id != work.SKILL for each in skills)):
        return by_rule
    choice = await _choose(job, turns, skills, language)
    if choice and choice.question and may_ask:
        return Choice(question=choice.question)
    if choice and (choice.skill in {each.id for each in skills} or not (choice.question or vague or request.code)):
        return Choice(skill=choice.skill)
    return by_rule


def named(request: Request, skills: list[Skill]) -> str | None:
    """The one other skill that the request names. "Write a function to translate" is no job for a translator."""
    if request.examples or _WANTS_FUNCTION.search(request.prose):
        return None
    said = _words(request.prose)
    found = {
        skill.id for skill in skills if skill.id != work.SKILL and any(_says(said, each) for each in _names(skill))
    }
    return found.pop() if len(found) == 1 else None


def _names(skill: Skill) -> list[str]:
    """Without those, such as "python" or "code", that any request may hold."""
    return [_words(name) for name in (skill.id, skill.name, *skill.tags) if Request(name).topic]


def _words(text: str) -> str:
    return " ".join(re.findall(r"[가-힣]+|[^\W_가-힣]+", text.lower()))


def _says(said: str, name: str) -> bool:
    # Korean joins endings to a word.
    return bool(name) and f" {name}{' ' if name.isascii() else ''}" in f" {said} "


async def _choose(job: Assignment, turns: list[str], skills: list[Skill], language: str) -> Choice | None:
    """`turns` alternate between the person and the manager. None when the model's reply is of no use."""
    ids = [*dict.fromkeys(skill.id for skill in skills), NO_SKILL]
    cards = "\n".join(json.dumps(asdict(skill), ensure_ascii=False) for skill in skills)
    role = _ROUTER.format(skills=cards, language="Korean" if language == "ko" else "English")
    messages = [{"role": "system", "content": role}]
    messages += [{"role": ("user", "assistant")[n % 2], "content": turn[:_MOST_SHOWN]} for n, turn in enumerate(turns)]
    schema = {
        "type": "object",
        "properties": {"skill": {"type": "string", "enum": ids}, "question": {"type": "string"}},
        "required": ["skill", "question"],
        "additionalProperties": False,
    }
    reply = await job.complete(f"route-{len(turns)}", messages, schema)
    try:  # not every server holds a model to the schema
        choice = Choice.model_validate_json(reply.text[reply.text.find("{") : reply.text.rfind("}") + 1])
    except ValidationError:
        return None
    choice.question = choice.question.strip()
    usable = len(choice.question) <= _LONGEST_QUESTION if choice.question else choice.skill in ids
    return choice if usable and not (reply.refused or reply.truncated) else None
