"""The manager: finds the skill that a request needs, delegates the work, and asks the person to approve it."""
