"""Measures the figures that ship with pairbench. `make starter` runs this, on an idle machine."""

import gzip
import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from typing import Any

from pairbench.comparisons.coverage import needed_placements
from pairbench.comparisons.goals import read_goal
from pairbench.families.abe.family import CP_ABE
from pairbench.families.registry import load_catalog
from pairbench.model import EFFORTS, Cell, Testbed
from pairbench.model.curves import DEFAULT_CURVE, LIBRARY_CURVES
from pairbench.model.results import CellFailure, CellResult, to_document
from pairbench.model.tokens import STARTER
from pairbench.planning.blocks import BATCHES
from pairbench.planning.estimates import cell_seconds
from pairbench.planning.sweeps import expand, read_sweep, with_library_curves
from pairbench.reproduction.measured import CellFinder
from pairbench.reproduction.papers import choose
from pairbench.services.starter import MAX_STARTER_BYTES, STARTER_FILE, read_starter
from pairbench_worker.measuring import Measurer

CATALOG = load_catalog()
EFFORT = EFFORTS["quick"]
# Beside the default workload.
SIZES = [{"attributes": 1}, {"attributes": 10}]
# The Designer needs them all, to price a scheme by pairbench's blocks or by a library's.
EVERY_BATCH = [{"batch": batch} for batch in BATCHES]

Part = tuple[str, list[Cell]]


def grid(**fields: Any) -> list[Cell]:
    return expand(with_library_curves(read_sweep(fields), CATALOG), CATALOG)


def schemes(family: str) -> list[str]:
    return [scheme.id for scheme in CATALOG.schemes_of(family)]


def for_default_goal(family_id: str, **fields: Any) -> list[Cell]:
    """Every scheme of the family, in the placements that its default goal needs."""
    family = CATALOG.families[family_id]
    goal = read_goal(family, family.default_goal)
    return [
        cell
        for cell in grid(schemes=schemes(family_id), variants="all", **fields)
        if cell.placement in [p for _, p in needed_placements(cell.scheme, goal, cell.arithmetic)]
    ]


def band_of(family: str) -> list[str]:
    return CATALOG.curves_in(CATALOG.curves[DEFAULT_CURVE].security, family)


def on_the_band(family: str) -> Part:
    return f"{family}, on the band's curves", for_default_goal(family, curves=band_of(family))


def libraries() -> Iterator[Part]:
    """Each library's tasks, and pairbench's own figures for them in the same security band."""
    for adapter in CATALOG.adapters.values():
        cells = []
        for scheme in adapter.schemes:
            is_block = scheme in schemes("primitive")
            workloads = EVERY_BATCH if is_block else [{"attributes": 10}]
            theirs = grid(implementations=adapter.id, schemes=scheme, workloads=workloads)
            band = CATALOG.curves_in(theirs[0].curve.security, theirs[0].scheme.family)
            cells += theirs + grid(schemes=scheme, curves=band[0], workloads=workloads)
            if is_block and (further := [c.id for c in LIBRARY_CURVES if c.id in adapter.curves]):
                ends = [EVERY_BATCH[0], EVERY_BATCH[-1]]
                cells += grid(
                    implementations=adapter.id, schemes=scheme, curves=further, workloads=ends
                )
        yield adapter.id, cells


def claims() -> list[Part]:
    finder = CellFinder(CATALOG)
    return [
        (f"claim {claim.id}", list(finder.distinct(paper.cells(claim))))
        for paper in choose([], "only")
        for claim in paper.claims
    ]


def required() -> Iterator[Part]:
    """What every page needs for an answer at its defaults."""
    for family in CATALOG.families:
        if family != "primitive":
            yield f"{family}, for every goal", grid(schemes=schemes(family))
    yield from map(on_the_band, ["cp-abe", "kp-abe", "ibe", "key-exchange"])
    yield "building blocks", grid(schemes="blocks", workloads=EVERY_BATCH)
    yield from libraries()
    yield "cp-abe, sizes", for_default_goal("cp-abe", workloads=SIZES)
    yield "kp-abe, sizes", for_default_goal("kp-abe", workloads=SIZES[1:])
    yield "broadcast, sizes", for_default_goal("broadcast", workloads=[{"users": 100}])
    features = [{"negated": 1}, {"negated": 5}, {"authorities": 2}, {"authorities": 5}]
    shaped = [{"attributes": 10} | feature for feature in features]
    yield "NOT and authorities", for_default_goal("cp-abe", workloads=shaped)
    layered = {"schemes": schemes("cp-abe")[0], "variants": CP_ABE.baseline_variant}
    yield (
        "layers",
        [
            *grid(**layered, arithmetic="plain", sharing="tree"),
            *grid(**layered, arithmetic="reference", sharing=["tree", "lsss"]),
            *grid(**layered),
        ],
    )
    yield claims()[0]


def optional() -> list[Part]:
    """Each of these is measured in its turn, if there is still time for it."""
    band = band_of("cp-abe")
    return [
        on_the_band("broadcast"),
        *sorted(claims(), key=lambda part: seconds(part[1])),
        ("cp-abe, sizes on the band", for_default_goal("cp-abe", curves=band, workloads=SIZES)),
        ("cp-abe, every goal on the band", grid(schemes=schemes("cp-abe"), curves=band)),
    ]


def trial() -> Iterator[Part]:
    yield "schemes", for_default_goal("ibe") + grid(schemes="rw13,ac17-lu", variants="OE")
    yield "building blocks", grid(schemes="blocks")


def seconds(cells: Iterable[Cell]) -> float:
    return sum(cell_seconds(cell, EFFORT) for cell in cells)


def without(cells: Iterable[Cell], known: Iterable[Cell]) -> list[Cell]:
    ids = {cell.id for cell in known}
    return list({cell.id: cell for cell in cells if cell.id not in ids}.values())


def estimate(title: str, parts: Iterable[Part], known: list[Cell]) -> list[Cell]:
    """Prints what each part adds to the known cells, and returns all that they add."""
    added: list[Cell] = []
    for name, cells in parts:
        new = without(cells, known + added)
        print(f"  {name:45}{len(new):5} cells{seconds(new):7.0f} s")
        added += new
    print(f"{title}: {len(added)} cells, in about {seconds(added) / 60:.1f} minutes.", flush=True)
    return added


def measure(measurer: Measurer, cells: list[Cell]) -> list[CellResult]:
    """Gives a failed cell one more try, since a busy moment may have caused it."""
    results: list[CellResult] = []
    for _ in range(2):
        outcomes = measurer.measure(cells, EFFORT, show_progress)
        results += [each for each in outcomes if isinstance(each, CellResult)]
        failures = [each for each in outcomes if isinstance(each, CellFailure)]
        if not (cells := [each.cell for each in failures]):
            return results
        for failure in failures:
            print(f"Failed: {failure.cell}. {failure.message}\n{failure.log}")
    sys.exit(f"{len(cells)} cells failed twice, so nothing was written.")


def show_progress(done: int, total: int) -> None:
    if done % 100 == 0:
        print(f"{time.strftime('%T')} {done} of {total} rounds", flush=True)


def encode(results: list[CellResult], testbed: Testbed) -> bytes:
    shipped = testbed.model_copy(update={"source": "shipped", "submitter": STARTER})
    return gzip.compress(to_document(results, shipped).model_dump_json().encode(), mtime=0)


def measure_all(
    measurer: Measurer, cells: list[Cell], further: list[Part], minutes: float
) -> list[CellResult]:
    start = time.monotonic()
    results = measure(measurer, cells)
    pace = (time.monotonic() - start) / seconds(cells)
    for name, own in further:
        if not (new := without(own, (each.cell for each in results))):
            continue
        if time.monotonic() - start + pace * seconds(new) > 60 * minutes:
            print(f"No time is left for {name}.")
        else:
            results += measure(measurer, new)
    return results


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--dry-run", action="store_true", help="only print the estimate")
    parser.add_argument("--trial", action="store_true", help="measure just a few cells")
    parser.add_argument("--minutes", type=float, default=15, help="by when optional parts must end")
    arguments = parser.parse_args()
    cells = estimate("Required", trial() if arguments.trial else required(), [])
    further = [] if arguments.trial else optional()
    estimate("Optional", further, cells)
    if arguments.dry_run:
        return
    measurer = Measurer.open(print)
    content = encode(measure_all(measurer, cells, further, arguments.minutes), measurer.testbed)
    if len(content) >= MAX_STARTER_BYTES:
        sys.exit(f"It has {len(content):,} bytes, too many to ship, so nothing was written.")
    count = len(read_starter(content).measurements)
    STARTER_FILE.write_bytes(content)
    print(f"Wrote {count:,} measurements in {len(content):,} bytes to {STARTER_FILE}.")


if __name__ == "__main__":
    main()
