"""The reviewer: checks a Python function, runs its examples in a sandbox, and gives a verdict."""
