"""What comes from Slack: messages, commands, clicks and shortcuts."""
