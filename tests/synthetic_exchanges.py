"""Made-up results of key exchanges."""

from pairbench.families.key_exchange.family import STEPS
from pairbench.model.results import to_document
from tests.synthetic import TESTBED, cells, result

ALONE = {"attributes": 10, "gates": 1000}
BATCH = ALONE | {"batch": 10}


def _around(ms):
    """An upload's rounds must differ."""
    return [ms * factor for factor in (0.998, 0.999, 1, 1.001, 1.002)]


def exchanges_document(*more_workloads):
    """Of the two ELH schemes, on BN254. Every output has 49 bytes. A step takes 1 ms, except that
    verification takes 20 ms for a whole batch, and the encryption of abke-elh 8 ms."""
    results = []
    workloads = [ALONE, BATCH, *more_workloads]
    for cell in cells(schemes="abke-elh,abke-elh-shared", curves="bn254", workloads=workloads):
        times = dict.fromkeys(["setup", "keygen", "exchange", *(step.id for step in STEPS)], 1)
        times["verify"] = 20 / cell.workload.batch
        times["encrypt"] = 8 if cell.scheme.id == "abke-elh" else 1
        results.append(result(cell, **{name: _around(ms) for name, ms in times.items()}))
    return to_document(results, TESTBED).model_dump(mode="json")
