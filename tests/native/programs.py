"""Builds and runs the native programs, with warnings as errors and with no timing."""

import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from pairbench.catalog import load_catalog
from pairbench.sweep import expand, read_sweep
from pairbench_worker.protocol import CHECK_ONLY, request

HERE = Path(__file__).parent
CATALOG = load_catalog()
ARITHMETICS = ["plain", "reference", "tuned"]
SHARINGS = ["tree", "lsss"]
C_TESTS = [path.stem for path in HERE.glob("test_*.c")]


class Answer:
    def __init__(self, output):
        *lines, self.closing = map(json.loads, output.splitlines())
        self.operations = {line["operation"]: line for line in lines if "operation" in line}
        self.dump = {(line["dump"], line["name"]): line for line in lines if "dump" in line}

    def counts(self, operation):
        return {name: n for name, n in self.operations[operation]["counts"].items() if n}


@dataclass(frozen=True)
class Programs:
    folder: Path
    curve: str

    @staticmethod
    def build(builds, curve, sanitize):
        options = {"PB_STRICT": "ON", "PB_SANITIZE": "ON" if sanitize else "OFF", "PB_TESTS": HERE}
        targets = [*CATALOG.schemes, *C_TESTS, "yardstick"]
        return Programs(builds.build(CATALOG.curves[curve], targets, options), curve)

    def run(self, name, *arguments, stdin=""):
        command = [self.folder / name, *arguments]
        return subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)

    def cells(self, **sweep):
        return expand(read_sweep({"curves": self.curve, **sweep}), CATALOG)

    def round(self, cell, seed=1, effort=CHECK_ONLY):
        """A round that has passed the harness's checks, which say that the message came back from
        two decryptions of one ciphertext, and not from an unauthorised key."""
        done = self.run(cell.scheme.id, stdin=request(cell, seed, effort, dump=True))
        assert (done.returncode, done.stderr) == (0, ""), (cell.placement, cell.arithmetic)
        answer = Answer(done.stdout)
        assert answer.closing["checked"] is True
        return answer

    def one(self, **sweep):
        (cell,) = self.cells(**sweep)
        return self.round(cell)

    def rounds(self, **sweep):
        cells = self.cells(**sweep)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return dict(zip(cells, pool.map(self.round, cells), strict=True))
