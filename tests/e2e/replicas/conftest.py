from tests.agents.host.conftest import journal  # noqa: F401
from tests.bot.conftest import agent, closed_office, slack  # noqa: F401
