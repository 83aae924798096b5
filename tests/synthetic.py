"""Made-up results, for testing what is done with results."""

from pairbench.families.registry import load_catalog
from pairbench.model import Testbed
from pairbench.model.results import CellResult, OperationOutcome, Output, Round
from pairbench.model.revisions import revisions
from pairbench.planning.sweeps import expand, read_sweep

CATALOG = load_catalog()
REVISIONS = revisions()
REVISION = REVISIONS["cp-abe", "tuned"]
CP_ABE = [scheme.id for scheme in CATALOG.schemes_of("cp-abe")]
# Those that every cell of that family has.
OPERATIONS = CATALOG.families["cp-abe"].required_operations
YARDSTICK_NS = 100_000
MS = 1_000_000
TESTBED = Testbed(
    cpu_model="Imaginary",
    cpu_features=["adx"],
    compiler="cc 1",
    flags="-O3",
    relic_digest="relic",
    yardstick_version=1,
    nominal_yardstick_ns=YARDSTICK_NS,
)
OTHER_TESTBED = TESTBED.model_copy(update={"cpu_model": "Another"})


def cells(**sweep):
    return expand(read_sweep(sweep), CATALOG)


def result(cell, ms=1, *, options=None, revision=None, yardstick_ns=YARDSTICK_NS, **by_operation):
    """Each operation takes `ms`, unless named. A list gives the time of each round."""
    times = (
        dict.fromkeys(CATALOG.families[cell.scheme.family].required_operations, ms) | by_operation
    )
    count = max((len(time) for time in times.values() if isinstance(time, list)), default=5)
    rounds = [
        Round(
            operations=[
                OperationOutcome(
                    operation=operation,
                    samples_ns=[round((time[index] if isinstance(time, list) else time) * MS)],
                    yardsticks_ns=[yardstick_ns] * 2,
                    counts={"pairings": 0},
                    output=Output(g1=1, g2=0, gt=0, bytes=49),
                )
                for operation, time in times.items()
            ],
            peak_memory_bytes=1000 + index,
        )
        for index in range(count)
    ]
    revision = revision or REVISIONS[cell.scheme.family, cell.arithmetic]
    return CellResult(cell, rounds, options or cell.curve.relic_options, revision)
