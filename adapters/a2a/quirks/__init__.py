"""What particular servers need beyond the A2A specification."""
