"""A whole agent: it counts the words of a request and of its attached text files."""

from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime

from threadesk.agents.host import Agent, Assignment, Skill, State


async def count(state: State, runtime: Runtime[Assignment]) -> State:
    job = runtime.context
    _, colon, after = job.text.partition(":")  # as in "word count: some text"
    words = [word for word in (after if colon else job.text).split() if any(map(str.isalnum, word))]
    return {"outcome": {"text": f"단어 수: {len(words)}" if job.language == "ko" else f"Words: {len(words)}"}}


agent = Agent(
    description="Counts words.",
    skills=[Skill("wordcount", "Word count", "Counts the words of a text.", tags=("count the words", "단어 수"))],
    graph=StateGraph(State, context_schema=Assignment).add_node(count).add_edge(START, "count"),
)
