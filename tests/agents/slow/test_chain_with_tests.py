"""Recipes and pasted tests through the three real agents. Every review starts pytest in the sandbox."""

import pytest

from tests.agents.chain.conftest import manager, urls
from tests.agents.chain.test_chain import GOOD
from tests.agents.chain.test_conversations import thread
from threadesk.adapters.a2a.reading import fenced
from threadesk.agents.host import data_of
from threadesk.agents.worker.cookbook import recipes

__all__ = ["manager", "thread", "urls"]


async def test_the_login_request_in_korean(thread):
    await thread.send("로그인 검증 함수를 만들어줘")
    card = thread.asked("approval")
    assert all(words in card for words in ("내장 레시피", "pbkdf2_hmac", "compare_digest"))
    await thread.reply("rename verify_login to authenticate", approved=False)
    assert "def authenticate(" in thread.asked("approval")
    await thread.reply(approved=True)
    assert thread.result().endswith("재작업 1회 · 검증 2회 · 규칙 기반 · 호출 0회 · 비용 0원")


@pytest.mark.parametrize("recipe", recipes(), ids=lambda recipe: recipe.function)
async def test_every_recipe_passes_its_first_review(thread, recipe):
    await thread.send(recipe.label["en"])
    assert fenced(recipe.code, "python") in thread.asked("approval")
    assert thread.verdicts == [(1, True)]


async def test_the_answer_to_our_own_question_reaches_its_recipe(thread):
    await thread.send("abc")
    await thread.reply("It should validate an email address")
    assert "def is_valid_email" in thread.asked("approval")


async def test_a_near_recipe_is_offered(thread):
    await thread.send("slugify a title for my shop")
    thread.asked("choice")
    await thread.reply("No, something else")
    assert "your own Python code" in thread.said()
    await thread.send("slugify a title for my blog pages")
    await thread.reply("URL slug from a title")
    assert "def slugify" in thread.asked("approval")


async def test_a_test_file_follows_a_rename(thread):
    tests = (
        "import pytest\nimport calc\nfrom calc import add\n\n@pytest.fixture\ndef two():\n    return 2\n\n"
        "def test_add(two):\n    assert add(two, b=1) == calc.add(1, 2) == 3"
    )
    await thread.send(f"```{GOOD}```\nand its tests\n```{tests}```")
    await thread.reply("rename add to plus, rename b to other", approved=False)
    await thread.reply(approved=True)
    assert "plus(two, other=1) == calc.plus(1, 2)" in data_of(thread.task)["draft"]["test_file"]
