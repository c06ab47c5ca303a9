import os
from pathlib import Path

from hypothesis import settings

# For processes that get a HOME of their own, so that pytest is compiled for the sandbox once and not in each test.
os.environ.setdefault("XDG_CACHE_HOME", str(Path.home() / ".cache"))

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")
