"""Agno behind AgentOS."""

import shop
import uvicorn
from agno.agent import Agent
from agno.db.sqlite import SqliteDb
from agno.models.openai.like import OpenAILike
from agno.os import AgentOS
from agno.tools import tool

agent = Agent(
    id="shop",
    name="shop",
    description=shop.DESCRIPTION,
    model=OpenAILike(id=shop.MODEL, base_url=shop.MODEL_URL, api_key=shop.MODEL_KEY),
    tools=[shop.lookup, tool(requires_confirmation=True)(shop.refund)],
    db=SqliteDb(db_file="agno.db"),
    add_history_to_context=True,
    telemetry=False,
)
app = AgentOS(agents=[agent], a2a_interface=True, telemetry=False).get_app()
uvicorn.run(app, host=shop.HOST, port=shop.PORT)
