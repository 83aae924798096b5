from pairbench.model.results import recomputed, to_document
from tests.synthetic import TESTBED, cells, result


def test_a_saved_document_is_read_with_the_figures_that_it_was_written_with():
    quicker = [result(cell, [1] * 20, yardstick_ns=80_000) for cell in cells(schemes="rw13")]
    document = to_document(quicker, TESTBED)
    assert document.testbed.nominal_yardstick_ns == 80_000
    assert recomputed(document) == document
