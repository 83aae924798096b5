"""Ways to get a flattering number through the API. Each must fail."""

import pytest

from pairbench.model.results import to_document
from tests.service.steps import get, problem, run
from tests.synthetic import MS, OTHER_TESTBED, TESTBED, cells, result

ONE_CURVE = {"curve": "bls12-381"}


def ranked(api, **parameters):
    return [row["scheme"] for row in get(api, "/leaderboard", **parameters)["rows"]]


def measurement(api, scheme):
    return get(api, "/measurements", scheme=scheme, operation="encrypt")["items"][0]


def upload(api, revision):
    """Two schemes at about 1 ms. Returns their testbed."""
    results = [
        result(cell, [0.8, 0.9, 1, 1.1, 1.2], revision=revision)
        for cell in cells(schemes="ac17,rw13")
    ]
    document = to_document(results, TESTBED).model_dump(mode="json")
    return api.post("/uploads", json=document).raise_for_status().json()["testbed"]


@pytest.mark.parametrize(
    ("advantage", "field"),
    [
        ({"testbed": OTHER_TESTBED}, "testbed"),
        ({"revision": "second"}, "revision"),
        ({"curves": "bn254"}, "security"),
        ({"arithmetic": "plain"}, "arithmetic"),
        ({"sharing": "tree"}, "sharing"),
    ],
)
def test_a_scheme_measured_under_other_conditions_meets_no_rival(api, service, advantage, field):
    run(service, 1, schemes="ac17", **advantage)
    run(service, 5, schemes="rw13", workloads=[{"attributes": 100}, {"attributes": 10}])
    assert ranked(api) == ["rw13"]
    assert [series["scheme"] for series in get(api, "/scaling")["series"]] == ["rw13"]
    assert [point["scheme"] for point in get(api, "/trade-offs")["points"]] == ["rw13"]
    ours, theirs = measurement(api, "ac17"), measurement(api, "rw13")
    for key in ("id", "cell"):
        sides = {"a": ours[key], "b": theirs[key]}
        assert problem(api.get("/head-to-head", params=sides), 422).startswith(f"{field}: ")
        for vary in ("placement", "curve", "arithmetic", "sharing"):
            problem(api.get("/head-to-head", params=sides | {"vary": vary}), 422)


def test_no_comparison_takes_curves_of_two_bands(api):
    bands = {"curve": "bn254,bls12-381", "scheme": "rw13"}
    answers = [
        api.get(r, params=bands) for r in ("/leaderboard", "/scaling", "/trade-offs", "/layers")
    ]
    for answer in [*answers, api.post("/snapshots", json=bands)]:
        assert "never ranked together" in problem(answer, 422)


def test_a_rival_submitted_only_in_its_worst_placement_is_marked_everywhere(api, service):
    run(service, 5, schemes="rw13")
    run(service, 9, schemes="wat11-i", variants="BAD")
    board = get(api, "/leaderboard", **ONE_CURVE)
    assert [row["incomplete"] for row in board["rows"]] == [False, True]
    assert "Wat11-I is partly measured" in board["verdict"]
    snapshot = api.post("/snapshots", json=ONE_CURVE).json()["id"]
    for format, mark in [("csv", ",incomplete,"), ("markdown", "-I (i)"), ("latex", "{i}")]:
        assert mark in get(api, "/leaderboard", format=format, **ONE_CURVE)
        assert mark in get(api, f"/snapshots/{snapshot}", format=format)
    sides = dict(zip("ab", (row["cell"] for row in board["rows"]), strict=True))
    assert "Wat11-I may do better" in get(api, "/head-to-head", **sides)["verdict"]

    run(service, 2, **board["rows"][1]["completing_sweep"])

    assert ranked(api, **ONE_CURVE) == ["wat11-i", "rw13"]
    duel = get(api, "/head-to-head", **sides)
    assert duel["b"]["outdone"] and "ranks no scheme" in duel["verdict"]


def test_running_again_until_lucky_does_not_win(api, service):
    run(service, 10, schemes="ac17")
    for ms in (12, 12, 12, 8):
        run(service, ms, schemes="rw13")
    first, second = get(api, "/leaderboard")["rows"]
    assert (first["scheme"], second["time_ns"], second["rank"]) == ("ac17", 12 * MS, 2)
    lucky = get(api, "/jobs", limit=1)["items"][0]["id"]
    assert {m["time_ns"] for m in get(api, "/measurements", job=lucky)["items"]} == {12 * MS}


def test_uploaded_figures_displace_no_measured_ones_and_say_what_they_are(api, service):
    run(service, 5)
    testbed = upload(api, None)
    assert [row["time_ns"] for row in get(api, "/leaderboard")["rows"]] == [5 * MS]
    assert "self-reported" in get(api, "/leaderboard", testbed=testbed)["verdict"]
    for route in ("/leaderboard", "/scaling", "/trade-offs", "/layers"):
        for format in ("csv", "markdown", "latex"):
            text = get(api, route, testbed=testbed, scheme="rw13", format=format)
            assert "Self-reported on testbed" in text
    sides = {"a": measurement(api, "ac17")["id"], "b": measurement(api, "rw13")["id"]}
    assert problem(api.get("/head-to-head", params=sides), 422).startswith("source: ")


def test_an_upload_does_not_choose_the_revision_that_measured_figures_are_shown_at(api, service):
    upload(api, "second")
    run(service, revision="first")
    run(service, revision="second")
    upload(api, "first")
    assert get(api, "/leaderboard")["conditions"]["revision"] == "second"
