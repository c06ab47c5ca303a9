"""What a person sees while an agent works: its status, and its answer so far."""
