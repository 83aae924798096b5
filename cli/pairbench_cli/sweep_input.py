"""A sweep from a file, from flags, or from both."""

import json
import sys
from collections import Counter
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

from pairbench.errors import InputError, shorten
from pairbench.sweep import Sweep, read_sweep

MAX_FILE_BYTES = 16 * 2**20


@dataclass(frozen=True)
class WorkloadFlags:
    attributes: list[str]
    policies: list[str]
    holds: list[str]
    universe_size: int | None

    def workloads(self) -> list[dict[str, object]]:
        sizes = [size.strip() for flag in self.attributes for size in flag.split(",")]
        if any(len(size) == 3 and size.startswith("0") for size in sizes):
            raise InputError("a comma separates sizes. Write 1024, not 1,024.", "--attributes")
        if self.attributes and not any(sizes):
            raise InputError("give a size, such as 100.", "--attributes")
        conjunctions: list[dict[str, object]] = [{"attributes": size} for size in sizes if size]
        return conjunctions + [{"policy": policy} for policy in self.policies]

    def for_every_workload(self) -> dict[str, object]:
        given = {"holds": "\n".join(self.holds) or None, "universe_size": self.universe_size}
        return {name: value for name, value in given.items() if value is not None}


def gather_sweep(file: str | None, flags: dict[str, object], workload: WorkloadFlags) -> Sweep:
    if file is None and not flags["schemes"]:
        raise InputError("give a sweep file, or name schemes as in `--schemes rw13,ac17-lu`.")
    fields = {} if file is None else _read(file)
    flags = flags | {"workloads": workload.workloads() or None}
    fields |= {name: value for name, value in flags.items() if value is not None}
    sweep = read_sweep(fields)
    if shared := workload.for_every_workload():
        workloads = [request.model_dump() | shared for request in sweep.workloads]
        return read_sweep(fields | {"workloads": workloads})
    return sweep


def _read(file: str) -> dict[str, object]:
    name = "standard input" if file == "-" else file
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as source:
            content = source.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read the sweep: {error.strerror}.", name) from None
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"a sweep may have at most {MAX_FILE_BYTES // 2**20} MiB.", name)
    try:
        fields = json.loads(content, object_pairs_hook=_each_field_once)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        rest = error.doc[error.pos :].strip().partition("\n")[0]
        found = f"at {shorten(rest, 30)!r}" if rest else "where the text ends"
        raise InputError(f"not valid JSON in {place}, {found}: {error.msg}.", name) from None
    except UnicodeDecodeError as error:
        raise InputError(f"byte {error.start + 1} is not UTF-8. Save it as UTF-8.", name) from None
    except (ValueError, RecursionError) as error:
        raise InputError(str(error), name) from None
    if not isinstance(fields, dict):
        raise InputError('a sweep is a JSON object, such as {"schemes": ["rw13"]}.', name)
    return fields


def _each_field_once(pairs: list[tuple[str, object]]) -> dict[str, object]:
    for name, count in Counter(name for name, _ in pairs).items():
        if count > 1:
            raise InputError(f"the field {shorten(name)!r} is given twice. Keep one.")
    return dict(pairs)
