"""The shipped figures: how they are loaded and labelled, and when they give way."""

import gzip
import json

from pairbench.common import group_by
from pairbench.model.results import to_document
from pairbench.planning.blocks import BATCHES
from pairbench.services.starter import MAX_STARTER_BYTES, STARTER_FILE, read_starter, set_starter
from tests.service.steps import call, problem, run
from tests.service.timed_blocks import measure_blocks
from tests.synthetic import CATALOG, OTHER_TESTBED, TESTBED, cells, result

LABEL = "from another machine: they came with pairbench, from its developers' Another"
THREE = "rw13,ac17-lu,fame"


def document(ms=7, schemes=THREE, testbed=OTHER_TESTBED, revision=None, **sweep):
    times = [ms + step / 100 for step in range(5)]
    grid = cells(**{"schemes": schemes, "variants": "OE"} | sweep)
    results = [result(cell, times, revision=revision) for cell in grid]
    return to_document(results, testbed).model_dump_json().encode()


def load(service, content):
    return call(service, set_starter, content and gzip.compress(content, mtime=0))


def get(api, path="/leaderboard", **query):
    return api.get(path, params=query).raise_for_status().json()


def source(api, **query):
    """Whose figures answer, or None if no one's do."""
    board = get(api, **query)
    return board["conditions"]["source"] if board["rows"] else None


def milliseconds(api):
    return {round(row["time_ns"] / 1e6) for row in get(api)["rows"]}


def test_the_shipped_file_loads_is_small_and_has_every_family_and_library():
    content = STARTER_FILE.read_bytes()
    assert len(content) < MAX_STARTER_BYTES
    figures = [each for each, _ in read_starter(content).measurements.values()]
    assert {each.family for each in figures} == set(CATALOG.families)
    assert {each.implementation for each in figures} == set(CATALOG.implementations)
    blocks = [each for each in figures if each.family == "primitive"]
    for own in group_by(blocks, lambda each: each.implementation).values():
        assert {each.workload["batch"] for each in own} == set(BATCHES)


def test_they_are_labelled_everywhere_and_stay_usable_at_an_earlier_revision(api, service):
    testbed = load(service, document(revision="earlier")).id
    board = get(api)
    assert board["stale"] and "code has changed" in board["stale_reason"]
    assert LABEL in board["caption"] and {row["source"] for row in board["rows"]} == {"shipped"}
    a, b = (row["cell"] for row in board["rows"][:2])
    questions = ["leaderboard?", "scaling?", "trade-offs?", "layers?scheme=rw13"]
    for question in [*questions, f"head-to-head?a={a}&b={b}"]:
        for format_name in "json", "csv", "markdown", "latex":
            answer = api.get(f"/{question}&format={format_name}").raise_for_status()
            assert LABEL in " ".join(answer.text.split()), question
            assert LABEL in answer.headers["Pairbench-Stale-Reason"]
    snapshot = api.post("/snapshots", json={"kind": "leaderboard"}).raise_for_status().json()
    assert LABEL in snapshot["comparison"]["caption"]
    assert get(api, f"/snapshots/{snapshot['id']}/results")["testbed"]["source"] == "shipped"
    figure = get(api, f"/measurements/{board['rows'][0]['measurements']['encrypt']}")
    assert (figure["source"], figure["current"]) == ("shipped", False)
    refused = api.post("/jobs", params={"testbed": testbed}, json={"schemes": "rw13"})
    assert "is shipped, so no job runs on it" in problem(refused, 422)


def test_they_give_way_question_by_question_and_their_sweep_measures_as_much(api, service):
    load(service, document())
    run(service, schemes="rw13")
    assert (source(api), source(api, scheme="rw13")) == ("shipped", "measured")
    assert milliseconds(api) == {7}
    run(service, **get(api)["renewing_sweep"])
    assert (source(api), get(api)["stale"], milliseconds(api)) == ("measured", False, {1})


def test_they_hide_no_scheme_that_only_this_server_has_measured(api, service):
    load(service, document())
    run(service, schemes="bsw07")
    assert [row["scheme"] for row in get(api)["rows"]] == ["bsw07"]


def test_only_naming_their_testbed_gives_them_to_a_strict_question_or_a_listing(api, service):
    testbed = load(service, document()).id
    revision = get(api)["conditions"]["revision"]
    assert source(api, current=True) is source(api, revision=revision) is None
    assert source(api, current=True, testbed=testbed) == "shipped"
    for path in "/leaderboard", "/scaling", "/trade-offs", "/libraries":
        assert f"name their testbed, {testbed}." in get(api, path, current=True)["caption"]
    whole = {"scheme": "rw13", "curve": "bls12-381"}
    frozen = api.post("/snapshots", json=whole).json()["comparison"]
    for answer in get(api, **whole), frozen:
        assert answer["renewal_only"] and answer["completing_sweep"]["schemes"] == ["rw13"]
    assert get(api, **whole, testbed=testbed)["completing_sweep"] is None
    assert not get(api, "/measurements")["items"]
    assert get(api, "/measurements", testbed=testbed)["items"]
    run(service, workloads={"attributes": 3})
    own = get(api, current=True)
    assert own["conditions"]["workload"] == {"attributes": 3} and testbed not in own["caption"]


def test_a_server_that_had_measured_keeps_its_answers_and_gains_the_others(api, service):
    run(service, workloads={"attributes": 3})
    before = get(api)
    load(service, document())
    after, offers = get(api), {"testbeds": None, "available": None}
    assert after | offers == before | offers
    assert [len(each["available"]["workloads"]) for each in (before, after)] == [1, 2]
    assert source(api, scheme="fame") == "shipped"


def test_an_upload_is_the_default_just_as_without_them(api, service):
    load(service, document())
    api.post("/uploads", content=document(schemes="rw13", testbed=TESTBED)).raise_for_status()
    assert source(api) == "self-reported"
    run(service, schemes="fame")
    assert source(api, scheme="rw13") == "shipped"


def test_the_same_machines_own_figures_are_kept_apart(api, service):
    load(service, document(testbed=TESTBED, schemes="rw13"))
    sweep = {"schemes": "rw13", "variants": "OE", "effort": "quick"}
    assert api.post("/jobs/estimate?skip_measured=true", json=sweep).json()["skipped"] == 0
    run(service)
    assert milliseconds(api) == {1}


def test_they_load_once_are_replaced_and_left_out_and_stay_withdrawn(api, service):
    assert load(service, document(7)) and not load(service, document(7))
    assert load(service, document(9)) and milliseconds(api) == {9}
    load(service, None)
    assert source(api) is None
    load(service, document(7))
    assert milliseconds(api) == {7}
    [standing] = (each for each in get(api, "/uploads")["items"] if not each["withdrawal"])
    api.post("/withdrawals", json={"kind": "upload", "target": standing["id"]}).raise_for_status()
    for content in document(7), document(11):
        load(service, content)
        assert source(api) is None


def test_an_import_replaces_them_and_neither_doubles_nor_adopts_them(api, service, other):
    other_api, other_service = other
    for each in service, other_service:
        load(each, document())
    run(service)
    other_api.post("/import", content=api.get("/export").content).raise_for_status()
    assert not load(other_service, document())
    assert get(other_api) == get(api) and source(other_api) == "shipped"
    assert len(get(other_api, "/uploads")["items"]) == 1


def test_the_designer_estimates_at_once_and_says_whose_prices_it_uses(api, service):
    operations = [each.id for each in CATALOG.families["primitive"].operations]
    results = [
        result(
            cell,
            **{
                name: [cell.workload.size + step / 100 for step in range(5)]
                for name in operations
                if not cell.workload.omits(name, cell.scheme, cell.arithmetic)
            },
        )
        for cell in cells(schemes="blocks", workloads=[{"batch": n} for n in BATCHES])
    ]
    load(service, to_document(results, OTHER_TESTBED).model_dump_json().encode())
    text = get(api, "/designer/examples")["descriptions"][0]["description"]
    answer = api.post("/designer/estimates", content=json.dumps({"description": text})).json()
    assert answer["estimates"] and LABEL in answer["pricing"]["stale_reason"]
    blocks = get(api, "/building-blocks")
    assert LABEL in blocks["stale_reason"] and blocks["completing_sweep"]
    assert ", on shipped figures." in blocks["verdict"]
    assert get(api, "/building-blocks", arithmetic="plain")["conditions"]["source"] == "measured"
    measure_blocks(service, [each["batch"] for each in blocks["renewing_sweep"]["workloads"]])
    assert get(api, "/building-blocks")["conditions"]["source"] == "measured"
