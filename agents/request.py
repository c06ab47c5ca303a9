"""The old home of `read`, for the tests that still import it from here."""

from threadesk.agents.code.request import read

__all__ = ["read"]
