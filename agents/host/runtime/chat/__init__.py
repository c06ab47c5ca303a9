"""Runs an ordinary LangGraph graph on `messages`, which knows nothing of this host."""
