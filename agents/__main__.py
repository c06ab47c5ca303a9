"""`python -m threadesk.agents NAME` serves one agent."""

import argparse
import gc

from threadesk.adapters.runtime.process import LOOPBACK, run

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m threadesk.agents", description="Serve one agent over A2A.")
    parser.add_argument("name", help="the agent whose NAME.yaml to load")
    parser.add_argument("--host", default=LOOPBACK, help="the address to listen on")
    parser.add_argument("--port", type=int, help="in place of the port in NAME.yaml")
    given = parser.parse_args()
    gc.disable()  # imports make many objects and little garbage; `finish_startup` turns it back on
    from threadesk.agents.host.main import main

    run(main(given.name, given.host, given.port), given.name)
