"""Programs that ask for approvals over the HTTP API."""
