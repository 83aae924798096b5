"""`make bench`. It exits with 1 if a target is missed."""

import sys
from argparse import ArgumentParser

from benchmarks import fidelity, leaderboard, repeatability, speed, transfers

BENCHMARKS = {
    "speed": speed.run,
    "fidelity": fidelity.run,
    "repeatability": repeatability.run,
    "leaderboard": leaderboard.run,
    "export": transfers.run_export,
    "upload": transfers.run_upload,
}

parser = ArgumentParser(prog="make bench ARGS=", description="Leave the machine idle meanwhile.")
parser.add_argument("names", nargs="*", help=f"some of {', '.join(BENCHMARKS)}; by default all")
names = parser.parse_args().names or list(BENCHMARKS)
if unknown := set(names) - set(BENCHMARKS):
    parser.error(f"there is no benchmark {', '.join(unknown)}")
met = [BENCHMARKS[name]() for name in names]
sys.exit(0 if all(met) else 1)
