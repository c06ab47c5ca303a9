"""The closed vocabulary of claims. Each word becomes one symbol, and any other word is `u`, unknown.

What is said of a value
    r  returns, is          R  raises               =  ==      >  an arrow      o  another comparison
    w  should, expected     g  got, currently       n  not     i  instead of    ~  about
    W, G, N  Korean's should, got and not, which follow the value               Q  Korean's "must not be"
    e  "an error"           v  a value in words, which is not read
What stands around a claim
    !  a complaint          F  "fix it"             f  "fixed"                  t  now       ?  a question
    b  but                  c  because              k  if, when                 y  "works"   p  "can you"
    s  "for example"        m  "write"              l  "review"
    ,  a pause              -  a dash or a slash    :  a colon     #  a comment     .  the end of a sentence
A word that changes nothing has no symbol.
"""

import re
from functools import lru_cache

_ENGLISH = {
    "r": "return returns returning give gives giving is be are been equal equals yield yields output outputs produce "
    "produces evaluate evaluates result it's that's will",
    "R": "raise raises raising throw throws throwing",
    "w": "should must shall expect expects expected expecting want wanted correct ought assert ensure",
    "g": "got get gets getting actual currently returned gave was were raised threw says said shows prints printed "
    "saw seeing received observed before previously thought today",
    "n": "not no never nope isn't doesn't don't didn't won't can't cannot aren't wasn't isnt doesnt dont cant wont "
    "neither nor",
    "wn": "shouldn't shouldnt mustn't",
    "~": "about around approx approximately roughly nearly almost maybe probably perhaps ish",
    "e": "error exception",
    "v": "zero one two three four five six seven eight nine ten empty nothing nan inf infinity",
    "!": "bug bugs buggy wrong wrongly incorrect incorrectly why still broken broke breaks fail fails failed failing "
    "failure crash crashes crashed weird strange unexpected unexpectedly bad issue problem regression mistake "
    "traceback wtf ugh hmm huh oops nonsense",
    "F": "fix debug",
    "f": "fixed corrected",
    "t": "now",
    "b": "but however though although yet whereas",
    "c": "because since",
    "k": "if when whenever for unless on",
    "y": "works passes",
    "s": "example examples eg",
    "m": "write implement create build",
    "l": "review check test tests cases",
    ",": "and then",
    "": "a an the it its this these that i we you me my to have has please pls plz also just exactly always really "
    "indeed so ok okay hi hey hello thanks thank thx here here's code function call calling value with too",
}
_SYMBOLS = {word: symbols for symbols, words in _ENGLISH.items() for word in words.split()}

_PHRASES = {
    "i": r"instead of|rather than",
    "w": r"(?:is |it's )?(?:supposed|meant) to|(?:needs?|has|have) to|make sure|when it should",
    "s": r"e\.g\.?|for (?:example|instance)|such (?:as|that)|so that|예를 들[어면]|예\)",
    "r": r"results? in|comes? (?:out|back) as",
    "gR": r"(?:fails|crashes) with",
    "!": r"used to|off by",
    "p": r"(?:can|could|would) (?:you|u|someone)",
    "y": r"as expected|(?:is |works )(?:fine|ok|okay)",
    "Q": r"(?:이|나오|되|반환하|리턴하)?면 ?안 ?[돼되됩된됨][가-힣]*|[이가]? ?아니어야[가-힣]*",
}
PHRASE = "|".join(f"(?:{pattern})" for pattern in _PHRASES.values())

_VERB = r"(?:반환|리턴|출력)"
_POLITE = r"(?:해요?|합니다|함|한다|하고|하며|돼요?|됩니다|됨|된다|하죠|지요?|죠)"
_YET = r"(?:는데요?|지만|던데요?|네요?)"
# In order. A word that may be a complaint or a negation is one wherever the stem stands; any other must match whole.
_KOREAN = (
    ("!", r".*(?:버그|틀[리렸린려립림]|잘못|이상[해하한합함]|왜|아직|여전히|문제|실패|깨[지져]|터[져지]|엉뚱).*|계속"),
    ("f", r"고쳤.*|수정했.*|고침"),
    ("F", r"고쳐.*|수정해.*"),
    ("N", r"[이가]?(?:아니라|아니고|아닌|말고)|대신에?"),
    ("n", r".*(?:아니|아닙|아님|않|못|없|말아|마세).*|안(?:[돼되됨됩나].*)?"),
    ("p", r".*(?:주실|줄래|주시겠).*"),
    ("?", r".*(?:[맞되하오]나요?|인가요?|[을일할올]까요?|는지|건가요?)"),
    ("W", rf"(?:이?어|여|이여|되어|돼|나와|나|떠|던져|(?:{_VERB}|발생)(?:해|돼|되어|시켜))야{_POLITE}?"),
    ("Wb", rf"(?:이?어|여|돼|나와|{_VERB}해)야하{_YET}"),
    ("W", rf"맞(?:아요?|습니다|음|다)|정답(?:입니다|이에요|임)|(?:나오|되|{_VERB}하)(?:게|도록)"),
    ("w", r"(?:기대|예상)(?:값|한|하는|결과)?[은는]?|정답[은는]?"),
    ("g", r"실제(?:로|값|결과)?[은는]?|현재[은는]?"),
    (
        "G",
        rf"(?:나오|나왔|뜨|나|되|이|(?:{_VERB}|발생)[하되]){_YET}|인데요?|나와요?|나옵니다|나옴|떠요|뜹니다|나요|납니다",
    ),
    ("G", rf"발생(?:해요|합니다|함)|(?:{_VERB}|발생)(?:돼요|됩니다|됨)"),
    ("t", r"(?:지금|이제)[은는]?"),
    ("b", rf"하{_YET}|근데|그런데"),
    ("r,", r"이고|이며|고"),
    ("r", rf"{_VERB}{_POLITE}?|입니다|이에요|예요|이다|임|이?야|[은는]|(?:호출|실행)?(?:하면|시)"),
    ("r", rf"의?(?:결과값?|결괏값|{_VERB}?값|출력)[은는이가]?"),
    ("R", r"발생(?:한다|시킨다|시킵니다)?|던진다|던집니다"),
    ("e", r"(?:예외|에러|오류)[이가을를]?"),
    ("~", r"정도.*|쯤.*|약|대략|근처.*|아마"),
    ("v", r"(?:참|거짓)(?:[이을입].*)?|빈"),
    ("c", r"때문.*"),
    ("k", r"이?면|경우.*|때"),
    ("s", r"예|예시|예제"),
    ("m", r"(?:만들|작성|구현|짜)(?:어|해)?(?:줘요?|주세요)?"),
    ("l", r"(?:리뷰|검토|확인|테스트)(?:해|해줘요?|해주세요)?"),
    (",", r"그리고|또"),
    ("", rf"[이가을를의도]|으?로|{_POLITE}|좀|줘요?|주세요|해줘요?|해주세요|부탁.*|감사.*|안녕.*|(?:코드|함수)[을를]?"),
)
_KOREAN_WORDS = [(symbols, re.compile(pattern)) for symbols, pattern in _KOREAN]

_MARKS = {
    "=": "== ===",
    ">": "-> --> => ==> = → ⇒ ⟶ ➞ ➔ ➡ –> —> :arrow_right:",
    "o": "!= <= >= < >",
    "~": "~ ≈ ~=",
    "?": "? ？",
    "!": "❌ ✗ ✘ 🐛 🤔 😡 😕 👎 💥 :x: :bug:",
    "y": "✅ ✓ ✔",
    ",": ", ; ( ) 、 •",
    "-": "- – — / |",
    ":": ":",
    "#": "# //",
    ".": ". ! 。",
    "": "` * _ \" ' “ ” ‘ ’ 🙏 \ufe0f",
}
_SYMBOLS |= {mark: symbols for symbols, marks in _MARKS.items() for mark in marks.split()}
MARK = "|".join(re.escape(mark) for mark in sorted(" ".join(_MARKS.values()).split(), key=len, reverse=True))


@lru_cache(4096)
def symbols_of(word: str) -> str:
    """The symbols of a word, a phrase or a mark."""
    plain = word.lower().replace("’", "'") if len(word) > 1 else word.lower()
    if plain in _SYMBOLS:
        return _SYMBOLS[plain]
    for symbols, pattern in _PHRASES.items():
        if re.fullmatch(pattern, plain):
            return symbols
    if plain.isascii():
        return "u"
    return next((symbols for symbols, pattern in _KOREAN_WORDS if pattern.fullmatch(plain)), "u")
