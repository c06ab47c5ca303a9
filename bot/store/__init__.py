"""The bot's one store. All of its shared SQL is in this package."""
