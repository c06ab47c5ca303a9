"""Runs untrusted Python in WebAssembly: `pool` in the caller, `host` in a child process, `guest` inside."""
