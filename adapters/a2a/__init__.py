"""A client for A2A agents."""
