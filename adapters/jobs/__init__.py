"""Background work: idempotent jobs in one process or among replicas, and periodic housekeeping."""
