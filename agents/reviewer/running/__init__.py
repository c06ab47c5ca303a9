"""The parts of the execution check that stay outside the sandbox: what to ask of it, and what its answers mean."""
