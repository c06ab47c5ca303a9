"""The static checks that ruff serves: which rules run, what each one weighs, and how it is worded."""
