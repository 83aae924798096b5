"""What the dearest request of each route costs the API, and what such requests cost others."""

import resource
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from threading import Event

import httpx
import numpy as np

from benchmarks.common import console, show, verdict
from benchmarks.dearest import Trial, document, of_sizes, submit_schemes, trials
from benchmarks.scratch import Scratch, cpu_seconds, memory_mib, scratch_service
from pairbench.api.dependencies import API

MEASUREMENTS, ROUNDS = 30_000, 5
CAP_BYTES = 1536 << 20
MOST_SECONDS, MOST_MIB = 2, 100
IN_FLIGHT, LEADERBOARDS, MOST_P95_SECONDS = 20, 40, 1
WORKLOADS, TESTBEDS, SCHEMES, MOST_RATIO = 2500, 100, 200, 1.5

_QUESTIONS = ("/scaling", "/leaderboard")
# A request may reuse memory that earlier ones left, so that counts as its own. Past this much, a
# new process takes over for the next route.
_MOST_LEFT_MIB = 20


@dataclass(frozen=True)
class Cost:
    trial: Trial
    status: int
    detail: str
    seconds: float
    cpu_seconds: float
    mib: float


def _cap(scratch: Scratch) -> None:
    resource.prlimit(scratch.pid, resource.RLIMIT_DATA, (CAP_BYTES, CAP_BYTES))


def _costs(scratch: Scratch, every: Sequence[Trial]) -> Iterator[Cost]:
    """Without a token, memory is the peak above that of a new process which has answered one
    leaderboard. With one, it is the peak above what the process had before."""
    fresh, route = 0.0, ""
    for trial in sorted(every, key=lambda trial: trial.token):
        left = memory_mib(scratch.pid, "VmRSS") - fresh
        if not trial.token and trial.route != route and left > _MOST_LEFT_MIB:
            scratch.restart()
            _cap(scratch)
            scratch.client.get("/leaderboard").raise_for_status()
            fresh = memory_mib(scratch.pid, "VmRSS")
        route = trial.route
        yield _try(scratch, trial, memory_mib(scratch.pid, "VmRSS") if trial.token else fresh)


def _try(scratch: Scratch, trial: Trial, memory: float) -> Cost:
    request = trial.build(scratch.client)
    Path(f"/proc/{scratch.pid}/clear_refs").write_text("5")  # The peak starts afresh.
    start, cpu = time.perf_counter(), cpu_seconds(scratch.pid)
    answer = scratch.client.send(request)
    seconds, cpu = time.perf_counter() - start, cpu_seconds(scratch.pid) - cpu
    detail = answer.json()["detail"] if answer.is_error else ""
    memory = max(memory_mib(scratch.pid) - memory, 0)
    return Cost(trial, answer.status_code, detail, seconds, cpu, memory)


def _untried(scratch: Scratch, tried: Sequence[Trial]) -> list[str]:
    schema = scratch.client.get(scratch.client.base_url.copy_with(path="/openapi.json")).json()
    routes = {
        f"{method.upper()} {path.removeprefix(API)}"
        for path, methods in schema["paths"].items()
        for method in methods
    }
    return sorted(routes - {trial.route for trial in tried})


def _report(costs: Sequence[Cost], untried: Sequence[str]) -> list[bool]:
    for token in (False, True):
        show(
            f"The dearest requests {'with' if token else 'without'} a token",
            ["Route", "Request"],
            ["Status", "Seconds", "CPU, s", "MiB"],
            [
                [
                    *(c.trial.route, c.trial.name, str(c.status)),
                    *(f"{c.seconds:.2f}", f"{c.cpu_seconds:.2f}", f"{c.mib:.0f}"),
                ]
                for c in costs
                if c.trial.token == token
            ],
        )
    wrong = [cost for cost in costs if cost.status != cost.trial.status]
    for cost in wrong:
        console.print(f"{cost.trial.route}, {cost.trial.name}: {cost.status} {cost.detail}")
    public = [cost for cost in costs if not cost.trial.token]
    cpu, mib = max(c.cpu_seconds for c in public), max(c.mib for c in public)
    refusals = [cost.cpu_seconds for cost in costs if "limit of" in cost.detail]
    return [
        verdict(not untried, f"routes without a trial: {', '.join(untried) or 'none'}"),
        verdict(not wrong, f"{len(wrong)} of {len(costs)} answers have an unexpected status"),
        verdict(cpu < MOST_SECONDS, f"{cpu:.2f} s of CPU without a token (under {MOST_SECONDS})"),
        verdict(mib < MOST_MIB, f"{mib:.0f} MiB without a token (under {MOST_MIB})"),
        verdict(
            max(refusals) < MOST_SECONDS,
            f"{len(refusals)} refusals name their limit after {np.median(refusals):.2f} s of CPU "
            f"in the median, and {max(refusals):.2f} s at most (under {MOST_SECONDS})",
        ),
    ]


def _seconds(client: httpx.Client, route: str, count: int) -> list[float]:
    return [client.get(route).raise_for_status().elapsed.total_seconds() for _ in range(count)]


def _under_load(scratch: Scratch, dearest: Sequence[Trial]) -> bool:
    """Each sender repeats its request at once, even if the answer asked it to wait."""
    done = Event()

    def repeat(trial: Trial) -> Counter[int]:
        request, statuses = trial.build(scratch.client), Counter[int]()
        while not done.is_set():
            statuses[scratch.client.send(request).status_code] += 1
        return statuses

    with ThreadPoolExecutor(IN_FLIGHT) as senders:
        try:
            sent = [senders.submit(repeat, dearest[n % len(dearest)]) for n in range(IN_FLIGHT)]
            time.sleep(1)
            seconds = _seconds(scratch.client, "/leaderboard", LEADERBOARDS)
        finally:
            done.set()
    statuses = sum((each.result() for each in sent), Counter[int]())
    answers = ", ".join(f"{count} times {status}" for status, count in sorted(statuses.items()))
    median, p95 = np.percentile(seconds, [50, 95])
    return verdict(
        p95 < MOST_P95_SECONDS,
        f"the leaderboard takes {median:.2f} s in the median and {p95:.2f} s at p95 (under "
        f"{MOST_P95_SECONDS}) beside {IN_FLIGHT} of the dearest, which got {answers}",
    )


def _quick_seconds(client: httpx.Client) -> list[float]:
    """The lower quartile of each question's times, which other work on the machine moves least."""
    return [float(np.percentile(_seconds(client, route, 30), 25)) for route in _QUESTIONS]


def _after_uploads(client: httpx.Client) -> bool:
    """Every cell of the first upload has a workload and a revision of its own."""
    before = _quick_seconds(client)
    cells = (own | {"revision": f"r{n}"} for n, own in enumerate(of_sizes(WORKLOADS)))
    client.post("/uploads", json=document("Workloads", cells)).raise_for_status()
    after_one = _quick_seconds(client)
    for number in range(TESTBEDS):
        client.post("/uploads", json=document(f"Testbed {number}", of_sizes(1))).raise_for_status()
    submit_schemes(client, SCHEMES)
    ratios = np.array([after_one, _quick_seconds(client)]) / before
    stages = [
        f"One with {WORKLOADS:,} workloads and revisions",
        f"Then {TESTBEDS} testbeds and {SCHEMES} schemes",
    ]
    show(
        "The time of a question that they do not concern, as a multiple of its time before",
        ["Uploads"],
        list(_QUESTIONS),
        [[stage, *(f"{r:.2f}" for r in own)] for stage, own in zip(stages, ratios, strict=True)],
    )
    worst = ratios.max()
    return verdict(worst < MOST_RATIO, f"at most {worst:.2f} times (under {MOST_RATIO})")


def run() -> bool:
    with scratch_service(MEASUREMENTS, ROUNDS) as scratch:
        _cap(scratch)
        met = [_after_uploads(scratch.client)]
        every = trials(scratch.client)
        costs = list(_costs(scratch, every))
        met += _report(costs, _untried(scratch, every))
        public = sorted((c for c in costs if not c.trial.token), key=lambda c: -c.cpu_seconds)
        met.append(_under_load(scratch, [cost.trial for cost in public[: IN_FLIGHT // 2]]))
    return all(met)
