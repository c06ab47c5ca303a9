"""Typed settings and the message catalogue."""
