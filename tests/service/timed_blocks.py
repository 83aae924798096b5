"""Building blocks with made-up times, stored as a worker would store them."""

from pairbench.families.primitive.family import PRIMITIVE
from pairbench.planning.blocks import BATCHES
from tests.service.steps import run
from tests.synthetic import TESTBED


def _milliseconds(block, batch):
    """Pairings share 10 ms, and G2 costs three times G1."""
    if block.endswith("pairing"):
        return 10 + batch * (2 if block == "fixed_pairing" else 4)
    each = 0.01 if block.endswith("addition") else 0.25 if "fixed" in block else 1
    return batch * each * (3 if block.startswith("g2") else 1)


def measure_blocks(service, batches=BATCHES, spread=0, testbed=TESTBED, revision=None, **sweep):
    def times(cell):
        return {
            operation.id: [
                _milliseconds(operation.id, cell.workload.size) * (1 + side * spread)
                for side in (-1, -1, 0, 1, 1)
            ]
            for operation in PRIMITIVE.operations
            if not cell.workload.omits(operation.id, cell.scheme, cell.arithmetic)
        }

    workloads = [{"batch": batch} for batch in batches]
    sweep = {"schemes": "blocks", "variants": "named", "workloads": workloads} | sweep
    return run(service, times, testbed, revision, **sweep)
