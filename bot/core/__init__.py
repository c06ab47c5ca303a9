"""The orchestrator: all the logic that every console shares."""
