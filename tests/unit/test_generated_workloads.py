"""A generated policy is priced from its shape, with no tree."""

from itertools import product

from pairbench.common.metering import metered
from pairbench.families.registry import load_catalog
from pairbench.model import Cell
from pairbench.model.policy.generated import GeneratedPolicy

CATALOG = load_catalog()
FAMILY = CATALOG.families["cp-abe"]


def facts(workload):
    found = [list(workload.fields.items()), workload.size, workload.universe_size]
    for scheme in (CATALOG.schemes[name] for name in ("wat11-i", "fame")):
        method = CATALOG.curves["bn254"], "tuned", "lsss"
        cell = Cell(scheme, {}, scheme.placements[0], *method, workload)
        found += [cell.work, cell.declined, workload.cheon_parameter(scheme, {})]
    return found


def test_a_shape_gives_the_workload_that_its_written_policy_does():
    for count, size, repeats, extras in product(range(1, 9), range(1, 10), (1, 2, 3), (0, 2)):
        for threshold in (None, *range(1, GeneratedPolicy(count, None, size).clauses + 1)):
            shape = GeneratedPolicy(count, threshold, size, repeats)
            generated, written = (
                FAMILY.read_workload(fields | {"extra_attributes": extras})
                for fields in (shape.fields, {"policy": shape.policy.text, "holds": shape.holds})
            )
            assert facts(generated) == facts(written), shape
            assert generated.held == written.held
            assert generated.cheon_parameter(None, {}) == shape.policy.columns


def test_the_largest_shape_takes_no_more_steps_than_the_smallest():
    def steps(count):
        with metered(10**9) as meter:
            facts(FAMILY.read_workload({"attributes": count}))
        return meter.spent

    assert steps(10_000) == steps(1)
