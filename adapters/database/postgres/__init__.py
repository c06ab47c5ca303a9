"""PostgreSQL, shared by replicas. Each process has a schema of its own.

Besides the records, a schema has the tables `replicas` and `leases`, and PgQueuer's `pgqueuer*` from the first
hand-over among several replicas. Where `synchronous_commit` is off, our sessions turn it on. A pooler is noticed
without a setting: the schema is then set in each transaction, and nothing is prepared. At start, a process waits for a
server that is down.
"""
