"""Runs a task's graph, with the pauses, delegations and model calls that it makes."""
