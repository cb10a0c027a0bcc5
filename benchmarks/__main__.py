"""`python -m benchmarks [PART...]` prints a Markdown table."""

import sys

from benchmarks import compiling, connect_four, peers, release, scaling, strength

PARTS = {
    "release": release.main,
    "expert": strength.expert,
    "peers": peers.main,
    "connect-four": connect_four.main,
    "threads": scaling.threads,
    "overhead": scaling.overhead,
    "workers": scaling.workers,
    "growth": scaling.growth,
    "sweeps": scaling.sweeps,
    "search": strength.search,
    "start-up": scaling.start_up,
    "compiling": compiling.main,
}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= PARTS.keys():
        sys.exit(f"The parts are: {', '.join(PARTS)}")
    print("| Measure | First | Second | Ratio |\n|---|---:|---:|---:|")
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
