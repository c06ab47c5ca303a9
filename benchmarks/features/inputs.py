"""Varied inputs from a seed, so that nothing is tuned to one text."""

from random import Random

_ENGLISH = "the report shows that each region's total rose after we moved retries into a queue and kept one index"
_KOREAN = "지난 분기 매출은 모든 지역에서 늘었고 재시도를 대기열로 옮긴 뒤 오류가 크게 줄었습니다"


def sentence(dice: Random) -> str:
    words = dice.choices(dice.choice((_ENGLISH, _KOREAN)).split(), k=dice.randint(5, 16))
    words[2] = dice.choice(("{}", "{}", "**{}**", "`{}`", "*{}*", "[{}](https://example.com/a)")).format(words[2])
    return " ".join(words) + "."


def _block(dice: Random) -> str:
    lines = range(dice.randint(2, 7))
    match dice.choice(("prose", "prose", "list", "table", "code", "heading")):
        case "list":
            marker = dice.choice(("-", "1."))
            return "\n".join(f"{marker} {sentence(dice)}" for _ in lines)
        case "table":
            rows = (f"| {dice.choice(_KOREAN.split())} | {dice.randrange(10**6):,} |" for _ in lines)
            return "\n".join(("| 항목 | Total |", "|---|--:|", *rows))
        case "code":
            return f"```python\n{function(dice, 2 * len(lines))}\n```"
        case "heading":
            return f"## {sentence(dice)}"
    return " ".join(sentence(dice) for _ in lines)


def markdown(dice: Random, characters: int) -> str:
    blocks = []
    while characters > 0:
        blocks.append(_block(dice))
        characters -= len(blocks[-1]) + 2
    return "\n\n".join(blocks)


def chunks(dice: Random, count: int) -> list[str]:
    """Cut anywhere, as a model's tokens are."""
    text = markdown(dice, 10 * count)
    cuts = sorted(dice.sample(range(1, len(text)), count - 1))
    return [text[start:end] for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True)]


def table(dice: Random, size: int) -> bytes:
    """In ASCII: the playground repeats a whole file in its events, where escapes would pass the limit of a body."""
    return "".join(f"{number:07},{dice.randbytes(20).hex()}\n" for number in range(size // 49)).encode()


def function(dice: Random, lines: int) -> str:
    """It doubles any weight from 0 up."""
    cases = (
        f"    if weight == -{number + 1}:  # {dice.choice(_KOREAN.split())}\n        return {dice.randrange(999)}"
        for number in range(lines // 2)
    )
    return "\n".join(
        ("def fee(weight: int) -> int:", '    """The fee for a weight."""', *cases, "    return weight * 2")
    )


def examples(dice: Random, count: int) -> str:
    forms = ("fee({}) == {}", "fee({}) -> {}", "- fee({}) should return {}", "fee({})은 {}을 반환해야 합니다")
    return "\n".join(dice.choice(forms).format(each, 2 * each) for each in dice.sample(range(10 * count), count))


def markdown_table(dice: Random, rows: int) -> str:
    lines = (f"| {dice.choice(_KOREAN.split())} | **{dice.randrange(10**6):,}** | `r{n}` |" for n in range(rows))
    return "\n".join(("| 항목 | Total | Region |", "|---|--:|---|", *lines))


def arguments(dice: Random, count: int) -> dict[str, object]:
    """Of a tool call. The first is a number, for an edit to change."""
    others = {f"item_{n}": dice.choice((dice.randrange(999), sentence(dice), {"sku": n})) for n in range(count - 1)}
    return {"dollars": dice.randrange(999)} | others


def dict_examples(dice: Random, count: int) -> str:
    orders = ({"id": n, "lines": [{"sku": dice.randrange(999), "tags": ["a", "b"]}]} for n in range(count))
    return "\n".join(f"summary({order}) == {{'id': {order['id']}}}" for order in orders)


def doubts(dice: Random, count: int) -> str:
    forms = ("fee({}) is about {}", "fee({}) still returns {}, why?", "fee({}) should be {} dollars")
    return "\n".join(dice.choice(forms).format(each, 2 * each) for each in dice.sample(range(10 * count), count))


def tests(dice: Random, count: int) -> str:
    weights = dice.sample(range(10 * count), count)
    cases = (f"def test_weight_{each}():\n    assert fee({each}) == {2 * each}" for each in weights)
    return "\n\n\n".join(("from fees import fee", *cases))
