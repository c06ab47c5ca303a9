"""Takes tasks through the real chain while everything around them breaks, and counts what went wrong."""
