from tests.bot.conftest import slack

__all__ = ["slack"]
