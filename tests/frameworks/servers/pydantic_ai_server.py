"""Pydantic AI behind fasta2a."""

import shop
import uvicorn
from fasta2a.pydantic_ai import agent_to_a2a
from pydantic_ai import Agent, DeferredToolRequests, Tool
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider

agent = Agent(
    OpenAIChatModel(shop.MODEL, provider=OpenAIProvider(base_url=shop.MODEL_URL, api_key=shop.MODEL_KEY)),
    name="shop",
    tools=[shop.lookup, Tool(shop.refund, requires_approval=True)],
    output_type=[str, DeferredToolRequests],
)
app = agent_to_a2a(agent, url=f"http://{shop.HOST}:{shop.PORT}", description=shop.DESCRIPTION)
uvicorn.run(app, host=shop.HOST, port=shop.PORT)
