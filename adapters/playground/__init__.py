"""A Slack stand-in on loopback that drives a real Bolt app over the real wire."""

from threadesk.adapters.playground.delivery import NotAcknowledged
from threadesk.adapters.playground.reading import buttons, feedback_buttons, pings, shown, tables, tasks
from threadesk.adapters.playground.server import Playground

__all__ = ["NotAcknowledged", "Playground", "buttons", "feedback_buttons", "pings", "shown", "tables", "tasks"]
