import os
from pathlib import Path

from hypothesis import settings

# So that pytest is compiled for the sandbox once, and not in each test's data folder.
os.environ["XDG_CACHE_HOME"] = str(Path(__file__).parents[1] / ".sandbox_cache")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")
