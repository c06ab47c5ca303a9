"""What every process needs: its start and end, logs, metrics, HTTP and JSON."""
