"""Claims and published tables through the API, and `pairbench reproduce`."""

import codecs
import json

import pytest

from pairbench.model.results import to_document
from pairbench.planning.sweeps import expand, read_sweep
from tests.running import up
from tests.service.steps import get, problem, run
from tests.support import compile_latex, pairbench, pairbench_in_process
from tests.synthetic import CATALOG, OTHER_TESTBED, REVISIONS, TESTBED, cells, result

CLAIM = "trees-cost-more"
GRID = {"sharing": ["tree", "lsss"], "arithmetic": ["reference", "tuned"]}
# Its four cells are small.
CHEAP = "g2-decrypts-faster"


def trees(ms):
    return lambda cell: {"decrypt": ms if cell.sharing == "tree" else 100}


def verdicts(answer):
    [claim] = answer["papers"][0]["claims"]
    return claim["verdict"], claim["tuned_verdict"]


def test_an_empty_server_offers_sweeps_that_it_accepts(api):
    answer = get(api, "/reproduction")
    assert (answer["testbed"], answer["places"]) == (None, [])
    claims = [claim for paper in answer["papers"] for claim in paper["claims"]]
    assert {claim["verdict"] for claim in claims} == {"not measured"}
    tables = get(api, "/reproduction/tables")["tables"]
    for offering in (answer, tables[0], tables[-1]):
        for sweep in offering["completing_sweeps"]:
            assert api.post("/jobs/estimate", json=sweep).raise_for_status().json()["cells"]


def test_the_offered_sweeps_complete_a_claim(api, service):
    run(service, trees(145), arithmetic="reference", sharing=GRID["sharing"])
    answer = get(api, "/reproduction", only=CLAIM)
    assert verdicts(answer) == ("holds", "not measured")
    [sweep] = answer["completing_sweeps"]
    assert sweep["arithmetic"] == ["tuned"]
    run(service, trees(110), **sweep)
    answer = get(api, "/reproduction", only="Trees cost more")
    assert (verdicts(answer), answer["completing_sweeps"]) == (("holds", "does not hold"), [])
    assert answer["summary"] == "Of 1 claim, 1 holds. With our tuned arithmetic, 1 does not hold."
    [measurement] = answer["papers"][0]["claims"][0]["checks"][0]["tuned"]["above"]["measurements"]
    assert get(api, f"/measurements/{measurement}")["time_ns"] == 110_000_000


def test_a_claim_is_never_put_together_from_two_revisions_or_testbeds(api, service):
    run(service, trees(145), revision="first", **GRID)
    run(service, trees(300), revision="second", arithmetic="reference", sharing="tree")
    fullest = get(api, "/reproduction", only=CLAIM)
    assert (fullest["revision"], verdicts(fullest)[0]) == ("first", "holds")
    assert [(p["revision"], p["cell_count"]) for p in fullest["places"]] == [
        ("first", 4),
        ("second", 1),
    ]
    assert verdicts(get(api, "/reproduction", only=CLAIM, revision="second"))[0] == "not measured"
    run(service, trees(1), OTHER_TESTBED, "second", arithmetic="reference", sharing="lsss")
    for testbed in (TESTBED.id, OTHER_TESTBED.id):
        answer = get(api, "/reproduction", only=CLAIM, testbed=testbed, revision="second")
        assert (answer["testbed"], verdicts(answer)[0]) == (testbed, "not measured")


def test_the_tables_are_labelled_and_reach_no_leaderboard(api, service):
    run(service, trees(145), **GRID)
    table = get(api, "/reproduction/tables", only="abe-squared")["tables"][-1]
    assert (table["source"], table["credit"]["authors"][1]) == ("published", "Marloes Venema")
    pair = table["rows"][-1]["figures"][table["columns"].index("Decryption, tree")]
    assert (pair["published"], pair["ours"]["value"]) == (112072, 145_000_000)
    rows = get(api, "/leaderboard", arithmetic="reference", sharing="tree")["rows"]
    assert [(row["scheme"], row["source"]) for row in rows] == [("rw13", "measured")]


@pytest.mark.parametrize("format", ["latex", "csv", "markdown"])
def test_an_empty_server_exports_its_claims_as_not_measured(api, format):
    assert "has been measured" in get(api, "/reproduction", format=format)


def test_the_evidence_compiles_as_latex(api, service, tmp_path):
    run(service, trees(145), **GRID)
    compile_latex(get(api, "/reproduction", format="latex"), tmp_path)
    assert (tmp_path / "paper.pdf").exists()


@pytest.mark.parametrize("route", ["/reproduction", "/reproduction/tables"])
@pytest.mark.parametrize("name", ["only", "testbed", "revision", "effort", "colour"])
def test_a_bad_parameter_is_refused_by_its_name(api, route, name):
    assert name in problem(api.get(route, params={name: "nonsense"}), 422)


def test_a_real_run_can_be_saved_and_judged_again(relic, tmp_path):
    saved = tmp_path / "results.json"
    done = pairbench("reproduce", CHEAP, "--json", "--save", saved)
    assert done.returncode == 0, done.stderr
    answer = json.loads(done.stdout)
    assert "not measured" not in verdicts(answer)
    assert (answer["stale"], answer["completing_sweeps"]) == (False, [])
    assert answer["revision"] in REVISIONS.values()
    assert len({m["cell"] for m in json.loads(saved.read_text())["measurements"]}) == 4
    assert pairbench("reproduce", CHEAP, "--json", "--results", saved).stdout == done.stdout


def test_a_server_measures_what_it_lacks_and_only_once(tmp_path):
    with up(tmp_path, "--no-starter") as server:
        link = f"http://127.0.0.1:{server.port}/#token={server.token}"
        asking = "reproduce", CHEAP, "--json", "--server", link
        first = pairbench_in_process(*asking)
        assert first.returncode == 0, first.stderr
        assert "not measured" not in verdicts(json.loads(first.stdout))
        jobs = server.get("/jobs")["items"]
        assert pairbench_in_process(*asking).stdout == first.stdout
        assert server.get("/jobs")["items"] == jobs


@pytest.fixture
def document():
    results = [result(c, **trees(110)(c)) for c in cells(schemes="rw13", variants="OE", **GRID)]
    return to_document(results, TESTBED).model_dump(mode="json")


def test_the_table_shows_verdicts_explanations_and_what_is_missing(document, tmp_path):
    (tmp_path / "saved.json").write_bytes(codecs.BOM_UTF8 + json.dumps(document).encode())
    done = pairbench("reproduce", f"{CLAIM},bad-ii", "--results", tmp_path / "saved.json")
    assert done.returncode == 0, done.stderr
    for part in (f"{CLAIM}: does not hold", "1.10 NO", "±2^k", "bad-ii: not measured", "wat11-i"):
        assert part in done.stdout


def test_results_of_a_scheme_that_has_changed_are_judged_as_earlier():
    older = CATALOG.at_versions({"rw13": "older"})
    grid = expand(read_sweep({"schemes": "rw13", "variants": "OE", **GRID}), older)
    document = to_document([result(cell, **trees(145)(cell)) for cell in grid], TESTBED)
    done = pairbench_in_process(
        "reproduce", CLAIM, "--json", "--results", "-", input=document.model_dump_json()
    )
    answer = json.loads(done.stdout)
    assert verdicts(answer) == ("holds", "holds")
    assert "the code of RW13 has changed" in answer["stale_reason"]


@pytest.mark.parametrize(
    ("arguments", "change", "message"),
    [
        (["liner"], {}, "Did you mean linear"),
        (["--effort", "heroic"], {}, "--effort"),
        (["--json", "--markdown"], {}, "do not go together"),
        (["--save", "/no/such/folder/results.json"], {}, "cannot open it"),
        (["--results", "-"], {"rounds": []}, "no samples"),
        (["--results", "-"], {"revision": "other"}, "has no entry for"),
        (["--results", "-"], {"time_ns": "soon"}, "measurements[0].time_ns"),
    ],
)
def test_bad_input_exits_2_with_one_message_before_measuring(document, arguments, change, message):
    document["measurements"][0] |= change
    done = pairbench_in_process("reproduce", *arguments, input=json.dumps(document))
    assert (done.returncode, done.stdout) == (2, "")
    [line] = done.stderr.splitlines()
    assert message in line


@pytest.mark.parametrize("route", ["/reproduction", "/reproduction/tables"])
def test_earlier_figures_are_marked_and_their_sweeps_renew_them(api, service, route):
    run(service, trees(145), revision="first", **GRID | {"effort": "standard"})
    answer = get(api, route, only="abe-squared")
    assert answer["stale"]
    assert {sweep["effort"] for sweep in answer["renewing_sweeps"]} == {"standard"}
    for sweep in answer["renewing_sweeps"]:
        run(service, **sweep)
    renewed = get(api, route, only="abe-squared")
    assert (renewed["stale"], renewed["renewing_sweeps"]) == (False, [])
