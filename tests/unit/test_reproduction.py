"""Verdicts on made-up measurements, and the shipped claims against the papers' own figures."""

import csv
import random
from dataclasses import replace
from itertools import product

import pytest

from pairbench.common import InputError
from pairbench.comparisons.documents import DocumentSource
from pairbench.comparisons.resolver import QueryResolver
from pairbench.comparisons.staleness import Staleness
from pairbench.model.published import ABE_SQUARED_SCHEMES
from pairbench.model.results import ResultsDocument, to_measurements
from pairbench.planning.gaps import NamedCell, exact_sweeps
from pairbench.planning.sweeps import expand
from pairbench.reproduction.answers import PaperQuery, reproduction
from pairbench.reproduction.claims import Between, Costlier, MeasuredRatio, about, overall
from pairbench.reproduction.documents import render
from pairbench.reproduction.figures import workload
from pairbench.reproduction.measured import CellFinder, MeasuredFigures
from pairbench.reproduction.papers import PAPERS, choose
from pairbench.reproduction.tables import compare_with_published
from pairbench.reproduction.verdicts import UNEXPLAINED, UNSETTLED, judge
from tests.synthetic import CATALOG, MS, TESTBED, result

FINDER = CellFinder(CATALOG)
HOLDS, FAILS, CLOSE, UNMEASURED = "holds", "does not hold", "too close to call", "not measured"
INCOMPARABLE = "not comparable"


def measure(name, times, testbed=TESTBED, revision=None):
    """`times` gives a cell's milliseconds by operation, or None to leave it out."""
    cells = FINDER.distinct(cell for paper in choose([name]) for cell in paper.claim_cells())
    results = (
        result(cell, **times(cell), revision=revision) for cell in cells if times(cell) is not None
    )
    return [m for each in results for m in to_measurements(each, testbed)]


def report(name, measurements, testbed=TESTBED, stale=False):
    return judge(
        choose([name]),
        MeasuredFigures(FINDER, testbed, measurements, Staleness(stale=stale)),
        "quick",
    )


def claim(name, times):
    return report(name, measure(name, times)).papers[0].claims[0]


def trees(ms):
    return lambda cell: {"decrypt": ms if cell.sharing == "tree" else 100}


def ids(sweeps):
    return sorted(cell.id for sweep in sweeps for cell in expand(sweep, CATALOG))


@pytest.mark.parametrize(
    ("low", "high", "verdict"),
    [
        (1.49, 1.499, FAILS),
        (1.49, 1.5, CLOSE),
        (1.499, 2, CLOSE),
        (1.5, 2.5, HOLDS),
        (2, 2.501, CLOSE),
        (2.5, 2.6, CLOSE),
        (2.501, 2.6, FAILS),
        (1, 3, CLOSE),
    ],
)
def test_about_takes_the_whole_interval_to_be_within_a_quarter_or_outside_it(low, high, verdict):
    assert about(2).verdict(MeasuredRatio((low + high) / 2, low, high), 0.05) == verdict


@pytest.mark.parametrize(
    ("ratio", "tolerance", "verdict"),
    [
        (MeasuredRatio(1.051, 1.001, 1.1), 0.05, HOLDS),
        (MeasuredRatio(1.049, 1.04, 1.06), 0.05, CLOSE),
        (MeasuredRatio(1.5, 1, 2), 0.05, CLOSE),
        (MeasuredRatio(1, 1, 1), 0.05, CLOSE),
        (MeasuredRatio(0.953, 0.95, 0.96), 0.05, CLOSE),
        (MeasuredRatio(0.952, 0.9, 0.999), 0.05, FAILS),
        (MeasuredRatio(0.5, 0.4, 1), 0.05, CLOSE),
        (MeasuredRatio(1.001, 1.001, 1.001), 0, HOLDS),
        (MeasuredRatio(1, 1, 1), 0, FAILS),
    ],
)
def test_beating_takes_intervals_apart_and_the_tolerance(ratio, tolerance, verdict):
    assert Costlier().verdict(ratio, tolerance) == verdict


def test_a_lower_bound_has_no_upper_one():
    ratios = [MeasuredRatio(9, 8, 9.9), MeasuredRatio(11, 9.9, 12), MeasuredRatio(1e9, 10, 1e10)]
    assert [Between(10).verdict(ratio, 0.05) for ratio in ratios] == [FAILS, CLOSE, HOLDS]


def test_one_counterexample_decides_a_claim_and_only_all_checks_together_confirm_it():
    assert overall([HOLDS, UNMEASURED, CLOSE, FAILS]) == FAILS
    assert overall([HOLDS, UNMEASURED, CLOSE]) == UNMEASURED
    assert overall([HOLDS, CLOSE]) == CLOSE
    assert overall([HOLDS, INCOMPARABLE]) == INCOMPARABLE
    assert overall([FAILS, INCOMPARABLE]) == FAILS
    assert overall([HOLDS, HOLDS]) == HOLDS


@pytest.mark.parametrize(
    ("ms", "verdict"), [(133, FAILS), (134, HOLDS), (156, HOLDS), (157, FAILS)]
)
def test_the_margin_on_45_percent_dearer_is_a_quarter_of_the_45(ms, verdict):
    assert claim("trees-cost-more", trees(ms)).verdict == verdict


def test_a_ratios_interval_comes_from_the_opposite_ends_of_its_figures():
    times = {"tree": [140, 140, 145, 150, 150], "lsss": [90, 90, 100, 110, 110]}
    judged = claim("trees-cost-more", lambda cell: {"decrypt": times[cell.sharing]})
    finding = judged.checks[0].ours
    assert (finding.ratio, finding.interval) == (1.45, (140 / 110, 150 / 90))
    assert (judged.verdict, finding.explanations) == (CLOSE, [UNSETTLED])
    assert finding.noisy
    assert len(ids(judged.settling_sweeps)) == 4
    assert judged.checks[0].published == 112072 / 77432


@pytest.mark.parametrize(
    ("cost", "verdict"),
    [(lambda n: 5 + 3 * n, HOLDS), (lambda n: 5 + n * n, FAILS), (lambda n: 5 * n**0.5, FAILS)],
)
def test_only_a_straight_line_is_linear(cost, verdict):
    assert claim("linear", lambda cell: {"ms": cost(cell.workload.size)}).verdict == verdict


def test_each_verdict_reads_only_its_own_arithmetic():
    def times(cell):
        return {"decrypt": 2 if (cell.curve.id == "bn382") == (cell.arithmetic == "tuned") else 1}

    judged = claim("bn382-for-ac17", times)
    assert (judged.verdict, judged.tuned_verdict) == (HOLDS, FAILS)
    [departure] = judged.departures
    assert (departure.arithmetic, len(departure.checks)) == (["tuned"], 2)
    assert "recodes" in departure.text


@pytest.mark.parametrize(("ms", "explained"), [(145, None), (110, "±2^k"), (200, UNEXPLAINED)])
def test_a_cause_is_given_only_for_a_departure_that_it_would_make(ms, explained):
    check = claim("trees-cost-more", trees(ms)).checks[0]
    assert check.ours.explanations == ([UNEXPLAINED] if explained else [])
    assert [explained in text for text in check.tuned.explanations] == [True] * bool(explained)


@pytest.mark.parametrize(("ms", "verdict"), [(94, FAILS), (100, CLOSE), (104, CLOSE), (106, HOLDS)])
def test_a_tie_with_a_known_reason_says_so_and_asks_for_no_more_rounds(ms, verdict):
    times = {"rw13": ms, "ac17-lu": 100, "wat11-iv": 150}
    judged = claim("ac17-lu-wins-oe", lambda cell: {"encrypt": times[cell.scheme.id]})
    assert (judged.verdict, judged.settling_sweeps) == (verdict, [])
    assert any("4.4 %" in each.text for each in judged.departures) == (verdict == CLOSE)


@pytest.mark.parametrize("penalty", [2.8, 5.07, 9])
def test_another_experiment_than_the_papers_neither_confirms_nor_refutes_it(penalty):
    def times(cell):
        bad = {"keygen": 3.2, "encrypt": 2.2, "decrypt": penalty}
        return bad if cell.arithmetic == "plain" else {"ms": 1}

    same, other = claim("bad-i", times), claim("bad-i-decryption", times)
    assert (same.verdict, same.tuned_verdict) == (HOLDS, INCOMPARABLE)
    assert (other.verdict, other.settling_sweeps) == (INCOMPARABLE, [])
    assert other.checks[0].ours.ratio == pytest.approx(penalty)
    assert "n + 2 separate pairings" in other.checks[0].ours.explanations[0]
    assert claim("batch-of-ten", lambda _: {"ms": 1}).verdict == INCOMPARABLE


def test_sizes_are_exact_and_equal_ones_beat_nothing():
    def times(cell):
        return {"encrypt": 2 if cell.scheme.id == "elgamal" else 1}

    checks = claim("broadcast-wins-large", times).checks
    by_unit = {(check.ours.above.unit, check.ours.interval, check.ours.verdict) for check in checks}
    assert by_unit == {("ns", (2, 2), HOLDS), ("bytes", (1, 1), FAILS)}


def test_a_gap_is_not_measured_and_its_sweep_has_just_the_missing_cells():
    def times(cell):
        return None if (cell.arithmetic, cell.sharing) == ("tuned", "lsss") else trees(145)(cell)

    judged = claim("trees-cost-more", times)
    assert (judged.verdict, judged.tuned_verdict) == (HOLDS, UNMEASURED)
    [cell] = expand(*judged.completing_sweeps, CATALOG)
    assert times(cell) is None
    older = report(
        "trees-cost-more", measure("trees-cost-more", times, revision="older"), stale=True
    )
    assert len(ids(older.completing_sweeps)) == 4


def from_document(name, measurements):
    source = DocumentSource(ResultsDocument(testbed=TESTBED, measurements=measurements))
    return reproduction(QueryResolver(CATALOG, source), PaperQuery(only=name))


def test_figures_of_two_revisions_never_meet():
    name = "trees-cost-more"
    tree = [m for m in measure(name, trees(145)) if m.sharing == "tree"]
    lsss = [m for m in measure(name, trees(145), revision="older") if m.sharing == "lsss"]
    assert from_document(name, measure(name, trees(145))).papers[0].claims[0].verdict == "holds"
    assert from_document(name, tree + lsss).papers[0].claims[0].verdict == UNMEASURED


def test_figures_from_two_builds_of_a_curve_never_meet():
    rebuilt = [
        m.model_copy(update={"curve_options": {"sharing": m.sharing}})
        for m in measure("trees-cost-more", trees(145))
    ]
    assert report("trees-cost-more", rebuilt).papers[0].claims[0].verdict == UNMEASURED


@pytest.mark.parametrize("paper", PAPERS, ids=lambda paper: paper.id)
def test_every_cell_and_operation_that_a_claim_names_exists(paper):
    sides = [side for c in paper.claims for k in c.checks for side in (k.above, k.below)]
    for term, arithmetic in product((t for s in sides for t in s.terms), ["reference", "tuned"]):
        cell = FINDER.find(term.cell.under(arithmetic))
        assert cell, term
        assert term.operation in [o.id for o in CATALOG.families[cell.scheme.family].operations]


def test_each_papers_own_figures_bear_its_claims_out():
    """The one exception has a margin of 4.4 %."""
    doubtful = [
        (each.id, check.expected.verdict(MeasuredRatio(*[check.published] * 3), 0.05))
        for paper in PAPERS
        for each in paper.claims
        for check in each.checks
        if check.published and check.expected.departure(check.published, 0.05)
    ]
    assert doubtful == [("ac17-lu-wins-oe", CLOSE)]


def test_the_offered_sweeps_hold_each_needed_cell_once_and_no_other():
    empty = judge(PAPERS, MeasuredFigures(FINDER, None, [], Staleness()), "thorough")
    needed = FINDER.distinct(cell for paper in PAPERS for cell in paper.claim_cells())
    assert ids(empty.completing_sweeps) == sorted(cell.id for cell in needed)
    assert len(empty.completing_sweeps) < len(needed) / 4
    assert {sweep.effort for sweep in empty.completing_sweeps} == {"thorough"}
    assert empty.summary == "No claim has been measured yet."


def test_any_set_of_cells_is_covered_exactly():
    axes = (["rw13", "ac17"], ["OE", "OK"], ["bn254", "bn382"])
    sizes = [workload(attributes=n) for n in (1, 2)]
    every = [NamedCell(*c) for c in product(*axes, sizes, ["tree", "lsss"], ["plain", "tuned"])]
    chance = random.Random(1)
    for count in (1, 5, 20, 40, 63):
        chosen = chance.sample(every, count)
        assert ids(exact_sweeps(chosen, "quick")) == sorted(FINDER.find(c).id for c in chosen)
    assert len(exact_sweeps(every, "quick")) == 1


def test_papers_and_claims_are_chosen_in_any_spelling_and_no_name_is_taken_twice():
    [paper] = choose(["Linear", "BAD_I"])
    assert [each.id for each in paper.claims] == ["bad-i", "linear"]
    assert choose(["ABE Squared"])[0] == PAPERS[0]
    with pytest.raises(InputError, match="Did you mean linear"):
        choose(["liner"])
    names = [each.id for paper in PAPERS for each in (paper, *paper.claims)]
    assert len(set(names)) == len(names)


def test_a_published_value_is_found_only_if_the_labels_name_one():
    labels = {"scheme": "rw13", "variant": "OK", "curve": "bn382", "attributes": 100}
    assert ABE_SQUARED_SCHEMES.value(**labels, operation="keygen") == 31998
    with pytest.raises(LookupError, match="3 values"):
        ABE_SQUARED_SCHEMES.value(**labels)


@pytest.mark.parametrize("paper", PAPERS, ids=lambda paper: paper.id)
def test_no_figure_of_a_table_hides_another_and_every_table_can_be_measured(paper):
    tables = compare_with_published(
        [paper], MeasuredFigures(FINDER, None, [], Staleness()), "quick"
    ).tables
    for table, shown in zip(paper.tables, tables, strict=True):
        pairs = [pair for row in shown.rows for pair in row.figures if pair]
        assert len(pairs) == len(table.entries), table.title
        assert len({pair.unit for pair in pairs}) == 1
        assert shown.completing_sweeps, table.title


def test_our_figure_stands_beside_the_published_one_of_the_same_cell():
    readings = MeasuredFigures(FINDER, TESTBED, measure("trees-cost-more", trees(145)), Staleness())
    [paper] = choose(["abe-squared"])
    [table] = compare_with_published(
        [replace(paper, tables=paper.tables[-1:])], readings, "quick"
    ).tables
    pairs = dict(zip(table.columns, table.rows[-1].figures, strict=True))
    tree, lsss = pairs["Decryption, tree"], pairs["Decryption, lsss"]
    assert (tree.published, tree.ours.value) == (112072, 145 * MS)
    assert (lsss.published, lsss.ours.value) == (77432, 100 * MS)
    assert not any(pair.ours for row in table.rows[:-1] for pair in row.figures)


def test_the_exports_carry_both_verdicts_the_credit_and_the_explanation():
    judged = report("trees-cost-more", measure("trees-cost-more", trees(110)))
    markdown = render(judged, "markdown")
    for part in ("As published in", "Venema", "| 1.45 |", "**does not hold**", "±2^k", TESTBED.id):
        assert part in markdown
    [line] = csv.DictReader(render(judged, "csv").splitlines())
    assert (line["ours"], line["verdict"], line["tuned_verdict"]) == ("1.1", FAILS, FAILS)
