"""Strands behind its `A2AServer`. A hook interrupts the refund."""

import shop
from strands import Agent, tool
from strands.hooks import BeforeToolCallEvent, HookProvider
from strands.models.openai import OpenAIModel
from strands.multiagent.a2a import A2AServer


class RefundApproval(HookProvider):
    def register_hooks(self, registry):
        registry.add_callback(BeforeToolCallEvent, self.approve)

    def approve(self, event):
        if event.tool_use["name"] != "refund":
            return
        answer = event.interrupt("refund", reason=event.tool_use["input"])
        if answer not in ("y", "yes"):
            event.cancel_tool = "The refund was declined."


def new_agent(context_id):
    return Agent(
        name="shop",
        description=shop.DESCRIPTION,
        model=OpenAIModel(model_id=shop.MODEL, client_args={"base_url": shop.MODEL_URL, "api_key": shop.MODEL_KEY}),
        tools=[tool(shop.lookup), tool(shop.refund)],
        hooks=[RefundApproval()],
        callback_handler=None,
    )


A2AServer(agent_factory=new_agent, host=shop.HOST, port=shop.PORT).serve()
