"""Calls that nobody specified: makes them up, has them run, and picks the few that a person should see.

The same code and examples always give the same calls.
"""
