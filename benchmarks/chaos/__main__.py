"""`python -m benchmarks.chaos [--cast NAME] [--postgres] [--tasks N]`. Exits with 1 unless every count is 0."""

import argparse
import json
import shutil
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import uvloop

from benchmarks.chaos.chain import cast as chain
from benchmarks.chaos.outside import cast as outside

CASTS = {"chain": chain.play, "outside": outside.play}
MOST_PRINTED = 40


async def main(options: argparse.Namespace, folder: Path) -> int:
    started = time.monotonic()
    report = await CASTS[options.cast](options, folder)
    for kind, detail in report.findings[:MOST_PRINTED]:
        print(f"{kind}: {detail}", file=sys.stderr)
    counts = dict.fromkeys(report.kinds, 0) | Counter(kind for kind, _ in report.findings)
    print(json.dumps(vars(options) | {"seconds": round(time.monotonic() - started)} | report.figures | counts))
    return 1 if report.findings else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cast", choices=CASTS, default="chain", help="the built-in agents, or ones on a2a-sdk")
    parser.add_argument("--postgres", action="store_true", help="two replicas of Threadesk, and database crashes")
    parser.add_argument("--http", action="store_true", help="Slack over HTTP, not Socket Mode")
    parser.add_argument("--tasks", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--window", type=float, default=20, help="seconds to approve")
    parser.add_argument("--outage", type=float, default=60, help="seconds that an outside agent is down at most")
    parser.add_argument("--rate", type=float, default=7, help="requests a second to the outside agents")
    parser.add_argument("--programs", type=int, help="that call the HTTP API in the outside cast; half of the tasks")
    options = parser.parse_args()
    if options.programs is None:
        options.programs = options.tasks // 2 if options.cast == "outside" else 0
    folder = Path(tempfile.mkdtemp(prefix="threadesk-chaos-"))
    if uvloop.run(main(options, folder)):
        sys.exit(f"The logs are in {folder}")
    shutil.rmtree(folder)
