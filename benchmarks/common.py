"""What the benchmarks share: measuring through the real command, and printing."""

import json
import subprocess
import sys
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table

from pairbench.model import Measurement
from pairbench.model.results import ResultsDocument

SCHEMES = ["wat11-i", "wat11-iv", "rw13", "ac17", "ac17-lu"]

console = Console(width=100, markup=False, highlight=False)


def measure(**fields: object) -> list[Measurement]:
    """One run of `pairbench bench`, by default on BLS12-381 at 100 attributes."""
    sweep = {
        "schemes": SCHEMES,
        "curves": "bls12-381",
        "workloads": {"attributes": 100},
        "effort": "standard",
    }
    command = [str(Path(sys.executable).with_name("pairbench")), "bench", "-", "--json"]
    done = subprocess.run(
        command, input=json.dumps(sweep | fields).encode(), stdout=subprocess.PIPE, check=True
    )
    return ResultsDocument.model_validate_json(done.stdout).measurements


def milliseconds(measurement: Measurement) -> str:
    return f"{measurement.time_ns / 1e6:.2f}"


def show(title: str, names: list[str], figures: list[str], rows: list[list[str]]) -> None:
    table = Table(*names, box=box.MARKDOWN)
    for figure in figures:
        table.add_column(figure, justify="right")
    for row in rows:
        table.add_row(*row)
    console.print(f"\n{title}", table)


def verdict(met: bool, finding: str) -> bool:
    console.print(f"{'met' if met else 'MISSED'}: {finding}")
    return met
