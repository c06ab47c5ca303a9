"""Takes tasks through the bot while everything around them breaks, and counts what went wrong."""
