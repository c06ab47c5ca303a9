"""The Slack console."""
