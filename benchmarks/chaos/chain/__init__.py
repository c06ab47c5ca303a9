"""The first cast: the built-in manager, worker and reviewer."""
