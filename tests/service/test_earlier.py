"""Defaults never lose an answer: neither to new code, nor to a new machine."""

from dataclasses import replace

import pytest

from pairbench.model.workers import Announcement
from pairbench.store import workers
from tests.service.steps import LONG, call, get, problem, run
from tests.service.timed_blocks import measure_blocks
from tests.synthetic import CATALOG, MS, OTHER_TESTBED, REVISION, REVISIONS, TESTBED

THREE = ["ac17", "rw13", "wat11-i"]
ONE_CURVE = {"curve": "bls12-381"}
OLD = "0" * 20


def board(api, **parameters):
    answer = get(api, "/leaderboard", **ONE_CURVE | parameters)
    return {row["scheme"]: row["time_ns"] // MS for row in answer["rows"]}, answer["stale"]


def alive(service, testbed):
    idle = Announcement(activity="Waiting for work", job=None, testbed=testbed, problem=None)
    call(service, workers.announce_worker, testbed.id, idle, LONG)


def edited(monkeypatch, scheme):
    """From now on, the server and its workers have other code for the scheme."""
    catalog = replace(CATALOG, schemes=CATALOG.schemes.copy())
    catalog.schemes[scheme] = CATALOG.schemes[scheme].model_copy(update={"digest": "edited"})
    monkeypatch.setattr("tests.service.steps.CATALOG", catalog)
    for module in ("services.submissions", "api.dependencies"):
        monkeypatch.setattr(f"pairbench.{module}.load_catalog", lambda: catalog)


def test_one_new_cell_does_not_shrink_a_leaderboard_and_renewing_replaces_it(api, service):
    run(service, 5, schemes=THREE, revision=OLD)
    run(service, 2, schemes="rw13")
    assert board(api) == (dict.fromkeys(THREE, 5), True)
    assert board(api, scheme="rw13") == board(api, current=True) == ({"rw13": 2}, False)
    answer = get(api, "/leaderboard", **ONE_CURVE)
    assert "code has changed" in answer["stale_reason"]
    assert answer["completing_sweep"] == answer["renewing_sweep"]
    assert (answer["renewal_only"], answer["renewing_sweep"]["effort"]) == (False, "quick")
    run(service, 2, **answer["renewing_sweep"])
    assert board(api) == (dict.fromkeys(THREE, 2), False)
    assert board(api, revision=OLD) == (dict.fromkeys(THREE, 5), True)


def test_current_figures_must_cover_the_curves_and_need_no_spare_placements(api, service):
    run(service, 5, revision=OLD, variants="all", curves=["bls12-381", "bls12-377"])
    run(service, 2)
    assert get(api, "/leaderboard")["stale"]
    run(service, 2, curves="bls12-377")
    assert not get(api, "/leaderboard")["stale"]


def test_going_back_to_the_old_code_restores_its_figures(api, service):
    run(service, 5, schemes=THREE)
    run(service, 2, schemes=THREE, revision="a later one")
    assert board(api) == (dict.fromkeys(THREE, 5), False)


def test_a_retired_testbed_answers_only_until_the_live_one_covers_it(api, service):
    run(service, 5, schemes=THREE, workloads=[{"attributes": n} for n in (1, 2, 3, 100)])
    alive(service, OTHER_TESTBED)
    assert board(api) == (dict.fromkeys(THREE, 5), True)
    answer = get(api, "/leaderboard", **ONE_CURVE)
    assert "no worker" in answer["stale_reason"]
    run(service, 2, OTHER_TESTBED, **answer["renewing_sweep"])
    assert board(api) == (dict.fromkeys(THREE, 2), False)
    assert [t["live"] for t in get(api, "/testbeds")["items"]] == [True, False]

    call(service, workers.remove_worker, OTHER_TESTBED.id)
    assert board(api) == (dict.fromkeys(THREE, 2), False)


def test_a_new_yardstick_is_named_as_the_cause_and_hides_neither_testbeds_figures(api, service):
    def offered(**question):
        found = get(api, "/leaderboard", **question)["available"]["workloads"]
        return [each["label"].split()[-1] for each in found]

    run(service, workloads={"attributes": 10})
    recorded_otherwise = {"libraries": ["gmp 6"], "cpu_features": ["adx", "bmi2"]}
    successor = TESTBED.model_copy(update={"yardstick_version": 2} | recorded_otherwise)
    alive(service, successor)
    reason = "These figures are earlier: workers on their CPU now use another yardstick."
    assert get(api, "/leaderboard")["stale_reason"] == reason
    run(service, 1, successor, workloads={"attributes": 20})
    causes = [each["successor_uses"] for each in get(api, "/testbeds")["items"]]
    assert causes == [None, "another yardstick"]
    assert offered(attributes=10) == offered(attributes=20) == ["10", "20"]
    assert (offered(testbed=TESTBED.id), offered(attributes=20, current=True)) == (["10"], ["20"])


def test_a_scheme_whose_code_has_changed_keeps_its_row_until_it_is_renewed(
    api, service, monkeypatch
):
    run(service, 5, schemes=THREE)
    edited(monkeypatch, "rw13")
    assert board(api) == (dict.fromkeys(THREE, 5), True)
    assert board(api, scheme="ac17") == ({"ac17": 5}, False)
    assert board(api, current=True) == ({"ac17": 5, "wat11-i": 5}, False)
    answer = get(api, "/leaderboard", **ONE_CURVE)
    assert "the code of RW13 has changed" in answer["stale_reason"]
    assert [row["scheme"] for row in answer["rows"] if row["notes"]] == ["rw13"]
    sweep = answer["renewing_sweep"] | {"effort": "quick"}
    estimate = api.post("/jobs/estimate?skip_measured=true", json=sweep).json()
    assert estimate["cells"] - estimate["skipped"] == 1
    run(service, 2)
    assert board(api) == ({"rw13": 2, "ac17": 5, "wat11-i": 5}, False)


@pytest.mark.parametrize(
    ("route", "question", "sweep"),
    [
        ("/leaderboard", {"goal": "OD"}, {}),
        ("/scaling", {}, {"workloads": [{"attributes": 1}, {"attributes": 5}]}),
        ("/trade-offs", {}, {"variants": "named"}),
        ("/layers", {"scheme": "rw13"}, {"variants": "named", "arithmetic": ["plain", "tuned"]}),
        ("/advisor", {}, {"schemes": "gw09", "variants": "study"}),
        ("/break-even", {}, {"schemes": ["gw09", "elgamal"], "variants": "named"}),
        ("/key-exchange", {}, {"schemes": "abke-elh", "variants": "named"}),
        ("/building-blocks", {}, {"schemes": "blocks", "variants": "named"}),
    ],
)
def test_every_comparison_says_that_it_is_earlier_and_its_sweep_renews_it(
    api, service, route, question, sweep
):
    run(service, revision=OLD, effort="thorough", **sweep)
    answer = get(api, route, **question)
    assert (answer["stale"], answer["renewing_sweep"]["effort"]) == (True, "thorough")
    assert answer.get("completing_sweep") or answer["completing_sweeps"]
    for format in ("csv", "markdown", "latex"):
        assert "These figures are earlier" in get(api, route, format=format, **question)
    run(service, **answer["renewing_sweep"])
    renewed = get(api, route, **question)
    assert (renewed["stale"], renewed["renewing_sweep"]) == (False, None)
    assert "are earlier" not in get(api, route, format="markdown", **question)


def test_head_to_head_of_earlier_cells_is_marked_and_renewed(api, service):
    run(service, schemes=THREE, revision=OLD)
    sides = dict(zip("ab", (row["cell"] for row in get(api, "/leaderboard")["rows"]), strict=False))
    answer = get(api, "/head-to-head", **sides)
    assert (answer["stale"], answer["completing_sweep"]["effort"]) == (True, "quick")
    assert "current figures" in problem(
        api.get("/head-to-head", params=sides | {"current": 1}), 422
    )
    run(service, **answer["renewing_sweep"])
    assert not get(api, "/head-to-head", **sides)["stale"]


def test_arithmetics_are_compared_only_where_all_their_other_code_is_the_same(api, service):
    def duel(**parameters):
        cells = (
            get(api, "/leaderboard", arithmetic=a)["rows"][0]["cell"]
            for a in ("reference", "tuned")
        )
        sides = dict(zip("ab", cells, strict=True))
        return api.get("/head-to-head", params=sides | {"vary": "arithmetic"} | parameters)

    run(service, 6, arithmetic="reference")
    run(service, 1, revision=OLD)
    assert problem(duel(), 422).startswith("revision: ")
    run(service, 3, revision=REVISION[:-6] + "before")
    assert (duel().json()["ratio"], duel().json()["stale"]) == (2, True)
    assert not get(api, "/leaderboard", arithmetic="reference")["stale"]
    run(service, 2)
    assert (duel().json()["ratio"], duel().json()["stale"]) == (3, False)
    assert duel(revision=REVISION).json()["ratio"] == 3


def test_building_blocks_are_earlier_only_where_the_arithmetic_shown_has_changed(api, service):
    before = REVISIONS["primitive", "tuned"][:-6] + "before"
    measure_blocks(service, batches=[1], revision=before)
    measure_blocks(service, batches=[1], arithmetic="reference")
    assert get(api, "/building-blocks", arithmetic="tuned")["stale"]
    assert get(api, "/building-blocks", across="arithmetic")["stale"]
    assert not get(api, "/building-blocks", arithmetic="reference")["stale"]


def test_a_busy_first_job_is_corrected_by_the_first_quiet_one(api, service):
    def time_of(scheme):
        (found,) = get(api, "/measurements", scheme=scheme, operation="encrypt")["items"]
        return found["time_ns"], found["busy"]

    run(service, 17, TESTBED.at_nominal(170_000), yardstick_ns=170_000)
    snapshot = api.post("/snapshots", json={}).json()["id"]
    frozen = get(api, f"/snapshots/{snapshot}", format="latex")
    assert time_of("rw13") == (17 * MS, False)
    run(service, 4, TESTBED.at_nominal(170_000), schemes="ac17")
    assert (time_of("rw13"), time_of("ac17")) == ((10 * MS, True), (4 * MS, False))
    assert "The host was busy" in get(api, "/leaderboard", format="latex")
    assert get(api, f"/snapshots/{snapshot}", format="latex") == frozen


def test_a_worker_that_knows_a_quiet_speed_has_its_busy_job_marked(api, service):
    run(service, 17, yardstick_ns=170_000)
    (row,) = get(api, "/leaderboard")["rows"]
    assert (row["time_ns"], row["noisy"]) == (10 * MS, True)


def test_asking_for_current_figures_changes_no_other_default(api, service):
    run(service, revision=OLD, workloads={"attributes": 2})
    run(service, arithmetic="reference")
    answer = get(api, "/leaderboard", current=True, scheme="rw13")
    sweep = answer["completing_sweep"]
    assert (answer["rows"], sweep["arithmetic"]) == ([], ["tuned"])
    assert sweep["workloads"] == [{"attributes": 2}]


def test_many_sizes_of_one_scheme_do_not_displace_several_schemes(api, service):
    sizes = [{"attributes": size} for size in range(1, 8)]
    run(service, schemes=THREE, revision=OLD, workloads=sizes[:2])
    run(service, workloads=sizes)
    answer = get(api, "/scaling")
    assert ([series["scheme"] for series in answer["series"]], answer["stale"]) == (THREE, True)


def test_building_blocks_at_other_batch_sizes_displace_none_that_are_asked_for(api, service):
    measure_blocks(service, batches=[1], revision=REVISIONS["primitive", "tuned"][:-6] + "before")
    measure_blocks(service, batches=[2, 3])
    assert get(api, "/building-blocks", across="arithmetic")["stale"]


def test_current_figures_stand_for_earlier_results_in_head_to_head(api, service, monkeypatch):
    run(service, 5, schemes=THREE, revision=OLD)
    rows = {row["scheme"]: row for row in get(api, "/leaderboard", goal="OD")["rows"]}
    edited(monkeypatch, "rw13")
    run(service, 2, schemes=THREE)
    for a, b in [
        [rows[s]["cell"] for s in THREE[:2]],
        [rows[s]["measurements"]["decrypt"] for s in THREE[:2]],
    ]:
        assert get(api, "/head-to-head", a=a, b=b)["b"]["time_ns"] == 5 * MS
        answer = get(api, "/head-to-head", a=a, b=b, current=True)
        assert (answer["b"]["time_ns"], answer["stale"]) == (2 * MS, False)
    assert answer["question"]["goal"]["id"] == "OD"
