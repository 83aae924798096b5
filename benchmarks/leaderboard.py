"""The leaderboard's latency over HTTP, at two sizes of database. The server caches no answer."""

import random
import time
from typing import Any

import numpy as np

from benchmarks.common import show, verdict
from benchmarks.scratch import Scratch, scratch_service

SMALL, LARGE = 100_000, 1_000_000
WARM_UP, REQUESTS = 50, 1000
MOST_MS, MOST_GROWTH = 50, 2

_GOALS = ["OK", "OE", "OD", "BKE", "BED", "smallest-key", "keygen=1,encrypt=10,decrypt=1000"]


def _question(scratch: Scratch, chance: random.Random) -> dict[str, Any]:
    """About a comparison that has data, with each condition left to its default half the time."""
    conditions = chance.choice(scratch.comparisons)
    asked = conditions.model_dump(include={"testbed", "arithmetic", "sharing", "security"})
    asked |= conditions.workload
    question = {name: value for name, value in asked.items() if chance.random() < 0.5}
    rare = {"revision": conditions.revision, "universe": "large", "format": "latex", "uses": 100}
    question |= {name: value for name, value in rare.items() if chance.random() < 0.1}
    return question | {"goal": chance.choice(_GOALS)}


def _latencies_ms(measurements: int) -> list[float]:
    chance, latencies = random.Random(0), []
    with scratch_service(measurements) as scratch:
        for _ in range(WARM_UP + REQUESTS):
            question = _question(scratch, chance)
            start = time.perf_counter()
            answer = scratch.client.get("/leaderboard", params=question)
            latencies.append(1000 * (time.perf_counter() - start))
            if "format" not in question and not answer.raise_for_status().json()["rows"]:
                raise RuntimeError(f"The leaderboard is empty for {question}, which has data.")
            answer.raise_for_status()
    return latencies[WARM_UP:]


def run() -> bool:
    found = {size: np.percentile(_latencies_ms(size), [50, 95, 99]) for size in (SMALL, LARGE)}
    show(
        f"Leaderboard: milliseconds over HTTP, {REQUESTS:,} mixed questions one after another",
        ["Measurements"],
        ["Median", "p95", "p99"],
        [[f"{size:,}", *(f"{ms:.1f}" for ms in row)] for size, row in found.items()],
    )
    p95, growth = found[LARGE][1], found[LARGE][1] / found[SMALL][1]
    return all(
        [
            verdict(p95 < MOST_MS, f"p95 {p95:.1f} ms (under {MOST_MS})"),
            verdict(growth <= MOST_GROWTH, f"p95 grows {growth:.2f} times (at most {MOST_GROWTH})"),
        ]
    )
