"""Whole messages, read and then reviewed: right code passes on their examples, and wrong code fails on them."""

import pytest

from threadesk.agents.code.request import read

CODE = 'def f(x):\n    """Doubles."""\n    if x == -1:\n        raise ValueError(x)\n    return x * 2'


@pytest.mark.parametrize(
    "message",
    [
        *("f(1) = 2.", "1) f(1) ⇒ 2", "*f(1) == 2*", "f(1) should be equal to 2", "f(1): 2", "f(1)  # => 2"),
        *("f(1)은 2", "f(1)의 결과는 2여야 해", "f(1)을 호출하면 2를 반환", "f(-1)은 ValueError를 발생"),
        *("f(-1) raises an error", "f(-1) # raises ValueError", 'f(-1) throws ValueError("no")'),
        "with pytest.raises(ValueError):\n    f(-1)",
        *("f(1) returns 3 but should return 2", "`f(1)` gives 3 instead of 2", "f(1)이 3을 반환하는데 2여야 해"),
        *("f(1) -> 2 // twice", "f(1) should not return 3", "f(1)은 3이 아니어야 해", "f(1) + f(2) == 6"),
        "import math\nf(math.floor(1.5)) == 2",
        "xs = [1]\nf(xs) -> [1, 1]",
        "xs = [1]\nwanted = [1, 1]\nf(xs) == wanted",
        "result = f(1)\nresult == 2",
        "f([1]) ==\n[1,\n 1]",
        "Input: x = 1\nOutput: 2",
        "input: “a”, output: “aa”; input: 2 -> output: 4",
        "입력: 1 출력: 2",
        "```def test_zero():\n    assert f(0) == 0\n\nif __name__ == '__main__':\n    n = 1\n    assert f(n) == 2```",
        "```def test_zero():\n    assert f(0) == 0\n\nprint(f(1))  # 2```",
    ],
)
async def test_an_example_tells_right_from_wrong(review, message):
    for code, passes in ((CODE, True), (CODE.replace("* 2", "* 3").replace("== -1", "== -9"), False)):
        request = read(f"```{code}```\n{message}")
        verdict = await review(request.code, *request.examples)
        assert (verdict.passed, verdict.unreadable, verdict.untested) == (passes, (), False), verdict.text
