"""Serves a LangGraph graph as a durable A2A agent. These names are all that a graph needs."""

from threadesk.adapters.a2a.prompt import Corrections, Observation
from threadesk.adapters.a2a.types import File
from threadesk.adapters.a2a.wire.card import Skill
from threadesk.adapters.a2a.wire.identity import Decision, Identity, Profile
from threadesk.adapters.model import Reply
from threadesk.agents.host.agent import Agent, Failure, Outcome, OutcomeFile, State, data_of
from threadesk.agents.host.budget import Usage
from threadesk.agents.host.runtime.assignment import Assignment

__all__ = [
    "Agent",
    "Assignment",
    "Corrections",
    "Decision",
    "Failure",
    "File",
    "Identity",
    "Observation",
    "Outcome",
    "OutcomeFile",
    "Profile",
    "Reply",
    "Skill",
    "State",
    "Usage",
    "data_of",
]
