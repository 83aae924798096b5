"""How well separate runs agree: idle, beside neighbours, and after a first start beside them."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from subprocess import CalledProcessError
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
from numpy.typing import NDArray

from benchmarks import neighbours
from benchmarks.common import measure, show, verdict
from pairbench.model import EFFORTS, Measurement
from pairbench.model.correction import QUIET_SLOWDOWN
from pairbench.planning.sweeps import expand, read_sweep
from pairbench_worker.builds import BuildCache
from pairbench_worker.cores import measuring_cpu
from pairbench_worker.measuring import Measurer
from pairbench_worker.processes import run as run_program
from pairbench_worker.protocol import request

RUNS, RESTLESS_RUNS, WAITING_ROUNDS = 10, 2, 10
SHARE, MOST_SPREAD, MOST_SHIFT, MOST_AFTER_BUSY_START, MOST_WAITING = 0.9, 0.03, 0.15, 0.05, 1.5
# Between them they have tables, hashing, both groups and pairings.
SWEEP: dict[str, object] = {
    "schemes": ["rw13", "ac17-lu"],
    "variants": "OE",
    "arithmetic": ["reference", "tuned"],
    "workloads": {"attributes": 20},
}
OPERATIONS = ["setup", "prepare_public", "keygen", "prepare_key", "encrypt", "decrypt"]
REPEATED: dict[str, list[neighbours.Neighbour]] = {"idle": [], "bursty": [neighbours.bursty]}
NEVER_RESTING = [neighbours.restless, neighbours.spinning, neighbours.flooding]

Run = list[Measurement]


@contextmanager
def _own_cache() -> Iterator[Path]:
    """So that the first run is a first start, and the user's history of yardsticks stays."""
    relic = str(BuildCache.open().relic.folder)
    with (
        TemporaryDirectory() as folder,
        patch.dict(os.environ, PAIRBENCH_CACHE_DIR=folder, PAIRBENCH_RELIC_SOURCE=relic),
    ):
        yield Path(folder)


def _run(*beside: neighbours.Neighbour, effort: str = "standard") -> Run:
    with neighbours.beside(*beside):
        found = measure(**SWEEP, effort=effort)
    return [m for m in found if m.operation in OPERATIONS]


def _table(runs: Sequence[Run], field: str) -> NDArray[np.float64]:
    """A row for each run, and a column for each figure."""
    return np.array([[getattr(m, field) for m in run] for run in runs], dtype=float)


def _spread(times: NDArray[np.float64]) -> float:
    return float(np.quantile(abs(times / np.median(times, axis=0) - 1), SHARE))


def _coverage(runs: Sequence[Run]) -> float:
    """The share of intervals that hold the median of the other runs."""
    times, intervals = _table(runs, "time_ns"), _table(runs, "interval_ns")
    others = np.array([np.median(np.delete(times, run, 0), axis=0) for run in range(len(runs))])
    return float(np.mean((intervals[..., 0] <= others) & (others <= intervals[..., 1])))


def _repeated() -> tuple[list[bool], NDArray[np.float64]]:
    """The verdicts, and the idle figures."""
    runs: dict[str, list[Run]] = {name: [] for name in REPEATED}
    for _ in range(RUNS):
        for name, beside in REPEATED.items():
            runs[name].append(_run(*beside))
    spreads = {name: _spread(_table(own, "time_ns")) for name, own in runs.items()}
    rows = []
    for name, own in runs.items():
        shares = [spreads[name], _spread(_table(own, "raw_median_ns")), _coverage(own)]
        shares += [float(_table(own, mark).mean()) for mark in ("busy", "noisy")]
        rows.append([name, str(sum(map(len, own))), *(f"{share:.1%}" for share in shares)])
    show(
        f"Repeatability over {RUNS} separate runs",
        ["Machine"],
        ["Figures", "Nine in ten within", "Uncorrected", "Intervals that cover", "Busy", "Noisy"],
        rows,
    )
    met = [
        verdict(
            spread <= MOST_SPREAD, f"{name}: nine in ten within {spread:.1%} ({MOST_SPREAD:.0%})"
        )
        for name, spread in spreads.items()
    ]
    return met, np.median(_table(runs["idle"], "time_ns"), axis=0)


def _never_resting(idle: NDArray[np.float64]) -> list[bool]:
    rows, shifts = [], {}
    for neighbour in NEVER_RESTING:
        name = neighbour.__name__
        try:
            runs = [_run(neighbour) for _ in range(RESTLESS_RUNS)]
        except CalledProcessError:
            rows.append([name, "refused, for the cause above", "", ""])
            continue
        shift, noisy = abs(_table(runs, "time_ns") / idle - 1), _table(runs, "noisy")
        shifts[name] = shift.max()
        shares = shift.max(), (shift * (1 - noisy)).max(), noisy.mean()
        rows.append([name, *(f"{share:.1%}" for share in shares)])
    columns = ["Furthest from idle", "Furthest without a mark", "Noisy"]
    show("Beside a neighbour that never rests", ["Neighbour"], columns, rows)
    return [
        verdict(shift <= MOST_SHIFT, f"{name}: all within {shift:.1%} ({MOST_SHIFT:.0%})")
        for name, shift in shifts.items()
    ]


def _busy_start(cache: Path, idle: NDArray[np.float64]) -> bool:
    for history in cache.glob("nominal-*"):
        history.unlink()
    _run(neighbours.restless, neighbours.flooding, effort="quick")
    shift = float(np.median(_table([_run()], "time_ns") / idle)) - 1
    return verdict(
        abs(shift) <= MOST_AFTER_BUSY_START,
        f"after a first start beside two neighbours, the next idle run's times are {shift:+.1%} "
        f"from those after an idle start ({MOST_AFTER_BUSY_START:.0%})",
    )


def _waiting() -> bool:
    """The same rounds of `quick`, with no moment quiet, as the machine is, and with no waiting."""
    measurer = Measurer.open()
    limits = [1, int(QUIET_SLOWDOWN * measurer.testbed.nominal_yardstick_ns), None]
    cells = expand(read_sweep(SWEEP), measurer.catalog)
    programs = measurer.builds.programs(cells[0].curve, [cell.scheme for cell in cells])
    seconds = np.zeros((WAITING_ROUNDS, len(cells), len(limits)))
    for turn, cell, limit in np.ndindex(seconds.shape):
        text = request(
            cells[cell], turn, EFFORTS["quick"], cpu=measuring_cpu(), quiet_ns=limits[limit]
        )
        start = time.perf_counter()
        run_program("A round", [programs[cells[cell].scheme.id]], seconds=600, stdin=text)
        seconds[turn, cell, limit] = time.perf_counter() - start
    never, now, _ = np.median(seconds / seconds[..., 2:], axis=(0, 1))
    return verdict(
        never <= MOST_WAITING,
        f"waiting makes a round {never:.2f} times as long if no moment is quiet ({MOST_WAITING}), "
        f"and {now:.2f} times on this machine as it is",
    )


def run() -> bool:
    with _own_cache() as cache:
        met, idle = _repeated()
        return all([*met, *_never_resting(idle), _waiting(), _busy_start(cache, idle)])
