"""Asks the person about whatever in a message could be read in more than one way."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from threadesk.adapters.a2a.reading import fenced
from threadesk.agents.code.examples import as_read, identity, parse_example
from threadesk.agents.code.request import CodeRequest, Doubt
from threadesk.agents.host import Assignment
from threadesk.agents.worker import examples, wording
from threadesk.agents.worker.conversation import intent
from threadesk.agents.worker.conversation.reading import read_message
from threadesk.config.catalogue import say

_LONGEST_LABEL = 75  # characters on a Slack button
_MOST_READINGS = 5
_MOST_ONE_BY_ONE = 3  # more doubts than this are first shown together


class Unsettled(Exception):
    """The person's answers left a doubt open, so nothing can be reviewed. The text tells them what to do."""


@dataclass(frozen=True, slots=True)
class Conflict(Doubt):
    """Examples that give one call different results. Each is a reading."""

    with_earlier: bool = False  # the first is the thread's, and the new one may only be a report


def find(text: str, request: CodeRequest, standing: Sequence[str]) -> CodeRequest:
    """The request with its conflicting examples turned into doubts. `standing` are the thread's examples."""
    known = examples.by_call(standing)
    # The parser doubts each of two examples that contradict each other. One question settles both.
    doubted = {doubt.typed: doubt for doubt in request.doubts if doubt.readings and examples.outcome(doubt.typed)}
    conflicts = {
        call: Conflict("\n".join(group), call, tuple(group))
        for call, group in examples.contradictions([*request.examples, *doubted]).items()
    }
    merged = {doubt for typed, doubt in doubted.items() if identity(typed) in conflicts}
    if known and not intent.prescribes(text):
        for call, group in examples.by_call(request.examples).items():
            if call in known and call not in conflicts and examples.disagree(known[call][-1], group[0]):
                conflicts[call] = Conflict(group[0], call, (known[call][-1], group[0]), with_earlier=True)
    others = (doubt for doubt in dict.fromkeys(request.doubts) if doubt not in merged)
    doubts = tuple(doubt for doubt in others if not _repeats_failure(doubt, known))
    clear = request.examples
    if conflicts:
        clear = tuple(each for each in clear if identity(each) not in conflicts or not examples.outcome(each))
    return replace(request, examples=clear, doubts=(*doubts, *conflicts.values()))


def _repeats_failure(doubt: Doubt, known: dict[str, list[str]]) -> bool:
    """Whether it complains of a result that an example of the thread already rules out."""
    denial = f"{doubt.call} != "
    if not doubt.readings or not doubt.readings[0].startswith(denial):
        return False
    reported = f"{doubt.call} == {doubt.readings[0].removeprefix(denial)}"
    return any(examples.disagree(each, reported) for each in known.get(identity(doubt.call), ()))


def still_open(doubts: Sequence[Doubt], given: Sequence[str]) -> list[Doubt]:
    """The doubts about calls for which no example has been given since."""
    calls = set(map(identity, given)) - {""}
    return [doubt for doubt in doubts if not doubt.call or identity(doubt.call) not in calls]


class Interview:
    """The questions about one message's doubts. They come in the same order when the node runs again."""

    def __init__(self, job: Assignment, key: str, request: CodeRequest, earlier_code: str, max_tries: int) -> None:
        self._job = job
        self._key = key
        self._request = request
        self._earlier_code = earlier_code
        self._max_tries = max(max_tries, 1)
        self._open = list(request.doubts)
        self._asked = 0

    async def run(self) -> CodeRequest:
        """The request with the examples that the person chose or typed, and no doubt left."""
        if len(self._open) > _MOST_ONE_BY_ONE:
            await self._ask_about_all()
        while self._open:
            doubt = self._open.pop(0)
            if doubt.readings:
                await self._offer_readings(doubt)
            else:
                await self._ask_to_type([doubt], "doubts.unread")
        return replace(self._request, doubts=())

    async def _ask_about_all(self) -> None:
        one_by_one = self._say("doubts.one_by_one")
        retype = self._say("doubts.retype")
        question = self._say("doubts.many", count=len(self._open), words=self._quote(self._open))
        none = self._say("doubts.none_is_example")
        answer = await self._ask(question, [one_by_one, retype, none])
        if answer == one_by_one:
            return
        doubts = self._take_all()
        if answer == none or intent.wants_to_skip(answer):
            await self._leave_out(doubts)
        elif answer == retype or not await self._take_typed(answer, doubts):
            await self._ask_to_type(doubts, "doubts.type_all")

    async def _offer_readings(self, doubt: Doubt) -> None:
        readings = doubt.readings[:_MOST_READINGS]
        shown = [as_read(reading) for reading in readings]
        question = self._say(_question_entry(doubt), words=self._quote([doubt]))
        labels = shown
        if not _fit_buttons(shown):
            labels = [self._say("doubts.reading", number=number + 1) for number in range(len(shown))]
            question += "".join(f"\n\n{label}:\n{fenced(each)}" for label, each in zip(labels, shown, strict=True))
        meanings: dict[str, tuple[str, ...]] = {label: (each,) for label, each in zip(labels, readings, strict=True)}
        if isinstance(doubt, Conflict) and not doubt.with_earlier:  # a counter may rightly give both
            meanings[self._say("doubts.in_turn")] = doubt.readings
        type_it = self._say("doubts.type_it")
        leave_rest = self._say("doubts.leave_rest")
        choices = [*meanings, type_it, self._say("doubts.not_example")]
        if self._open:
            question += "\n\n" + self._say("doubts.more", count=len(self._open))
            choices.append(leave_rest)

        answer = await self._ask(question, choices)
        if answer in meanings:
            self._add(meanings[answer], [doubt])
        elif answer == type_it:
            await self._ask_to_type([doubt], "doubts.type_one")
        elif answer == leave_rest:
            await self._leave_out([doubt, *self._take_all()])
        elif answer in choices or intent.wants_to_skip(answer):
            await self._leave_out([doubt])
        elif not await self._take_typed(answer, [doubt]):
            await self._ask_to_type([doubt], "doubts.again")

    async def _ask_to_type(self, doubts: list[Doubt], entry: str) -> None:
        call = doubts[0].call if 0 < len(doubts[0].call) <= _LONGEST_LABEL else self._say("doubts.any_call")
        form = self._say("doubts.form", call=call)
        words = self._quote(doubts)
        question = self._say(entry, words=words)
        not_example = self._say("doubts.not_example" if len(doubts) == 1 else "doubts.none_is_example")
        for _ in range(self._max_tries):
            answer = await self._ask(f"{question}\n\n{form}", [not_example])
            if answer == not_example or intent.wants_to_skip(answer):
                await self._leave_out(doubts)
                return
            if await self._take_typed(answer, doubts):
                return
            question = self._say("doubts.again", words=words)
        raise Unsettled(f"{self._say('doubts.unsettled', words=words)}\n\n{form}")

    async def _take_typed(self, answer: str, doubts: list[Doubt]) -> bool:
        """Takes in an answer about the doubts. False if it holds no example, not even a doubtful one."""
        typed = await read_message(answer, self._request.code or self._earlier_code)
        if not typed.examples and not typed.doubts and len(doubts) == 1:
            typed = replace(typed, examples=_with_bare_value(doubts[0].call, answer))
        typed = find(answer, typed, ())
        if typed.code:
            self._request = replace(self._request, code=typed.code)
        if typed.test_file:
            self._request = replace(self._request, test_file=typed.test_file)
        if not typed.examples and not any(doubt.readings for doubt in typed.doubts):
            return False
        self._add(typed.examples, doubts[:_MOST_ONE_BY_ONE])
        answered = [*typed.examples, *(doubt.call for doubt in typed.doubts)]
        passed_over = [doubt for doubt in still_open(doubts, answered) if identity(doubt.call)]
        if len(doubts) == 1 and not doubts[0].readings:  # the answer stands in for words that were never understood
            passed_over = []
        self._open = [*typed.doubts, *passed_over, *still_open(self._open, typed.examples)]
        return True

    def _add(self, chosen: Sequence[str], settled: Sequence[Doubt]) -> None:
        """Takes examples as the person's last word on their calls. The doubtful words no longer ask for anything."""
        prose = self._request.prose
        for doubt in settled:
            for words in doubt.readings if isinstance(doubt, Conflict) else (doubt.typed,):
                prose = prose.replace(words, "")
        calls = examples.by_call(chosen)
        self._open = [doubt for doubt in self._open if identity(doubt.call) not in calls]
        kept = (each for each in self._request.examples if identity(each) not in calls)
        self._request = replace(self._request, prose=prose, examples=(*kept, *chosen))

    def _take_all(self) -> list[Doubt]:
        doubts = self._open
        self._open = []
        return doubts

    async def _leave_out(self, doubts: list[Doubt]) -> None:
        if doubts:
            note = self._say("doubts.left_out", words=self._quote(doubts))
            await self._job.say(f"{self._key}-left-out-{self._asked}", note)

    async def _ask(self, question: str, buttons: Sequence[str]) -> str:
        self._asked += 1
        return await self._job.question(f"{self._key}-doubt-{self._asked}", question, suggestions=buttons)

    def _quote(self, doubts: Sequence[Doubt]) -> str:
        return wording.listed([doubt.typed for doubt in doubts], self._job.language)

    def _say(self, entry: str, **values: object) -> str:
        return say(entry, self._job.language, **values)


def _question_entry(doubt: Doubt) -> str:
    if not isinstance(doubt, Conflict):
        return "doubts.which"
    return "doubts.differs" if doubt.with_earlier else "doubts.contradict"


def _fit_buttons(labels: list[str]) -> bool:
    """Whether each can stand on a button whole. A typed choice is matched without regard to case."""
    are_distinct = len({label.casefold() for label in labels}) == len(labels)
    return are_distinct and all(len(label) <= _LONGEST_LABEL and "\n" not in label for label in labels)


def _with_bare_value(call: str, answer: str) -> tuple[str, ...]:
    """The example that an answer such as `2.5` or `raises ValueError` makes of a call."""
    value = answer.strip().strip("`")
    candidates = (f"{call} == {value}", f"{call} {value}") if call else ()
    return tuple(as_read(each) for each in candidates if parse_example(each))[:1]
