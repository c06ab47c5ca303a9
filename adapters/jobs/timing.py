"""How quickly replicas notice one another's death. A takeover takes at most a stall and a sweep together."""

HEARTBEAT_SECONDS = 1
STALLED_SECONDS = 4
SWEEP_SECONDS = 1
RECHECK_SECONDS = 2.5  # between two looks for work that a failure left without a lease
