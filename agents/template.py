"""`python -m threadesk.agents.template`: imports what the supervisor's agents share, and forks into each of them."""

import gc
import importlib
import os
import sys
from contextlib import suppress

from threadesk.adapters.runtime import forking, process
from threadesk.config.database import SHARED_URL
from threadesk.config.files import ConfigError


def _import_shared() -> None:
    """Only Threadesk's own host and its libraries. An operator's graph may start threads or read its variables."""
    from threadesk.adapters.model import can_reach_model, wants_model
    from threadesk.agents.host.main import switch_off_telemetry

    switch_off_telemetry()
    # A first start migrates, and the A2A SDK loads most of what Alembic needs in any case.
    modules = ["threadesk.agents.host.wiring", "alembic.command"]
    if os.getenv(SHARED_URL):
        modules += [
            "threadesk.adapters.database.postgres.opening",
            "threadesk.agents.host.store.shared_checkpoints",
            "sqlalchemy.dialects.postgresql",
        ]
    with suppress(ConfigError):  # each agent reports it
        if wants_model() and can_reach_model():
            modules.append("openai")
    for module in modules:
        importlib.import_module(module)


if __name__ == "__main__":
    gc.disable()  # `finish_startup` turns it back on
    _import_shared()
    gc.freeze()  # a collection writes to each object, which would give every fork a copy of its page
    name = forking.become_fork(sys.argv[1:])[-1]
    from threadesk.agents.host.main import main

    process.run(main(name, process.LOOPBACK, None), name)
