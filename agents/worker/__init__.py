"""The worker: drafts a Python function, by rules or with a model, and reworks it until the reviewer passes it."""
