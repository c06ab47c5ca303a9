"""Decides whether the words that the grammar left over allow a claim to stand as it was read."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from threadesk.agents.code.examples.grammar import Claim, Form

_CONSUMED = "_"
_SENTENCE = re.compile(r"[^.?\n]*[.?\n]+")
# A value that a word follows is counting or qualifying something else: "takes 2 lists", "None for bad input".
_LOOSE_VALUE = re.compile(r"[VE](?![uk])|[wgi][r:]*[VEev](?!k)|[VE]u*[WG]")
_COMPLAINT = re.compile(r"[!gG]")
_BOUNDARY = re.compile(r"[ty]*(?:[,#.?\nbc!]|-[ty]*\Z|\Z)")
_UNREAD_VALUE = re.compile(r"=[-,uvenN~V]*(?=[.\n])")  # as in "f(1) == two and a half"
_MOST_SYMBOLS = 400  # of the words on either side of a claim that are looked through for values


@dataclass
class Remarks:
    """A run of sentences with no call, and what it says of the claims next to it."""

    sentences: list[str] = field(default_factory=list)
    symbols: str = ""
    complains: bool = False

    # Any number of claims may share one run, so what they ask of it is worked out once.

    @cached_property
    def heading(self) -> str:
        """The last sentence, which may introduce the claims below."""
        return self.sentences[-1].rstrip("\n") if self.sentences else ""

    @cached_property
    def has_unknown_words(self) -> bool:
        return "u" in self.symbols

    @cached_property
    def is_blank(self) -> bool:
        return not self.symbols.strip("\n")

    @cached_property
    def introduces_list(self) -> bool:
        return self.symbols.rstrip("\n").endswith(("s:", "l:"))

    @cached_property
    def disowns_what_follows(self) -> bool:
        """Whether it presents the claims below as faults."""
        if self.heading.endswith(("w:", "w", "wr:", "s:")):
            return False
        return self.complains or ("n" in self.heading and self.heading.endswith(":"))

    @cached_property
    def may_be_reply(self) -> bool:
        """False if it is empty, or only heads the next claims."""
        return bool(self.sentences) and not (len(self.sentences) == 1 and self.heading.endswith(":"))

    @cached_property
    def objects(self) -> bool:
        """Whether it complains, or opens with a short objection."""
        reply = self.sentences[0]
        return self.complains or (reply.count("u") < 2 and "p" not in reply and not set(reply).isdisjoint("nN?bwWri"))


@dataclass(slots=True)
class Surroundings:
    """The symbols left over around one claim."""

    lead: str  # of its sentence, back to the claim before it
    rest: str  # of its sentence, up to the claim after it
    opening: str  # of its sentence, before any claim
    sentence: frozenset[str]
    above: Remarks
    below: Remarks
    is_first: bool  # no claim stands between it and the remarks above
    is_last: bool
    runs_on: bool  # the next call follows with no pause, and claims nothing itself
    next_lead: str = ""  # of the claim after it


class Context:
    """What a message holds besides its claims."""

    def __init__(self, symbols: str, claims: list[Claim]) -> None:
        left = list(symbols)
        for claim in claims:
            left[claim.start : claim.end] = _CONSUMED * (claim.end - claim.start)
        # The question mark of "can you review this?" doubts nothing.
        self._left = re.sub(r"p[^.?\n_]{0,40}\?", lambda asking: asking[0][:-1] + ".", "".join(left))
        self._message = frozenset(_without_unread_values(self._left, claims))
        self._forms = {claim.form for claim in claims}
        self.around = self._surroundings(claims)

    def _surroundings(self, claims: list[Claim]) -> list[Surroundings]:
        found: list[Surroundings] = []
        runs = [Remarks()]
        for sentence in _SENTENCE.finditer(self._left):
            if _CONSUMED not in sentence[0]:
                if found and runs[-1] is found[-1].above:
                    runs.append(found[-1].below)
                runs[-1].sentences.append(sentence[0])
                continue
            symbols = frozenset(sentence[0])
            opening = sentence[0].partition(_CONSUMED)[0][-_MOST_SYMBOLS:]
            position = sentence.start()
            while len(found) < len(claims) and claims[len(found)].start < sentence.end():
                claim = claims[len(found)]
                following = claims[len(found) + 1] if len(found) + 1 < len(claims) else None
                end = min(sentence.end(), following.start) if following else sentence.end()
                is_first = not found or found[-1].above is not runs[-1]
                if not is_first:
                    found[-1].is_last = False
                below = Remarks() if is_first else found[-1].below
                lead = self._left[position : claim.start]
                if found:
                    found[-1].next_lead = lead
                rest = self._left[claim.end : end]
                runs_on = bool(following and not following.form and not rest)
                found.append(Surroundings(lead, rest, opening, symbols, runs[-1], below, is_first, True, runs_on))
                position = claim.end
        for run in runs:
            run.symbols = "".join(run.sentences)
            run.complains = any(_complains(sentence) for sentence in run.sentences)
        return found

    def allows(self, claim: Claim, around: Surroundings, is_raise: bool) -> bool:
        """Whether nothing left over could change what the claim means."""
        if not claim.form or around.runs_on or not _is_led_plainly(claim.form, around):
            return False
        if claim.form is Form.ASSERTED:
            return set(around.rest).isdisjoint("wWnNi?") and bool(_BOUNDARY.match(around.rest))
        rest = around.rest
        if is_raise and claim.wrong is None and rest.startswith("k"):
            rest = "#" + rest[1:]  # "raises ValueError when negative" says why
        if not _BOUNDARY.match(rest):
            return False
        if claim.form in (Form.CORRECTED, Form.WANTED, Form.REFUSED):
            return _is_wish_plain(claim.form, rest, around)
        if claim.form is Form.CONTRASTED:
            is_report = set(around.opening + around.lead) <= set("!F,:l") and self._message.isdisjoint("fm")
            return is_report and not around.above.has_unknown_words and _is_wish_plain(claim.form, rest, around)
        if not self._is_undisputed(claim.form, rest, around):
            return False
        return claim.form is not Form.REPORTED or self._is_specification(around)

    def suspects(self, around: Surroundings) -> bool:
        """Whether a value that is reported here is more likely the fault than the wish."""
        if not around.sentence.isdisjoint("!FgGnb"):
            return True
        return around.above.complains or around.below.complains

    def _is_undisputed(self, form: Form, rest: str, around: Surroundings) -> bool:
        """Whether a claim that does not say "should" has nothing near it that calls it the present, wrong result."""
        if not around.sentence.isdisjoint("!?gG") or not set(rest).isdisjoint("VEevnNQwWi~k"):
            return False
        if "t" in around.sentence and "f" not in self._message:
            return False
        clause = rest.partition("#")[0]
        if "r" in clause or ("u" in clause and ("b" in clause or form is not Form.COMPARED)):
            return False
        is_introduced = "s" in around.lead or "s" in around.opening
        if form is not Form.COMPARED and not is_introduced and ("F" in self._message or "b" in around.lead):
            return False
        if around.above.disowns_what_follows:
            return False
        if around.is_first and "m" not in self._message and re.search(r"w[r:]*[VE](?!k)", around.above.heading):
            return False
        return not _is_answered(around)

    def _is_specification(self, around: Surroundings) -> bool:
        """Whether "f(1) returns 2" can only be what is wanted. No list holds every way to complain, so words that
        are not known count against it, unless the message is plainly a request or a list of examples."""
        if not self._message.isdisjoint("!gGbi?") or self._forms & {Form.CORRECTED, Form.CONTRASTED}:
            return False
        if "u" in around.next_lead:
            return False  # those words may be about this result
        if "m" in self._message:
            return "u" not in around.rest or around.rest.startswith(("k", "#"))
        if not self._message.isdisjoint("nNe"):
            return False
        if "u" not in self._message:
            return True
        if "u" in around.opening + around.lead:
            return False
        if around.rest.startswith("k") and around.above.is_blank:
            return not around.below.has_unknown_words
        is_listed = bool(self._forms & {Form.ASSERTED, Form.COMPARED, Form.POINTED})
        return is_listed or (around.above.introduces_list and "u" not in around.rest)


def _without_unread_values(left: str, claims: list[Claim]) -> str:
    """Words that stand for one call's result are asked about there, and say nothing of the other calls."""
    kept = list(left)
    for claim in claims:
        unread = None if claim.form else _UNREAD_VALUE.match(left, claim.end)
        if unread:
            kept[unread.start() : unread.end()] = _CONSUMED * len(unread[0])
    return "".join(kept)


def _complains(sentence: str) -> bool:
    """Whether a sentence complains, or speaks of the present result. "Gets the name" in a description does neither."""
    if "m" in sentence:
        return False
    is_short = sentence.count("u") < 2
    return "!" in sentence or (is_short and bool(_COMPLAINT.search(sentence) or re.search("n[ry]*[wy]", sentence)))


def _is_led_plainly(form: Form, around: Surroundings) -> bool:
    """Whether the words before the call leave it alone: no "not", "if", operator or rival value."""
    if around.lead.endswith(("=", ">", "o", "~", "V", "v", "k")):
        return False
    for words in {around.lead, around.opening}:
        is_request = "m" in words
        words = words.rpartition("s")[2]
        clause = re.split("[,:]" if is_request else ",", words)[-1]
        if not set(clause).isdisjoint("nNi~") and form is not Form.CORRECTED:
            return False
        if not is_request and (_LOOSE_VALUE.search(words) or ("k" in clause and "u" not in clause)):
            return False
    return True


def _is_wish_plain(form: Form, rest: str, around: Surroundings) -> bool:
    """Whether a claim that says what is wanted is neither a question, nor hedged, nor taken back."""
    clause = rest.partition("c")[0]  # a reason may hold anything
    if not set(clause).isdisjoint("VEvi~kwW") or re.search("n(?![ry]*[.\n])", clause):
        return False
    asks = "?" in around.sentence and not re.search("[,b]!", rest)  # "…, why?" asks about the fault
    if asks or (form is not Form.CORRECTED and not set(around.opening).isdisjoint("gG")):
        return False
    if form is Form.CORRECTED and rest.strip(",") == "b":
        return False  # in "f(0) is 1, expected 2 but f(1) is 3", the wish may be for the next call
    if form is Form.CORRECTED and "u" in clause and set(clause).isdisjoint("!Fp#"):
        return False  # the second value may be for another case
    return not (around.is_last and _LOOSE_VALUE.search(around.below.symbols, 0, _MOST_SYMBOLS))


def _is_answered(around: Surroundings) -> bool:
    """Whether the sentences below a claim object to it, or give another value."""
    below = around.below
    if not below.may_be_reply:
        return False
    if below.objects:
        return True
    return around.is_last and bool(_LOOSE_VALUE.search(below.symbols, 0, _MOST_SYMBOLS))
