from tests.conversation import Conversation


async def test_a_plain_answer(office, slack, model):
    model.will("The total is 42.")
    thread = await Conversation.begin(slack, "what is the total?")
    await thread.sees("The total is 42.")
