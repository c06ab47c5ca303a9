from tests.agents.reviewer.conftest import home, review, sandbox_home

__all__ = ["home", "review", "sandbox_home"]
