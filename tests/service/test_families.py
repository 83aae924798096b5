"""What follows from a family's description, shown with one that differs most from ABE."""

import csv

import pytest

from pairbench.model.results import to_document
from tests.service.steps import get, problem, run
from tests.synthetic import CATALOG, MS, TESTBED, cells, result

STUDY = {"variants": "OE", "curves": "bn254", "workloads": {"users": 100}}


@pytest.mark.parametrize("family", CATALOG.families)
@pytest.mark.parametrize("route", ["/leaderboard", "/scaling", "/trade-offs"])
def test_with_nothing_measured_each_comparison_offers_a_sweep_that_is_accepted(api, family, route):
    answer = get(api, route, family=family)
    listed = [entry["scheme"] for entry in answer["missing"] + answer["declined"]]
    assert sorted(listed) == sorted(scheme.id for scheme in CATALOG.schemes_of(family))
    assert api.post("/jobs/estimate", json=answer["completing_sweep"]).json()["cells"] > 0


def test_a_scheme_enters_with_its_best_parameter_but_needs_its_default(api, service):
    run(service, 2, schemes="zha20", parameters={"a": "1/2"}, **STUDY)
    (row,) = get(api, "/leaderboard", users=100, goal="OE")["rows"]
    assert (row["parameters"], row["incomplete"]) == ({"a": "1/2"}, True)
    run(service, 5, schemes="zha20", **STUDY)
    board = get(api, "/leaderboard", users="1e2", recipients="10 %", goal="OE")
    (row,) = board["rows"]
    assert (row["parameters"], row["incomplete"], row["time_ns"]) == ({"a": "1/2"}, False, 2 * MS)
    assert (board["conditions"]["family"], board["conditions"]["sharing"]) == ("broadcast", None)
    assert "sharing" not in board["caption"]
    again = get(api, f"/measurements/{row['measurements']['encrypt']}")["sweep"]
    assert [cell.id for cell in cells(**again)] == [row["cell"]]


def test_a_scheme_that_declines_is_named_in_every_format_and_leaves_no_gap(api, service):
    run(service, schemes="gw09", **STUDY)
    asked = {"scheme": "gw09,gksw09", "goal": "OE"}
    board = get(api, "/leaderboard", **asked)
    assert (board["missing"], board["completing_sweep"]) == ([], None)
    assert [entry["scheme"] for entry in board["declined"]] == ["gksw09"]
    for form in ("markdown", "latex", "csv"):
        assert "has no recipient set" in get(api, "/leaderboard", **asked, format=form)
    tracing = get(api, "/leaderboard", scheme="gw09,gksw10", goal="trace")
    assert [(each["scheme"], each["reason"]) for each in tracing["declined"]] == [
        ("gw09", "It has no tracing algorithm.")
    ]


def test_a_job_says_what_it_left_out(api):
    sweep = STUDY | {"schemes": "gw09,gksw09"}
    for route in ("/jobs/estimate", "/jobs"):
        (sentence,) = api.post(route, json=sweep).json()["left_out"]
        assert "no recipient set" in sentence


def test_scaling_holds_a_percentage_and_names_it(api, service):
    sizes = [{"users": n, "recipients": k} for n in (100, 1000) for k in ("10%", "50%", 10)]
    run(
        service,
        lambda cell: {"ms": cell.workload.recipients},
        schemes="gw09",
        **STUDY | {"workloads": sizes},
    )
    for asked, times in [
        ({}, [10, 100]),
        ({"recipients": "50%"}, [50, 500]),
        ({"recipients": 10}, [10, 10]),
    ]:
        answer = get(api, "/scaling", scheme="gw09", goal="OE", **asked)
        assert [point["time_ns"] / MS for point in answer["series"][0]["points"]] == times
        assert f"recipients: {asked.get('recipients', '10%')}." in answer["caption"]
    assert "sizes" in problem(api.get("/scaling", params={"users": 100}), 422)


def test_layers_have_no_step_for_sharing(api, service):
    run(
        service, schemes="gw09", arithmetic="plain,reference,tuned", **STUDY | {"variants": "named"}
    )
    table = list(csv.DictReader(get(api, "/layers", scheme="gw09", format="csv").splitlines()))
    assert [line["arithmetic"] for line in table] == ["plain", "reference", "tuned", "tuned"]


def test_an_upload_keeps_its_parameters_and_may_not_invent_a_sharing(api):
    (cell,) = cells(schemes="zha20", parameters={"a": "1/3"}, **STUDY)
    rounds = result(cell, [1, 1.1, 1.2, 1.3, 1.4])
    document = to_document([rounds], TESTBED).model_dump(mode="json")
    api.post("/uploads", json=document).raise_for_status()
    assert {m["cell"] for m in get(api, "/measurements")["items"]} == {cell.id}
    document["measurements"][0]["sharing"] = "lsss"
    assert "in broadcast it is null" in problem(api.post("/uploads", json=document), 422)


def test_scaling_keeps_a_size_that_another_family_has_under_the_same_field(api, service):
    sizes = [{"attributes": 10}, {"attributes": 50}]
    run(service, schemes="abke-elh", variants="paper", workloads=sizes)
    run(service, schemes="rw13", workloads=sizes)
    (series,) = get(api, "/scaling", family="key-exchange")["series"]
    assert [point["size"] for point in series["points"]] == [10, 50]


@pytest.mark.parametrize("measured", [(100, 10_000), (100, 900, 10_000)])
def test_a_root_is_not_extrapolated_along_a_line_nor_bent_by_another_parameter(
    api, service, measured
):
    sweep = STUDY | {"schemes": "bgw05-general"}
    sizes = [{"users": users} for users in measured]
    run(service, lambda cell: {"ms": cell.workload.users**0.5}, **sweep | {"workloads": sizes})
    run(service, 1, **sweep, parameters={"block_size": "N^3/4"})
    asked = {"scheme": "bgw05-general", "goal": "OE", "sizes": "100,2500,1000000"}
    (series,) = get(api, "/scaling", **asked)["series"]
    assert [point["time_ns"] for point in series["points"]] == [10 * MS]
    assert [(each["size"], each["time_ns"]) for each in series["estimates"]] == [(2500, 50 * MS)]
    table = csv.DictReader(get(api, "/scaling", **asked, format="csv").splitlines())
    assert {value for line in table for name, value in line.items() if "slope" in name} == {""}


@pytest.mark.parametrize("goal", ["OT", "smallest-header"])
def test_a_schemes_caveat_goes_with_its_figures_into_every_table(api, service, goal):
    run(service, lambda _: {"trace": 1}, schemes="zha20-risky", **STUDY)
    for route in ("/leaderboard", "/scaling"):
        assert "only about 1/N" in get(api, route, family="broadcast", goal=goal, format="latex")
