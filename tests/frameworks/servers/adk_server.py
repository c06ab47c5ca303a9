"""Google ADK behind `to_a2a`. With the argument `newer`, it uses the newer executor and streams the model's tokens."""

import os
import sys

import shop
import uvicorn
from fastapi.openapi.models import OAuth2, OAuthFlowAuthorizationCode, OAuthFlows
from google.adk.a2a.converters.request_converter import convert_a2a_request_to_agent_run_request
from google.adk.a2a.executor.a2a_agent_executor import A2aAgentExecutor, A2aAgentExecutorConfig
from google.adk.a2a.utils.agent_to_a2a import to_a2a
from google.adk.agents import Agent
from google.adk.agents.run_config import StreamingMode
from google.adk.auth import AuthConfig, AuthCredential, AuthCredentialTypes, OAuth2Auth
from google.adk.models.lite_llm import LiteLlm
from google.adk.tools import FunctionTool, LongRunningFunctionTool
from google.adk.tools.authenticated_function_tool import AuthenticatedFunctionTool

OAUTH_URL = os.environ["OAUTH_URL"]


def ask_manager(order: int, amount: int) -> None:
    """Opens a ticket that a manager decides later."""


def calendar(credential: AuthCredential) -> dict:
    """Reads the person's calendar, after they sign in."""
    return {"read_with": credential.oauth2.access_token}


def calendar_sign_in():
    flow = OAuthFlowAuthorizationCode(
        authorizationUrl=f"{OAUTH_URL}/authorize", tokenUrl=f"{OAUTH_URL}/token", scopes={"calendar": "Read"}
    )
    client = OAuth2Auth(client_id="shop", client_secret="shop-client-secret", redirect_uri=f"{OAUTH_URL}/done")
    return AuthConfig(
        auth_scheme=OAuth2(flows=OAuthFlows(authorizationCode=flow)),
        raw_auth_credential=AuthCredential(auth_type=AuthCredentialTypes.OAUTH2, oauth2=client),
    )


def streamed_request(context, part_converter):
    request = convert_a2a_request_to_agent_run_request(context, part_converter)
    request.run_config.streaming_mode = StreamingMode.SSE
    return request


def newer_executor(runner):
    config = A2aAgentExecutorConfig(request_converter=streamed_request)
    return A2aAgentExecutor(runner=runner, config=config, force_new_version=True)


agent = Agent(
    name="shop",
    description=shop.DESCRIPTION,
    model=LiteLlm(f"openai/{shop.MODEL}", api_base=shop.MODEL_URL, api_key=shop.MODEL_KEY),
    tools=[
        shop.lookup,
        FunctionTool(shop.refund, require_confirmation=True),
        LongRunningFunctionTool(ask_manager),
        AuthenticatedFunctionTool(func=calendar, auth_config=calendar_sign_in()),
    ],
)
executor_factory = newer_executor if "newer" in sys.argv else None
app = to_a2a(agent, host=shop.HOST, port=shop.PORT, agent_executor_factory=executor_factory)
uvicorn.run(app, host=shop.HOST, port=shop.PORT)
