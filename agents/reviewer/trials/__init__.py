"""Calls that nobody specified: makes them up, has them run, and picks the few that a person should see.

The same code and examples always give the same calls.

They start from the calls in the examples, doctests and tests, or else from the type hints, and vary their lengths,
orders, signs and constants. Short code also runs as small mutants, such as `<=` for `<`. A call is worth most when it
takes a branch that no example takes, then when it tells the code from a mutant that passes the examples, then when its
input or result is of a new class.

Results that depend on chance, the clock or files are not shown. That is read from the code's imports and calls, so
chance inside a third-party package goes unnoticed. A method is tried only on a new object.
"""
