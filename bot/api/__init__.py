"""The HTTP API on the bot's port, by which callers ask people. docs/callers.md is its manual."""
