"""What NOT and several authorities cost: filters, scaling by them, exports and reports."""

import csv
import io
import json

import pytest

from pairbench.model.features import NEGATION_KINDS
from pairbench.planning.sweeps import expand, read_sweep
from pairbench_cli.client.results_files import answer
from pairbench_cli.commands import CommandError
from tests import reporting
from tests.synthetic import CATALOG

NEGATED = [{"attributes": 10, "negated": count} for count in (0, 5, 10)]
BUILDS = {"variants": "OD,FA", "curves": "bls12-381"}


def times(cell):
    """A negated attribute adds 1 ms, or in YAHK14 as many as there are attributes."""
    fields, scheme = cell.workload.fields, cell.scheme.id
    each = fields["attributes"] if scheme == "yahk14" else 1
    ms = {"fame": 4, "rw13": 8}.get(scheme, fields["attributes"]) + each * fields.get("negated", 0)
    own = {"authority_setup": 1, "authority_keygen": 2}
    return {"ms": ms, **(own if cell.scheme.properties.multi_authority else {})}


@pytest.fixture(scope="module")
def document():
    others = [{"attributes": 2, "negated": 1}, {"attributes": 2}]
    workloads = [*NEGATED, *others, {"attributes": 10, "authorities": 2}]
    schemes = "rw13,fame,yahk14,ven23,lw11"
    return reporting.document(times, schemes=schemes, workloads=workloads, **BUILDS)


@pytest.fixture(scope="module")
def ask(document):
    results = reporting.read(document)

    def ask(kind, **query):
        query = {name: [str(value)] for name, value in ({"goal": "OD"} | query).items()}
        text, _ = answer(results, kind, query)
        return text if "format" in query else json.loads(text)

    return ask


def schemes(entries):
    return {each["scheme"] for each in entries}


@pytest.mark.parametrize(
    ("filters", "ranked", "words"),
    [
        ({"negation": "any"}, {"yahk14", "ven23"}, "NOT of any kind"),
        ({"negation": "OT"}, {"ven23"}, "NOT by one other value"),
        ({"negation": "none"}, {"rw13", "fame", "lw11"}, "no NOT"),
        ({"multi_authority": True}, {"ven23", "lw11"}, "several authorities"),
        ({"multi_authority": False, "security_model": "adaptive"}, {"fame"}, "one authority"),
    ],
)
def test_a_filter_keeps_its_schemes_and_is_said_in_words(ask, filters, ranked, words):
    board = ask("leaderboard", attributes=10, **filters)
    assert schemes(board["rows"]) == ranked
    assert words in board["caption"]


def test_each_row_says_what_its_not_means_where_the_policy_has_one(ask):
    for fields, explained in (({"negated": 5}, True), ({}, False)):
        for row in ask("leaderboard", attributes=10, negation="any", **fields)["rows"]:
            meaning = NEGATION_KINDS[row["properties"]["negation"]].meaning
            assert (meaning in row["notes"]) == explained
    table = ask("leaderboard", attributes=10, negated=5, format="csv")
    first = next(csv.DictReader(io.StringIO(table)))
    assert (first["scheme"], first["negation"]) == ("Ven23", "by one other value")
    assert first["notes"].count("It is monotone") == 1
    headings = list(first)
    assert headings.index("notes") < headings.index("authority_setup_ms")


def test_scaling_by_negated_sets_it_against_the_plain_policy_and_the_best_rival(ask):
    scaling = ask("scaling", by="negated")
    assert (scaling["workload"], scaling["sizes"]) == ({"attributes": 10}, [0, 5, 10])
    assert schemes(scaling["series"]) == {"fame", "ven23", "yahk14"}
    assert scaling["verdict"].startswith(
        "With 10 negated attributes, Ven23 has the fastest decryption: 20.0 ms, 2 times slower "
        "than its 10.0 ms on the plain policy. YAHK14 takes 110 ms, 11 times slower than its "
        "10.0 ms on the plain policy. Of the measured schemes without NOT, FAME is the best, at "
        "4.00 ms. Ven23 with 10 negated attributes is 5 times slower than that."
    )
    assert "rvv24" in schemes(scaling["missing"])
    assert scaling["verdict"] in ask("scaling", by="negated", format="markdown")


def test_an_unmeasured_value_is_a_gap_and_never_an_estimate(ask):
    scaling = ask("scaling", by="authorities", sizes="2,9", scheme="lw11,rw13", curve="bls12-381")
    assert scaling["sizes"] == [1, 2, 9]
    assert "With 2 authorities, LW11 stands alone" in scaling["verdict"]
    assert "within noise of its 10.0 ms" in scaling["verdict"]
    assert not any(series["estimates"] or series["fit"] for series in scaling["series"])
    wanted = expand(read_sweep(scaling["completing_sweep"]), CATALOG)
    assert {(cell.scheme.id, cell.workload.fields["authorities"]) for cell in wanted} == {
        ("lw11", 9)
    }


@pytest.mark.parametrize(
    ("field", "between", "size", "method"),
    [
        ("authorities", [1, 4], 4, None),
        ("negated", [0, 4], 4, None),
        ("attributes", [1, 2], 2, None),
        ("attributes", [1, 5], 3, "interpolated"),
    ],
)
def test_a_crossover_is_interpolated_only_where_sizes_between_can_be(field, between, size, method):
    def crossing(cell):
        later = cell.workload.fields.get(field) == between[1]
        return times(cell) | {"ms": 2 if later == (cell.scheme.id == "ven23") else 1}

    workloads = [{"attributes": 4, field: count} for count in between]
    made = reporting.document(crossing, schemes="ven23,rvv24", workloads=workloads, variants="OD")
    query = {"goal": ["OD"]} | ({} if field == "attributes" else {"by": [field]})
    results = reporting.read(made)
    [found] = json.loads(answer(results, "scaling", query)[0])["crossovers"]
    assert (found["between"], found["size"], found.get("method")) == (between, size, method)
    table, _ = answer(results, "scaling", query | {"format": ["markdown"]})
    assert "overtakes" in table and ("interpolation" in table) == bool(method)


@pytest.mark.parametrize(
    ("query", "estimated"),
    [
        ({"negated": "50%"}, {"ven23"}),
        ({"negated": "50%", "goal": "OE"}, {"ven23", "yahk14"}),
        ({"scheme": "lw11,yahk14"}, {"lw11", "yahk14"}),
        ({"scheme": "lw11,yahk14", "goal": "OE"}, {"yahk14"}),
    ],
)
def test_a_cost_that_is_known_to_bend_is_not_extrapolated(ask, query, estimated):
    series = ask("scaling", sizes="2,10,100", **query)["series"]
    assert schemes(each for each in series if each["estimates"]) == estimated


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ({"by": "colour"}, "by"),
        ({"by": "negated", "family": "ibe"}, "by"),
        ({"by": "negated", "negated": 1}, "negated"),
        ({"by": "negated", "policy": "a"}, "policy"),
        ({"by": "negated", "attributes": 0}, "attributes"),
        ({"by": "negated", "attributes": 3, "sizes": 4}, "sizes"),
        ({"by": "authorities", "sizes": 0}, "sizes"),
        ({"sizes": 0}, "sizes"),
    ],
)
def test_a_scaling_that_cannot_be_drawn_names_the_field(ask, query, field):
    with pytest.raises(CommandError, match=f"^{field}: "):
        ask("scaling", **query)


def test_the_work_of_one_authority_is_a_goal_and_is_printed_where_all_rows_have_it(ask):
    board = ask("leaderboard", attributes=10, goal="authority-keygen")
    assert {row["time_ns"] for row in board["rows"]} == {2_000_000}
    assert "rw13" in schemes(board["declined"])
    for fields, printed in (({"authorities": 2}, True), ({}, False)):
        table = ask("leaderboard", attributes=10, format="markdown", **fields)
        assert ("Setup of one authority (ms)" in table) == printed


def test_a_report_tabulates_each_feature_and_explains_each_not(document):
    made = reporting.report(document, sizes=[10], goals=["OD"], schemes=["rw13", "ven23", "yahk14"])
    rows = csv.DictReader(io.StringIO(made.files["tables/cp-abe-by-negated.csv"].decode()))
    assert {row["scheme"]: row["decrypt-10_ms"] for row in rows} == {
        "RW13": "",
        "Ven23": "20",
        "YAHK14": "110",
    }
    for table in ("by-negated", "properties", "negated-50-percent-ranking-od"):
        said = reporting.text(made, f"tables/cp-abe-{table}.tex")
        assert said.count("any set that lacks the attribute") == 1
    assert "($r_{n}$)" in reporting.text(made, "tables/cp-abe-size-formulas.tex")
    assert "authority-keygen" in reporting.text(made, "tables/cp-abe-authorities-2-times.csv")


def test_a_report_on_identities_has_stored_scalars_and_holds_no_length():
    workloads = [{"identity_bytes": length} for length in (32, 1024)]
    document = reporting.document(schemes="bf01,gen06", variants="OE", workloads=workloads)
    made = reporting.report(document, goals=["OE"])
    rows = csv.DictReader(io.StringIO(made.files["tables/ibe-size-formulas.csv"].decode()))
    assert [row["keygen-scalars"] for row in rows] == ["0", "1"]
    assert "identity_bytes" not in made.files["index.html"].decode()
