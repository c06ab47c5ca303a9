"""`threadesk approve`: a client of the callers' API. It must start quickly, so it stands on the standard library."""
