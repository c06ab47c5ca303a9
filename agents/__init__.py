"""The built-in agents and the host that serves them."""
