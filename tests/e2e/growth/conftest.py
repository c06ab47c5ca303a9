from tests.bot.conftest import agent, closed_office, office, slack  # noqa: F401
