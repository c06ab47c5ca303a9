"""A run's life, and the limits on it."""
