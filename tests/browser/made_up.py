"""Made-up results for tests that play the worker, so that they choose testbed and revision."""

from pairbench.model.results import to_document
from pairbench.planning.jobs import find_cells
from pairbench.store import pieces, user_content
from tests.service.steps import call, claim
from tests.synthetic import CATALOG, TESTBED, cells, result


def work(service, testbed=TESTBED, revision=None):
    """Finishes every job that a worker of this testbed may take, submitted schemes included."""
    while claimed := claim(service, testbed):
        catalog = call(service, lambda session: user_content.with_schemes(CATALOG, session))
        found = find_cells(claimed.cells, claimed.workloads, catalog)
        results = [result(cell, revision=revision) for cell in found]
        assert call(service, pieces.record_piece, claimed, results)


def upload(server, headers=None, revision=None, **sweep):
    """The receipt for RW13's results. An upload's rounds must differ."""
    own = cells(**{"schemes": "rw13", "variants": "OE"} | sweep)
    results = [result(cell, [2, 2.01, 2.02, 2.03, 2.04], revision=revision) for cell in own]
    document = to_document(results, TESTBED).model_dump(mode="json")
    return server.api.post("/uploads", json=document, headers=headers).raise_for_status().json()
