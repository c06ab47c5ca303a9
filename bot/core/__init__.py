"""The desk: all that the bot decides, whichever console a person uses."""
