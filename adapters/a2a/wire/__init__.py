"""A2A over HTTP: cards, bindings, encoding and decoding."""
