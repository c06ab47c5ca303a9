"""Measurements and long runs. Each is a `python -m benchmarks.NAME`."""
