"""Times Threadesk and Chat SDK side by side, each as a process between a light Slack and an instant agent."""
