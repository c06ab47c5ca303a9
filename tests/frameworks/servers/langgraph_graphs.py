"""Graphs for LangGraph's server, which guard the refund with `interrupt()` or with LangChain's middleware."""

import shop
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_openai import ChatOpenAI
from langgraph.types import interrupt

model = ChatOpenAI(model=shop.MODEL, base_url=shop.MODEL_URL, api_key=shop.MODEL_KEY)


def refund(order: int, amount: int) -> str:
    """Refunds an order."""
    if interrupt({"action": "refund", "order": order, "amount": amount}):
        return shop.refund(order, amount)
    return "The refund was declined."


def refund_in_full(order: int) -> str:
    """Refunds all of an order."""
    if interrupt(f"Refund all of order {order}?"):
        return shop.refund(order, 100)
    return "The refund was declined."


def ask_address() -> str:
    """Asks where to send the parcel."""
    return f"Send it to {interrupt('Where should the parcel go?')}."


def guarded_by_middleware(**options):
    middleware = HumanInTheLoopMiddleware(interrupt_on={"refund": True}, **options)
    return create_agent(model, [shop.lookup, shop.refund], middleware=[middleware])


with_interrupt = create_agent(model, [shop.lookup, refund, refund_in_full, ask_address])
with_middleware = guarded_by_middleware()
with_middleware_per_call = guarded_by_middleware(interrupt_mode="per_call")
