"""Words events and prompts once, for every console. A console adds only layout."""
