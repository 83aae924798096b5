"""The building blocks' route, on made-up times."""

import csv

import pytest

from pairbench.families.primitive.family import PRIMITIVE
from tests.service.steps import get, problem
from tests.service.timed_blocks import measure_blocks
from tests.synthetic import MS, OTHER_TESTBED


def cells(answer, block):
    (row,) = (row for row in answer["rows"] if row["block"] == block)
    return row["cells"]


def times(answer, block, per="batch"):
    return [
        cell["absence"] or pytest.approx(cell["figure"][per]["time_ns"] / MS)
        for cell in cells(answer, block)
    ]


def test_with_nothing_measured_the_answer_has_the_papers_and_the_sweep_that_fills_it(api, service):
    answer = get(api, "/building-blocks", curve="BN 254")
    assert times(answer, "pairing") == ["not measured"] * 5
    printed = {
        (paper["label"][:3], figure["block"], figure["batch"]): figure["value"]
        for paper in answer["published"]
        for figure in paper["figures"]
    }
    assert printed["ABE", "g2_coefficients", 100] == 5285
    assert printed["Zav", "gt_fixed_exp", 1] == 260
    assert printed["Zav", "one_more_fixed_pairing", 1] == 280
    assert {block for _, block, _ in printed} <= {row["block"] for row in answer["rows"]}

    measure_blocks(service, **answer["completing_sweep"])
    assert get(api, "/building-blocks", curve="bn254")["completing_sweep"] is None


def test_a_time_is_given_for_the_batch_and_for_an_item(api, service):
    measure_blocks(service, curves="bn382", arithmetic="reference", batches=[1, 10, 20])
    answer = get(api, "/building-blocks")
    assert answer["asked"] == {"curve": "bn382", "arithmetic": "reference", "batch": 1}
    assert [column["batch"] for column in answer["columns"]] == [1, 2, 3, 10, 20, 100]
    lacking = "not measured"
    assert times(answer, "pairing") == [14, lacking, lacking, 50, 90, lacking]
    assert times(answer, "pairing", "item") == [14, lacking, lacking, 5, 4.5, lacking]
    assert times(answer, "gt_variable_exp")[1:] == ["not batched"] * 5
    assert times(answer, "fixed_pairing") == ["not in reference"] * 6
    assert answer["completing_sweep"]["workloads"] == [{"batch": n} for n in (2, 3, 100)]
    assert len(answer["rows"]) == len(PRIMITIVE.operations) + 2


def test_an_export_says_what_its_times_are_of(api, service):
    assert "Nothing is measured" in get(api, "/building-blocks", format="latex")
    measure_blocks(service, batches=[1, 10])
    for per, expected, words in [("batch", "50000", "a whole batch"), ("item", "5000", "one item")]:
        lines = csv.DictReader(get(api, "/building-blocks", format="csv", per=per).splitlines())
        (line,) = (line for line in lines if line["block"] == "pairing")
        assert (line["batch_1_us"], line["batch_10_us"]) == ("14000", expected)
        assert words in line["conditions"]
        assert "batch_2_us" not in line


def test_one_more_pairing_is_the_slope_and_carries_the_doubt_of_both_ends(api, service):
    measure_blocks(service, batches=[1, 10], spread=0.02)
    answer = get(api, "/building-blocks")
    first, _, _, tenth, _ = cells(answer, "one_more_pairing")
    assert first["absence"] == "needs n > 1"
    assert tenth["figure"]["item"]["time_ns"] == pytest.approx(4 * MS)
    expected = [(50 * 0.98 - 14 * 1.02) / 9 * MS, (50 * 1.02 - 14 * 0.98) / 9 * MS]
    assert tenth["figure"]["item"]["interval_ns"] == pytest.approx(expected)


def test_a_table_never_mixes_testbeds_or_revisions(api, service):
    measure_blocks(service, curves=["bn254", "bn382"], batches=[1], revision="old")
    measure_blocks(service, curves="bn254", batches=[1])

    def measured(**place):
        answer = get(api, "/building-blocks", across="curve", **place)
        found = zip(answer["columns"], cells(answer, "pairing"), strict=True)
        return {column["curve"] for column, cell in found if cell["figure"]}

    assert measured() == measured(revision="old") == {"bn254", "bn382"}
    assert measured(current=True) == {"bn254"}
    measure_blocks(service, curves="bn446", batches=[1], testbed=OTHER_TESTBED)
    assert measured() == {"bn254", "bn382"}
    assert measured(testbed=OTHER_TESTBED.id) == {"bn446"}


@pytest.mark.parametrize(
    ("parameter", "value"), [("curve", "bn255"), ("batch", 1001), ("across", "scheme")]
)
def test_a_bad_parameter_is_named(api, parameter, value):
    assert parameter in problem(api.get("/building-blocks", params={parameter: value}), 422)
