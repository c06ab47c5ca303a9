"""Messages that ask for no work, and skills that need no approval."""

from contextlib import AsyncExitStack, asynccontextmanager

import pytest
from langgraph.graph import START, StateGraph

from tests.agents.chain.conftest import start
from tests.agents.chain.test_chain import GOOD, WRONG, Thread
from tests.agents.host.serving import agent_config, calling, in_process
from threadesk.agents.code.request import CodeRequest, Doubt, read
from threadesk.agents.host import Agent, Assignment, Skill, State
from threadesk.agents.manager.interpret import asks_about_abilities, is_thanks, is_vague, may_be_talk
from threadesk.config.peers import PeerConfig

ABOUT_ABILITIES = [
    "what can you do?",
    "Hi! What else can you help me with?",
    "who are you",
    "how does this work?",
    "what are your skills",
    "What kinds of things can I ask?",
    "what do you do",
    "what are you capable of?",
    "how do I use this bot?",
    "help",
    "yo what are you able to do",
    "howdy partner, what can you do for me?",
    "quick question: what're you able to help with",
    "sup, what can u do lol",
    "um so what exactly is your job here",
    "heya whatcha do",
    "what stuff do you know how to do?",
    "야 너 뭐 할 수 있어 ㅋㅋ",
    "뭘 할 수 있어?",
    "너 뭐 할 줄 알아?",
    "어떤 기능이 있나요?",
    "무엇을 도와줄 수 있나요",
    "이거 어떻게 써요?",
    "사용법 알려줘",
    "할 수 있는 게 뭐야",
]
SMALL_TALK = [
    "looks good, ship it",
    "LGTM 🚀",
    "thanks, that saved my afternoon",
    "keep the original",
    "let's stick with what I had",
    "never mind",
    "no thanks",
    "I'll take it from here",
    "you're a lifesaver",
    "haha nice one",
    "good morning",
    "hi",
    "how are you?",
    "brb, lunch",
    "I'll use it tomorrow",
    "my teammate will be happy",
    "hmm",
    "that's all for today",
    "have a nice weekend!",
    "sorry, wrong thread",
    "merging now",
    "wow that was fast",
    "will do",
    "좋네요, 배포할게요",
    "원래대로 둘게요",
    "덕분에 살았어요",
    "오늘은 여기까지 할게요",
    "ㅋㅋㅋ",
    "점심 먹고 올게요",
    "됐어요 괜찮습니다",
    "주말 잘 보내세요",
    "내일 팀에 공유할게요",
]
REQUESTS = [
    "fix sorting, what can you do?",
    "what can you do to make it faster?, write a function for that",
    "thanks, now make it handle negatives",
    "looks good but rename add to plus",
    "it should ignore case",
    "good. add(1, 2) == 3",
    "고마워요, 음수도 처리해 주세요",
    "이메일 검증 함수 만들 수 있어?",
]


@pytest.fixture
def thread(manager):
    return Thread(manager)


@pytest.mark.parametrize("text", ABOUT_ABILITIES)
def test_a_question_about_abilities_is_recognised(text):
    assert asks_about_abilities(read(text))


@pytest.mark.parametrize("text", REQUESTS)
def test_a_request_is_not_taken_for_talk(text):
    request = read(text)
    assert not (asks_about_abilities(request) or is_thanks(request) or may_be_talk(request))


@pytest.mark.parametrize(
    "material", [{"doubts": (Doubt("f(1) 2?", "f(1)"),)}, {"foreign": "SQL"}, {"test_file": "def test_f(): ..."}]
)
def test_what_only_the_worker_can_answer_is_neither_vague_nor_thanks(material):
    request = CodeRequest(prose="thanks", **material)
    assert not (is_vague(request, follows=False) or is_thanks(request) or may_be_talk(request))


@pytest.mark.parametrize("approved", [True, False])
async def test_small_talk_ends_nothing_with_an_error_and_loses_no_example(thread, approved):
    await thread.send(f"```{GOOD}```\nadd(1, 2) == 3")
    await thread.reply(approved=approved)
    for text in SMALL_TALK[approved::2]:
        await thread.send(text)
        assert thread.task.state == "completed", (text, thread.task.message.text)
        assert "BRAIN" not in thread.result()
    await thread.send(f"```{WRONG}```")
    assert thread.verdicts == [(1, False)]


@pytest.mark.parametrize(("approved", "words"), [(True, "yours to ship"), (False, "no approved result")])
async def test_ship_it_is_told_what_was_approved(thread, approved, words):
    await thread.send(f"```{GOOD}```\nadd(1, 2) == 3")
    await thread.reply(approved=approved)
    await thread.send("thanks")
    await thread.send("looks good, ship it")
    assert words in thread.result()


async def test_abilities_are_told_in_answer_to_our_own_question_too(thread):
    await thread.send("hi")
    await thread.reply("what can you do?")
    assert "Review your code" in thread.asked("question")
    await thread.reply(f"```{GOOD}```\nadd(1, 2) == 3")
    assert thread.asked("approval")


@asynccontextmanager
async def clerk(options):
    async def answer(state):
        return {"outcome": {"text": "Noon.", "files": [{"name": "time.txt", "content": "12:00"}]}}

    skills = [Skill("clock", "Clock", "Tells the time.", needs_approval=False), Skill("memo", "Memo", "Drafts one.")]
    yield Agent(
        "A clerk.", skills, StateGraph(State, context_schema=Assignment).add_node(answer).add_edge(START, "answer")
    )


async def test_other_skills_are_listed_and_only_a_declared_one_skips_approval(urls, tmp_path):
    async with AsyncExitStack() as stack:
        config = agent_config("clerk", f"{__name__}:clerk", accepts_from=("manager",))
        clerk_url = await stack.enter_async_context(in_process(config, tmp_path))
        delegates = [PeerConfig(name="worker", url=urls["worker"]), PeerConfig(name="clerk", url=clerk_url)]
        url = await start(stack, tmp_path, "manager", delegates=delegates)
        thread = Thread(await stack.enter_async_context(calling("manager", url)))
        for question, own in (("what can you do?", "Review your code"), ("뭘 할 수 있어?", "코드 검증")):
            await thread.send(question)
            assert own in thread.result()
            assert thread.result().endswith("- Clock: Tells the time.\n- Memo: Drafts one.")
        await thread.send("ask the clock")
        assert thread.result().startswith("Noon.")
        assert thread.files() == {"time.txt": "12:00"}
        await thread.send("a memo on lunch")
        assert "Noon." in thread.asked("approval")
