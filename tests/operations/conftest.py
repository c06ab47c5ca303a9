from tests.bot.conftest import agent, closed_office, office, slack  # noqa: F401
from tests.host.conftest import journal  # noqa: F401
