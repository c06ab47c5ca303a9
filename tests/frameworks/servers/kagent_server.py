"""kagent's Python runtime, as it runs without a cluster."""

import os

import shop
import uvicorn
from a2a.types import AgentCapabilities, AgentCard
from google.adk.agents import Agent
from kagent.adk import KAgentApp
from kagent.adk._approval import make_approval_callback, strip_confirmation_parts_callback
from kagent.adk.models import OpenAI
from kagent.adk.tools.ask_user_tool import AskUserTool


def new_agent():
    return Agent(
        name="shop",
        description=shop.DESCRIPTION,
        model=OpenAI(type="openai", model=shop.MODEL, base_url=shop.MODEL_URL, api_key=shop.MODEL_KEY),
        tools=[shop.lookup, shop.refund, AskUserTool()],
        before_tool_callback=make_approval_callback({"refund"}),
        before_model_callback=strip_confirmation_parts_callback,
    )


card = AgentCard(
    name="shop",
    description=shop.DESCRIPTION,
    url=f"http://{shop.HOST}:{shop.PORT}/",
    version="1",
    capabilities=AgentCapabilities(streaming=True),
    default_input_modes=["text"],
    default_output_modes=["text"],
    skills=[],
)
app = KAgentApp(new_agent, card, os.environ["KAGENT_URL"], "shop", stream=True).build(local=True)
uvicorn.run(app, host=shop.HOST, port=shop.PORT)
