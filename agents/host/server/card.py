"""The Agent Card that the host publishes."""

from importlib.metadata import version

from a2a.types import a2a_pb2 as pb
from google.protobuf.json_format import ParseDict

from threadesk.adapters.a2a.dialects.structured import URI
from threadesk.adapters.a2a.types import THREADESK
from threadesk.adapters.a2a.wire.card import WITHOUT_APPROVAL, Skill
from threadesk.adapters.runtime.jsontext import Json
from threadesk.agents.host.agent import Agent, ChatAgent
from threadesk.config.card import card_url

_MODES = ["text/plain", "application/json"]
_VERSIONS = ("1.0", "0.3")


def build_card(name: str, agent: Agent | ChatAgent, url: str) -> pb.AgentCard:
    """The card of an agent that listens at `url`. A configured public address takes its place."""
    url = card_url() or url
    interfaces = [{"url": url, "protocolBinding": "JSONRPC", "protocolVersion": each} for each in _VERSIONS]
    file_mode = "application/octet-stream" if agent.reads_files else "text/x-python"
    extensions = [_own_extension(agent), {"uri": URI, "description": "Questions and approvals carry a JSON Schema."}]
    card = {
        "name": name,
        "description": agent.description,
        "version": version("threadesk"),
        "supportedInterfaces": interfaces,
        "capabilities": {"streaming": True, "extensions": extensions},
        "securitySchemes": {"bearer": {"httpAuthSecurityScheme": {"scheme": "Bearer"}}},
        "securityRequirements": [{"schemes": {"bearer": {}}}],
        "defaultInputModes": [*_MODES, file_mode],
        "defaultOutputModes": _MODES,
        "skills": [_skill_entry(skill) for skill in agent.skills],
    }
    return ParseDict(card, pb.AgentCard())


def _own_extension(agent: Agent | ChatAgent) -> Json:
    """Threadesk's extension. It says which skills need no approval, since A2A's skills have no field for that."""
    description = "A repeated messageId starts nothing new. Verdicts and notes are marked."
    extension: Json = {"uri": THREADESK, "description": description}
    without_approval = [skill.id for skill in agent.skills if not skill.needs_approval]
    if without_approval:
        extension["params"] = {WITHOUT_APPROVAL: without_approval}
    return extension


def _skill_entry(skill: Skill) -> Json:
    tags = list(skill.tags) or [skill.id]
    return {"id": skill.id, "name": skill.name, "description": skill.description, "tags": tags}
