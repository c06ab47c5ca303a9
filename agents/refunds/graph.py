"""An ordinary LangChain agent for a made-up shop. It looks an order up, and refunds it once a person agrees."""

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain.tools import tool

from .model import ScriptedModel

ORDERS = {
    1042: {"item": "teapot", "paid": 48},
    1043: {"item": "kettle", "paid": 65},
}


@tool
def look_up_order(order: int) -> dict[str, object]:
    """Finds what was bought in an order, and how many dollars were paid."""
    return {"order": order, **ORDERS.get(order, {})}


@tool
def refund(order: int, dollars: float, reason: str) -> str:
    """Pays some or all of an order's price back to the customer."""
    if order not in ORDERS:
        return f"Nothing was refunded: there is no order {order}."
    return f"Refunded ${dollars:,.2f} for order {order} ({reason})."


agent = create_agent(
    ScriptedModel(),  # any chat model goes here
    tools=[look_up_order, refund],
    system_prompt="You handle refunds. Look the order up before you refund it.",
    middleware=[
        HumanInTheLoopMiddleware(
            {
                "refund": {
                    "allowed_decisions": ["approve", "edit", "reject"],
                    "description": "This pays money back to the customer.",
                }
            }
        )
    ],
)
