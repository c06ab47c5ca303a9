"""The orchestrator and its consoles."""
