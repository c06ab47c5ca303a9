"""PostgreSQL, shared by replicas. Each process has a schema of its own."""
