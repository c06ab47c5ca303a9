"""Reads Markdown the same way for every console."""
