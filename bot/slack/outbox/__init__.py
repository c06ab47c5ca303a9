"""What goes to Slack: each row of a timeline once, and private notices."""
