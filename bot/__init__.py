"""The desk and its consoles."""
