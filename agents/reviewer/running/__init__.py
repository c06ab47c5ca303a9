"""The parts of the execution check that stay outside the sandbox: what to ask of it, and what its answers mean.

The sandbox that loads the code is told only the calls. For `sorted(f(x)) == [1, 2]` it reports the value of `f(x)`, and
the rest is decided here, or in a second sandbox that never loads the code. Patching built-ins, the runner or `__eq__`
therefore does not help the code. Some comparisons can only be made beside it, such as `3 in tree` or `is`, and the
verdict marks those.
"""
