"""Messages as hurried developers type them, each with what was meant. Written and labelled by a model.

`meant` holds the examples that the person stated. A `vague` message states none for sure, or one that only a
question can settle.
"""

from dataclasses import dataclass

from threadesk.agents.code.examples import as_read


@dataclass(frozen=True)
class Message:
    text: str
    meant: tuple[str, ...]
    vague: bool


def clear(text, *meant):
    return Message(text, meant, vague=False)


def vague(text, *meant):
    return Message(text, meant, vague=True)


def misreading(message, examples, asked):
    """What was read wrongly with no question. `asked` holds the call of each question."""
    found = [as_read(example) for example in examples]
    invented = [example for example in found if example not in message.meant]
    dropped = [
        example
        for example in message.meant
        if example not in found and not any(call and call in example for call in asked)
    ]
    return invented + dropped


# Written before the grammar was.
FIRST = [
    clear("is_leap(1900) returns True, should be False", "is_leap(1900) == False"),
    clear("median([1,2,3,4]) -> 3 (should be 2.5)", "median([1,2,3,4]) == 2.5"),
    clear("is_leap(1900) True 나오는데 False가 맞아요", "is_leap(1900) == False"),
    clear(
        "median([1,2,3]) == 2 works, but I expect median([1,2,3,4]) to be 2.5",
        "median([1,2,3]) == 2",
        "median([1,2,3,4]) == 2.5",
    ),
    vague("it still says median([1,2,3,4]) returns 3, why?"),
    clear("fixed it, is_leap(1900) is False now", "is_leap(1900) == False"),
    clear("add(2, 2) should be 4 not 5", "add(2, 2) == 4"),
    clear("add(2, 2) is not 5, 4", "add(2, 2) == 4"),
    clear("slug('A B'): expected 'a-b', got 'a b'", "slug('A B') == 'a-b'"),
    clear("slug('A B') got 'a b' expected 'a-b'", "slug('A B') == 'a-b'"),
    vague("total([1, 2]) was 3 now 4"),
    clear("fib(0) is 0 and fib(10) is 55", "fib(0) == 0", "fib(10) == 55"),
    clear("parse('1,2') should give\n[1, 2]", "parse('1,2') == [1, 2]"),
    clear("s = Stack()\ns.push(1)\ns.pop() == 1", "s = Stack()", "s.push(1)", "s.pop() == 1"),
    clear("Stack().pop() raises IndexError", "Stack().pop() raises IndexError"),
    clear("norm('a') == norm('A')", "norm('a') == norm('A')"),
    vague("timeout(3) should be 8 seconds", "timeout(3) == 8"),
    vague("mean([1, 2, 4.5]) is about 2.5", "assert abs(mean([1, 2, 4.5]) - 2.5) <= 0.05"),
    vague("shouldn't clamp(11, 0, 10) be 10?", "clamp(11, 0, 10) == 10"),
    clear("| call | expected |\n|---|---|\n| sq(2) | 4 |\n| sq(-3) | 9 |", "sq(2) == 4", "sq(-3) == 9"),
    clear(
        "    def test_even():\n>       assert median([1, 2, 3, 4]) == 2.5\nE       assert 3 == 2.5\n"
        "E        +  where 3 = median([1, 2, 3, 4])",
        "median([1, 2, 3, 4]) == 2.5",
    ),
    vague(
        'Traceback (most recent call last):\n  File "a.py", line 9, in <module>\n    avg([])\n'
        "ZeroDivisionError: division by zero"
    ),
    vague("bug: count_words('') returns 1"),
    vague("round_half(2.5) gives 2 which is wrong"),
    vague("avg([]) throws ZeroDivisionError, pls fix"),
    clear("avg([]) raises ZeroDivisionError but it should return 0", "avg([]) == 0"),
    clear("sign(0) must not be 1", "sign(0) != 1"),
    vague("is_prime(1) is wrong"),
    vague("price(2) in production is 19"),
    clear("await fetch(1) == 2", "await fetch(1) == 2"),
    vague("why does dedupe([1,1]) return [1,1]"),
    vague("I thought area(2) = 4 but no"),
    clear("check_age(-1) should raise ValueError, not return None", "check_age(-1) raises ValueError"),
    clear("`trim(' a ')` → `'a'`, `trim('')` → `''`", "trim(' a ') == 'a'", "trim('') == ''"),
    clear("write merge(a, b) that merges two sorted lists"),
    clear("can you look at parse_date() when you get a sec"),
    vague("rank(3) returns 2 or 3 depending on ties"),
    vague("f(1) returns 2 plus 3", "f(1) == 5"),
    clear("to_int('7') returns '7'. It should be 7.", "to_int('7') == 7"),
    clear("pad('a', 3)\nexpected: 'a  '\nactual: 'a'", "pad('a', 3) == 'a  '"),
    vague("is_even(2) and is_even(4) are both True", "is_even(2) == True", "is_even(4) == True"),
    clear("add(1, 2)는 3이어야 해요", "add(1, 2) == 3"),
    clear("add(1, 2)는 4가 아니라 3이에요", "add(1, 2) == 3"),
    vague("median([1,2,3,4]) 아직도 3 나오는데 왜죠?"),
    vague("버그: is_leap(1900)은 True를 반환합니다"),
    clear("div(1, 0) 하면 ValueError 나야 함", "div(1, 0) raises ValueError"),
    clear("fib(1)은 1이고 fib(5)는 5입니다", "fib(1) == 1", "fib(5) == 5"),
    clear("sign(0)은 1이면 안 돼요", "sign(0) != 1"),
    vague("fee(100)은 3 정도 나와야 해요", "assert abs(fee(100) - 3) <= 0.5"),
    clear("grade(90) 기대값 'A', 실제 'B'", "grade(90) == 'A'"),
]

# Written after it, by another writer.
SECOND = [
    vague("hmm is_leap(2100) gives me True but thats wrong, 2100 isnt leap"),
    vague("is_leap(1900) -> True ❌"),
    vague("is_leap(1900)이 True로 나옴;; 버그"),
    vague("median([1,2,3])=2 ok. for [1,2,3,4] i want 2.5", "median([1,2,3]) == 2"),
    clear("expected median([1,3]) to give 2.0, got 3", "median([1,3]) == 2.0"),
    vague("median([1, 2, 3, 4]) == 3 or 4"),
    vague("tax(100) == 7 :("),
    vague("tax(100) == 7 lol no"),
    vague("prod says tax(100) = 7"),
    vague("tax(100) = 7, finance is furious"),
    clear("tax(100) shud be 8", "tax(100) == 8"),
    vague("tax(100) -> 7 (8 expected)", "tax(100) == 8"),
    vague("tax(100) == 7\nnope, 8", "tax(100) == 8"),
    vague("tax(100) == 8 (currently 7)", "tax(100) == 8"),
    vague("old: tax(100) == 7\nnew: tax(100) == 8", "tax(100) == 8"),
    vague("tax(100) is 7 atm"),
    vague("tax(100) keeps returning 7"),
    vague("make it so tax(100) stops returning 7", "tax(100) != 7"),
    vague("never tax(100) == 0", "tax(100) != 0"),
    clear("tax(100)==8 tax(0)==0", "tax(100) == 8", "tax(0) == 0"),
    vague("tax(100), tax(200) -> 8, 16", "tax(100) == 8", "tax(200) == 16"),
    vague("pct(1, 4) should be 25%", "pct(1, 4) == 25"),
    vague("half(5) = 2,5", "half(5) == 2.5"),
    vague("initials('ada lovelace') should be AL", "initials('ada lovelace') == 'AL'"),
    vague("tax(-1) should blow up", "tax(-1) raises Exception"),
    vague("tax(100) == 8, actually make that 9", "tax(100) == 9"),
    vague("tax(100)은 7 나오면 틀린 거예요", "tax(100) != 7"),
    vague("tax(100) = 7 이거 맞나"),
    vague("지금 tax(100) = 7 인데 8로 바꿔줘", "tax(100) == 8"),
    clear("tax(100) 넣으면 8 나와야 됨", "tax(100) == 8"),
]
