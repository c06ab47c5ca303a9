"""How quickly replicas notice one another's death. A takeover takes at most the last two together."""

HEARTBEAT_SECONDS = 1
STALLED_SECONDS = 4
SWEEP_SECONDS = 1
