"""The A2A endpoint: who may call, the Agent Card, and what a caller can do with its tasks."""
