"""Key exchange at the size of the paper's Table 10.1: what batching gains, and what gates cost."""

from itertools import pairwise

from benchmarks.common import measure, show, verdict
from pairbench.families.key_exchange.family import STEPS
from pairbench.model import Measurement

SCHEMES = ["abke-elh-shared", "abke-elh", "abke-ibe"]
# The targets are for the scheme that the paper timed.
TIMED = SCHEMES[0]
ATTRIBUTES, GATES, BATCH = 200, 100_000, 10

LEAST_VERIFICATION_GAIN = 8
LEAST_ONLINE_GAIN = 3
MOST_GARBLING_SHARE = 0.05
MOST_GROWTH = 12

_PARTS = {
    "verification": ["verify"],
    "server online": [s.id for s in STEPS if (s.party, s.phase) == ("server", "online")],
    "client online": [s.id for s in STEPS if (s.party, s.phase) == ("client", "online")],
    "garbling": ["garble"],
    "translation tables": ["translate"],
    "all steps": [step.id for step in STEPS],
}


def _measure(schemes: list[str], arithmetic: str, *workloads: object) -> list[Measurement]:
    return measure(
        schemes=schemes, curves="bn254", arithmetic=arithmetic, workloads=workloads, effort="quick"
    )


def _milliseconds(arithmetic: str, **way: object) -> dict[tuple[str, str], float]:
    found = _measure(SCHEMES, arithmetic, {"attributes": ATTRIBUTES, "gates": GATES, **way})
    times = {(m.scheme, m.operation): m.time_ns / 1e6 for m in found}
    return {
        (scheme, part): sum(times[scheme, step] for step in steps)
        for scheme in SCHEMES
        for part, steps in _PARTS.items()
    }


def _batching() -> list[bool]:
    old = _milliseconds("reference", verification="separate")
    new = _milliseconds("tuned", batch=BATCH)
    show(
        f"Key exchange on BN254, {ATTRIBUTES} attributes, {GATES:,} gates: milliseconds per client",
        ["Scheme", "Part"],
        ["reference, separate", f"tuned, batch of {BATCH}", "Faster"],
        [[*key, f"{old[key]:.2f}", f"{new[key]:.2f}", f"{old[key] / new[key]:.1f}"] for key in old],
    )
    gains = {"verification": LEAST_VERIFICATION_GAIN, "server online": LEAST_ONLINE_GAIN}
    met = []
    for part, least in gains.items():
        gain = old[TIMED, part] / new[TIMED, part]
        met.append(verdict(gain >= least, f"{part} {gain:.1f} times cheaper (at least {least})"))
    share = old[TIMED, "garbling"] / old[TIMED, "all steps"]
    finding = f"garbling is {share:.1%} of the reference total (under {MOST_GARBLING_SHARE:.0%})"
    return [*met, verdict(share < MOST_GARBLING_SHARE, finding)]


def _growth() -> list[bool]:
    sizes = [GATES // 10, GATES, GATES * 10]
    found = _measure([TIMED], "tuned", *({"attributes": ATTRIBUTES, "gates": n} for n in sizes))
    garbling = {m.workload["gates"]: m for m in found if m.operation == "garble"}
    costs = {
        "garbling time": [garbling[size].time_ns / 1e6 for size in sizes],
        "peak memory": [garbling[size].peak_memory_bytes / 2**20 for size in sizes],
    }
    show(
        "Key exchange by gates. Memory is that of a whole round, with both parties",
        ["Gates"],
        ["Garbling (ms)", "Peak memory (MiB)"],
        [
            [f"{size:,}", *(f"{cost[place]:.2f}" for cost in costs.values())]
            for place, size in enumerate(sizes)
        ],
    )
    met = []
    for name, cost in costs.items():
        growth = max(more / less for less, more in pairwise(cost))
        finding = f"ten times the gates, at most {growth:.1f} times the {name} ({MOST_GROWTH})"
        met.append(verdict(growth <= MOST_GROWTH, finding))
    return met


def run() -> bool:
    return all(_batching() + _growth())
