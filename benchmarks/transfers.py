"""The memory that a full export takes, and the time that a large upload takes."""

import gzip
import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.common import SCHEMES, show, verdict
from benchmarks.scratch import cpu_seconds, memory_mib, scratch_service
from benchmarks.synthetic import CATALOG
from pairbench.api.examples import results_document
from pairbench.model import EFFORTS, EffortName, Testbed
from pairbench.model.results import cell_fields
from pairbench.planning.sweeps import expand, read_sweep

EXPORTED, EXPORTED_ROUNDS, MOST_MIB = 1_000_000, 5, 200
UPLOADED, MOST_SECONDS, MOST_UPLOAD_MIB = 10_000, 10, 400
# The mean number of samples in a real round, over workloads of 1 to 300 attributes.
SAMPLES: dict[EffortName, int] = {"quick": 4, "standard": 14, "thorough": 42}


def run_export() -> bool:
    with scratch_service(EXPORTED, EXPORTED_ROUNDS) as scratch, TemporaryDirectory() as folder:
        file, server = Path(folder, "export.gz"), str(scratch.client.base_url)
        command = [sys.executable, "-m", "pairbench_cli", "export", "-o", str(file)]
        environment = os.environ | {"PAIRBENCH_SERVER": server, "PAIRBENCH_TOKEN": scratch.token}
        start, client = time.perf_counter(), 0.0
        with subprocess.Popen(command, env=environment) as process:
            while process.poll() is None:
                with suppress(IndexError):  # It has just ended.
                    client = memory_mib(process.pid)
                time.sleep(0.02)
        seconds, api = time.perf_counter() - start, memory_mib(scratch.pid)
        with gzip.open(file) as lines:
            rows = sum(1 for _ in lines)
        size = file.stat().st_size / 2**20
    show(
        f"Full export of {EXPORTED:,} measurements with {EXPORTED_ROUNDS} rounds each",
        [],
        ["Lines", "File, MiB", "Seconds", "API's peak, MiB", "Client's peak, MiB"],
        [[f"{figure:,.0f}" for figure in (rows, size, seconds, api, client)]],
    )
    return verdict(
        max(api, client) < MOST_MIB and rows > EXPORTED * (1 + EXPORTED_ROUNDS),
        f"every row in {api:.0f} MiB for the API and {client:.0f} for the client "
        f"(under {MOST_MIB})",
    )


def _document(effort: EffortName) -> bytes:
    """Made-up rounds, as many and as long as real ones."""
    example, chance = results_document(), np.random.default_rng(0)
    testbed = Testbed(**example["testbed"] | {"cpu_model": effort})
    sweep = {"schemes": SCHEMES, "curves": CATALOG.curves_in("125-128", "cp-abe")}
    cells = expand(
        read_sweep({**sweep, "workloads": [{"attributes": n} for n in range(1, 101)]}), CATALOG
    )
    counts = {f"counter_number_{number}": 100 for number in range(22)}
    measurements = [
        entry
        | cell_fields(cell, testbed)
        | {"counts": counts, "curve_options": {f"OPTION_{n}": "value" for n in range(18)}}
        | {
            "rounds": [
                {
                    "samples_ns": chance.integers(5_000_000, 5_200_000, SAMPLES[effort]).tolist(),
                    "yardsticks_ns": chance.integers(10**5, 104_000, SAMPLES[effort] + 1).tolist(),
                }
                for _ in range(EFFORTS[effort].rounds)
            ]
        }
        for cell in cells[: UPLOADED // len(example["measurements"])]
        for entry in example["measurements"]
    ]
    document = {"format": 1, "testbed": testbed.model_dump(), "measurements": measurements}
    return json.dumps(document, separators=(",", ":")).encode()


def run_upload() -> bool:
    rows, seconds = [], {}
    with scratch_service(100_000) as scratch:
        for effort in EFFORTS:
            body = _document(effort)
            start, cpu = time.perf_counter(), cpu_seconds(scratch.pid)
            receipt = scratch.client.post("/uploads", content=body).raise_for_status().json()
            seconds[effort], cpu = time.perf_counter() - start, cpu_seconds(scratch.pid) - cpu
            if receipt["new_rounds"] != UPLOADED * EFFORTS[effort].rounds:
                raise RuntimeError(f"Not every round was stored: {receipt}")
            peak = memory_mib(scratch.pid)
            figures = len(body) / 2**20, seconds[effort], cpu, peak
            rows.append([effort, *(f"{figure:.1f}" for figure in figures)])
    show(
        f"Upload of {UPLOADED:,} measurements with their rounds, over HTTP",
        ["Effort"],
        ["Document, MiB", "Seconds", "API's CPU, s", "API's peak, MiB"],
        rows,
    )
    slowest = max(seconds.values())
    return all(
        [
            verdict(slowest < MOST_SECONDS, f"at most {slowest:.1f} s (under {MOST_SECONDS})"),
            verdict(peak < MOST_UPLOAD_MIB, f"at most {peak:.0f} MiB (under {MOST_UPLOAD_MIB})"),
        ]
    )
