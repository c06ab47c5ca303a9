"""Tells requests for work from talk, and from messages that say too little.

Only a message that is made of known words alone is answered without a delegate, so no request is taken for thanks.
A question about the bot may also open with a few unknown words, such as a greeting.
Any other is routed as usual, and `may_be_talk` decides how a delegate's "no" is put to the person.
"""

import re

from threadesk.agents.manager.workflow import ParsedRequest, brings_material

_LONGEST_TALK = 300  # characters
_LONGEST_LEAD_IN = 3  # words
_LONGEST_VAGUE = 2000  # longer prose is not searched for a topic

# Words that ask for work without saying on what.
_POINTING = re.compile(
    r"review|check|fix|test|look|at|do|this|my|it|with|there|something|anything|what|how|are|good|morning"
    r"|이거?|이것|뭐|뭔가|아무거나|(?:리뷰|검토|확인|수정)\w*|고쳐\w*|봐\w*|해\w*"
)
_THANKS = re.compile(
    r"thanks?|thanx|thx|tnx|ty|tysm|cheers|appreciated?|great|perfect|nice|cool|awesome|excellent|brilliant|lovely"
    r"|good|ok(?:ay)?|done|bye|got|\+1|👍|🙏|🎉|🙌|👌|thumbsup|pray|tada"
    r"|감사\w*|고마\w*|고맙\w*|수고\w*|고생\w*|좋\w+|완벽\w*|알겠\w*|최고\w*|굿|네|넵|ㄱㅅ|ㅇㅋ"
)
_GO_AHEAD = re.compile(
    r"ship|shipit|shipping|shipped|merge|merging|merged|deploy|lgtm|approved?|ahead|🚀|rocket"
    r"|(?:배포|머지|반영|진행|승인)\w*"
)
_AROUND_THANKS = re.compile(
    r"you|so|very|much|many|a|lot|for|the|your|help|that|this|it|s|is|all|works?|looks|sounds|job|again|to|me|i|ll|we"
    r"|let|lets|go|and|now|please|yes|yep|really|well|정말|너무|진짜|이대로|그럼|이제|주세요|줘요?|많으셨\w+|하셨\w+"
)

_ABOUT_ME = re.compile(
    r"\b(?:what|which)\b.*\b(?:you|u|ya|this bot|this thing)\b"
    r".*\b(?:do|help|handle|offer|support|capable|able|good at|have|for)\b"
    r"|\bwhat ?(?:cha|chu)\b.*\bdo\b|\bwhat\b.*\b(?:your|ur) (?:job|purpose|role|deal)\b"
    r"|\bwh(?:o|at) (?:are|r) (?:you|u)\b|\bhow (?:can|do) (?:you|u) (?:help|work)\b"
    r"|\bhow (?:does (?:this|it)|this|it)\b.*\bworks?\b|\bhow (?:do i|to|can i) (?:use|start|get started)\b"
    r"|\bwhat\b.*\b(?:can|should) i (?:ask|do)\b|\bwhat (?:is|s|does) this bot\b|\byourself\b|^help$"
    r"|\b(?:your|ur|what|list|show)\b.*\b(?:skills|capabilities|abilities|features|commands)\b"
    r"|(?:뭐|뭘|무엇|무슨|어떤).*(?:수 ?있|줄 ?알|가능|기능|봇)|누구|사용법|도움말|기능 ?(?:이|은|목록|소개|알려)"
    r"|어떻게 ?(?:써|쓰|사용)|할 ?수 ?있는|자기 ?소개"
)
_AROUND_ABOUT_ME = re.compile(
    r"hi|hello|hey|so|ok|and|please|what|which|who|how|else|all|exactly|actually|even|can|could|should|do|does|is|are"
    r"|r|s|you|u|your|yourself|i|me|us|this|it|the|bot|here|help|handle|offer|support|capable|able|of|good|at|have|for"
    r"|with|work|works|use|start|get|started|to|ask|tell|about|introduce|list|show|kinds?|sorts?|things?|tasks?|other"
    r"|skills|capabilities|abilities|features|commands|ya|ur|re|thing|stuff|job|purpose|role|deal|what(?:s|cha|chu)"
    r"|be|would|know|really|actual|anyways?|then|again|today|now|around|there|pls|plz|lol|tho(?:ugh)?|btw|mate|man|dude"
    r"|bro|buddy|야|저기요?|근데|그래서|그럼|음|하이|헐|대체|도대체|정확히|[ㅋㅎ]+|너희|니|너가"
    r"|안녕\w*|혹시|또|좀|너는?|넌|당신은|네가|니가|여기서?|이거?|이건|(?:뭐|뭘|무엇|무슨|어떤|어떻게|누구|할|해|하는|수|줄|있|알아"
    r"|알려|가능|기능|봇|사용|도움말|도와|써|쓰|목록|소개|자기|주세|줘|주실)\w*|일[을이은]?|작업[을이은]?|것[을이은들]*|거\w?|건가요|걸|게"
)

_QUESTION_WORDS = frozenset({"what", "whats", "whatcha", "which", "who", "how"})

# An order at the start of a clause, or a demand on the work.
_ORDER = re.compile(
    r"(?:^|[.!?,:;\n] *| but )(?:(?:please|pls|now|also|and|but|then|just|(?:can|could|would|will) you) +){0,4}"
    r"(?:write|create|make|build|implement|generate|add|remove|delete|drop|change|rename|replace|rewrite|refactor|fix"
    r"|handle|use|return|raise|convert|optimi[sz]e|speed|simplify|support|review|check|test|translate|summari[sz]e)\b"
    r"|\b(?:it|this|that|function|code) (?:should|must|needs to|has to)\b"
    r"|(?:만들|작성|구현|추가|삭제|수정|변경|처리|검토|리뷰|번역|고쳐|바꿔|짜|빼|넣어|하게|도록)"
    r".{0,8}(?:줘|주세요|주실|줄래|부탁)|[해어아]야 ?(?:해|합|돼|됩)"
)


def is_thanks(request: ParsedRequest) -> bool:
    """Whether the message only thanks or agrees, and asks for nothing."""
    words = [word for word in _talk_words(request) if not _AROUND_THANKS.fullmatch(word)]
    return bool(words) and all(_THANKS.fullmatch(word) or _GO_AHEAD.fullmatch(word) for word in words)


def says_go_ahead(request: ParsedRequest) -> bool:
    """Whether thanks also say something like "ship it", which only a card's button can do."""
    return any(map(_GO_AHEAD.fullmatch, _talk_words(request)))


def asks_about_abilities(request: ParsedRequest) -> bool:
    """Whether the message only asks what can be done here, or how."""
    words = _talk_words(request)
    question_start = next((place for place, word in enumerate(words) if word in _QUESTION_WORDS), 0)
    unknown_before = sum(not _AROUND_ABOUT_ME.fullmatch(word) for word in words[:question_start])
    is_about_the_bot = not {"you", "u", "ya", "your", "ur", "whatcha"}.isdisjoint(words[question_start:])
    if 0 < unknown_before <= _LONGEST_LEAD_IN and is_about_the_bot and may_be_talk(request):
        words = words[question_start:]
    return all(map(_AROUND_ABOUT_ME.fullmatch, words)) and bool(_ABOUT_ME.search(" ".join(words)))


def may_be_talk(request: ParsedRequest) -> bool:
    """Whether nothing in the message shows that it is a request."""
    if brings_material(request) or len(request.prose) > _LONGEST_TALK:
        return False
    return not (request.asks_for_skill or _ORDER.search(request.prose.lower()))


def is_vague(request: ParsedRequest, *, follows: bool) -> bool:
    """Whether it says too little to start on. One word is enough only after earlier work, or beside the skill."""
    if request.code or request.doubts or request.test_file or request.foreign:
        return False
    if (follows and request.examples) or len(request.prose) > _LONGEST_VAGUE:
        return False
    enough = 1 if follows or request.mentions_skill else 2
    return sum(not _POINTING.fullmatch(word) for word in request.topic) < enough


def _talk_words(request: ParsedRequest) -> list[str]:
    """The words of a message that could be talk, and none of any other."""
    if brings_material(request) or len(request.prose) > _LONGEST_TALK:
        return []
    return re.findall(r"\+1|[👍🙏🎉🙌👌🚀]|\w+", request.prose.lower())
