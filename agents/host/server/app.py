"""An agent's HTTP routes: the JSON-RPC endpoint, erasure, its Agent Card, and /readyz."""

from a2a.server.routes import create_agent_card_routes
from a2a.types import a2a_pb2 as pb
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.routing import Route, Router

from threadesk.adapters.a2a import erasure
from threadesk.agents.host.server import rpc
from threadesk.agents.host.server.callers import KnownCallers
from threadesk.agents.host.server.erasure import Eraser
from threadesk.agents.host.server.tasks import Tasks


def build_app(tasks: Tasks, eraser: Eraser, card: pb.AgentCard, tokens: dict[str, bytes]) -> Router:
    """Routes an agent's requests. Those that touch tasks need one of the callers' tokens."""

    async def readiness(_: Request) -> PlainTextResponse:
        if not await tasks.store.is_reachable():
            return PlainTextResponse("the database does not answer", 503)
        if tasks.jobs.closed:
            return PlainTextResponse("draining", 503)
        return PlainTextResponse("ready")

    routes = [
        Route("/", rpc.endpoint(tasks), methods=["POST"], middleware=[Middleware(KnownCallers, tokens)]),
        Route(f"/{erasure.PATH}", eraser.endpoint, methods=["POST"], middleware=[Middleware(KnownCallers, tokens)]),
        Route("/readyz", readiness),
        *create_agent_card_routes(card, cache_control="max-age=60"),
    ]
    return Router(routes)
