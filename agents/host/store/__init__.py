"""All of the host's SQL: tasks, their children, spending, conversations and checkpoints."""
