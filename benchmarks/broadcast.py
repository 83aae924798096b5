"""Broadcast encryption at the study's largest sizes, on its curve and in its placements."""

from statistics import geometric_mean

from benchmarks.common import console, milliseconds, show, verdict
from pairbench.families.registry import load_catalog
from pairbench.model import Arithmetic, Effort, Measurement
from pairbench.model.results import CellFailure, CellResult, to_document
from pairbench.planning.sweeps import expand, read_sweep
from pairbench_worker.measuring import Measurer

SCHEMES = ["bgw05-special", "bgw05-general", "gw09", "wat09"]
ARITHMETICS: list[Arithmetic] = ["reference", "tuned"]
USERS = 1_000_000
IDENTITY_BASED = "gw09-ibbe-constant"
RECIPIENTS = (10_000, 100_000)

# `pairbench bench` takes at least three rounds, and one here already takes minutes.
ONE_ROUND = Effort(rounds=1, min_samples=21, max_samples=21, enough_ms=0, limit_ms=1000)
TWO_ROUNDS = Effort(rounds=2, min_samples=3, max_samples=3, enough_ms=0, limit_ms=1000)

MOST_MEBIBYTES = 768
LEAST_SPEED_UP = 3
MOST_SLOWDOWN = 1.05
MOST_DECRYPTION_SECONDS = 10
MOST_GROWTH = 15


def _measure(effort: Effort, **fields: object) -> list[Measurement]:
    cells = expand(read_sweep({"curves": "bn254", "variants": "study", **fields}), load_catalog())
    measurer = Measurer.open()
    outcomes = measurer.measure(cells, effort)
    for outcome in outcomes:
        if isinstance(outcome, CellFailure):
            raise SystemExit(f"{outcome.cell} failed. {outcome.message}\n{outcome.log}")
    results = [outcome for outcome in outcomes if isinstance(outcome, CellResult)]
    return to_document(results, measurer.testbed).measurements


def _many_users() -> list[bool]:
    measurements = _measure(
        ONE_ROUND, schemes=SCHEMES, arithmetic=ARITHMETICS, workloads={"users": USERS}
    )
    found = {(m.scheme, m.operation, m.arithmetic): m for m in measurements}
    gains = {
        (scheme, operation): found[scheme, operation, "reference"].time_ns
        / found[scheme, operation, "tuned"].time_ns
        for scheme in SCHEMES
        for operation in ("setup", "keygen", "encrypt", "decrypt")
    }
    peaks = {
        scheme: max(m.peak_memory_bytes for m in measurements if m.scheme == scheme) / 2**20
        for scheme in SCHEMES
    }
    show(
        f"Broadcast: milliseconds at {USERS:,} users, a tenth of them recipients, from one round",
        ["Scheme", "Operation"],
        [*ARITHMETICS, "Faster", "Peak MiB"],
        [
            [
                *cell,
                *(milliseconds(found[*cell, arithmetic]) for arithmetic in ARITHMETICS),
                f"{gain:.2f}",
                f"{peaks[cell[0]]:.0f}" * (cell[1] == "setup"),
            ]
            for cell, gain in gains.items()
        ],
    )
    peak = max(peaks.values())
    mean = geometric_mean(gains[scheme, "setup"] for scheme in SCHEMES)
    least = min(gains[scheme, "encrypt"] for scheme in SCHEMES)
    return [
        verdict(peak < MOST_MEBIBYTES, f"largest cell {peak:.0f} MiB (under {MOST_MEBIBYTES})"),
        verdict(
            mean >= LEAST_SPEED_UP,
            f"setup's gain {mean:.2f} on geometric mean (at least {LEAST_SPEED_UP})",
        ),
        verdict(
            least * MOST_SLOWDOWN >= 1,
            f"least gain in encryption {least:.2f} (none over 5 % slower)",
        ),
    ]


def _many_identities() -> list[bool]:
    workloads = [{"users": USERS, "recipients": recipients} for recipients in RECIPIENTS]
    measurements = _measure(TWO_ROUNDS, schemes=IDENTITY_BASED, workloads=workloads)
    found = {(m.workload["recipients"], m.operation): m for m in measurements}
    operations = ["encrypt", "decrypt"]
    show(
        f"{IDENTITY_BASED} under `tuned`: milliseconds, from two rounds",
        ["Recipients"],
        operations,
        [[f"{k:,}", *(milliseconds(found[k, name]) for name in operations)] for k in RECIPIENTS],
    )
    fewer, more = (found[k, "decrypt"].time_ns / 1e9 for k in RECIPIENTS)
    return [
        verdict(
            more < MOST_DECRYPTION_SECONDS,
            f"decryption takes {more:.2f} s (under {MOST_DECRYPTION_SECONDS})",
        ),
        verdict(
            more / fewer <= MOST_GROWTH,
            f"it grows {more / fewer:.1f} times (at most {MOST_GROWTH})",
        ),
    ]


def run() -> bool:
    console.print("A run of 2 s or more is its round's only sample, and has no warm-up.")
    return all(_many_users() + _many_identities())
