"""Serves a LangGraph graph as a durable A2A agent. These names are all that a graph needs."""

from threadesk.adapters.a2a.card import Skill
from threadesk.agents.host.agent import Agent, Failure, Outcome, State, data_of
from threadesk.agents.host.assignment import Assignment

__all__ = ["Agent", "Assignment", "Failure", "Outcome", "Skill", "State", "data_of"]
