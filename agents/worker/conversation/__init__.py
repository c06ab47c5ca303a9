"""Understands what the person says over a thread, and asks where it cannot be sure."""
