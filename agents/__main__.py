"""`python -m threadesk.agents NAME` serves one agent."""

import argparse
import gc

from threadesk.adapters.process import run

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m threadesk.agents", description="Serve one agent over A2A.")
    parser.add_argument("name", help="the agent whose NAME.yaml to load")
    name = parser.parse_args().name
    gc.disable()  # imports make many objects and little garbage; `main` turns it back on
    from threadesk.agents.host.main import main

    run(main(name))
