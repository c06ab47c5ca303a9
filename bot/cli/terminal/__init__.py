"""The terminal console: a client of the bot's local API, which shows and asks but decides nothing."""
