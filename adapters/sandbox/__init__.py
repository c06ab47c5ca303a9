"""Runs untrusted Python, in WebAssembly or under bubblewrap. Callers use `pool`.

`wasm` and `bubblewrap` say how to start a host process, `host` and `native_host` are those processes, and
`guest` runs around the program in both.
"""
