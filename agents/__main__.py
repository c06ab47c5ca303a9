"""`python -m threadesk.agents NAME` serves one agent."""

import argparse

from threadesk.adapters.process import run
from threadesk.agents.host.main import main

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m threadesk.agents", description="Serve one agent over A2A.")
    parser.add_argument("name", help="the agent whose NAME.yaml to load")
    run(main(parser.parse_args().name))
