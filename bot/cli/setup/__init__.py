"""The commands that lead from an install to a working workspace."""
