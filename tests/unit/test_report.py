"""What `pairbench report` shows, on made-up results."""

import gzip
import json
import re

import pytest

from pairbench import RELEASE
from pairbench.common import InputError
from pairbench.evaluation import report as reporting
from pairbench.evaluation.replication import replicate
from pairbench.evaluation.settings import read_settings
from pairbench.planning.sweeps import expand, read_sweep
from pairbench.reports.figures import FigureFiles
from tests.descriptions import SHIPPED
from tests.reporting import SIZES, TWO, by_placement, document, read, report, text, values
from tests.support import ROOT
from tests.synthetic import CATALOG, OTHER_TESTBED, TESTBED


@pytest.fixture
def undrawn(monkeypatch):
    """Drawing takes most of a report's time."""
    monkeypatch.setattr(reporting, "draw_figure", lambda *_: FigureFiles(b"", b""))


@pytest.mark.usefixtures("undrawn")
class TestWhatIsShown:
    def test_a_row_is_one_build_and_a_ranking_takes_the_best_for_its_goal(self):
        made = report(document(by_placement, **TWO))
        found = values(made)
        assert found["cp-abe/time/rw13/encrypt/100"] == r"100\,ms"
        assert found["cp-abe/time/rw13/keygen/100"] == r"200\,ms"
        assert found["cp-abe/ratio/ac17/rw13/keygen/10"] == "3.00"
        assert found["cp-abe/bytes/rw13/ciphertext/10"] == "1,903"
        assert (found["cp-abe/best/ok"], found["cp-abe/rank/ac17/ok"]) == ("RW13", "2")
        assert "Placement: for encryption." in text(made, "tables/cp-abe-times.tex")
        ranking = text(made, "tables/cp-abe-ranking-ok.tex")
        assert "Placement: for key generation." in ranking and r"\textbf{100}" in ranking
        assert "fastest encryption at the largest size" in text(made, "text/cp-abe-method.tex")
        assert made.warnings == []

    def test_settings_move_every_build_alike_and_ours_moves_no_number(self):
        results = document(by_placement, **TWO)
        plain, ours = (values(report(results, placed_for="OK", ours=key)) for key in (None, "ac17"))
        assert plain["cp-abe/time/ac17/keygen/10"] == r"30.0\,ms"
        assert plain["cp-abe/time/rw13/keygen/10"] == r"10.0\,ms"
        assert ours == {key: value.replace("AC17", "AC17 (ours)") for key, value in plain.items()}

    def test_a_build_at_every_size_beats_a_faster_one_with_gaps_and_a_gap_shows(self):
        def keep(cell):
            return cell.workload.size == 10 or (cell.scheme.id, cell.variants[0]) == ("rw13", "OK")

        made = report(document(by_placement, keep=keep, **TWO))
        found = values(made)
        assert found["cp-abe/time/rw13/encrypt/10"] == r"20.0\,ms"
        assert "cp-abe/time/ac17/encrypt/100" not in found
        assert "cp-abe/bytes/ac17/key/100" in found
        assert found["cp-abe/size"] == "10"
        assert "n/a" in text(made, "tables/cp-abe-times.tex")
        gaps = expand(read_sweep(json.loads(made.files["sweeps/cp-abe-gaps.json"])), CATALOG)
        assert [(cell.scheme.id, cell.workload.size) for cell in gaps] == [("ac17", 100)]

    def test_a_variant_is_held_and_a_scheme_without_it_is_named(self):
        results = document(schemes="fame,ac17", variants="named")
        assert "in their paper, not this one" in text(report(results), "tables/cp-abe-times.tex")
        held = text(report(results, variant="authors"), "tables/cp-abe-times.tex")
        assert "not this one" not in held and "AC17: Left out" in held

    def test_ties_are_all_bold_and_a_noisy_time_is_marked(self):
        def times(cell):
            return {"decrypt": [5, 6, 7, 8, 9] if cell.scheme.id == "rw13" else 1}

        made = report(document(times, schemes="rw13,ac17", variants="OE"))
        assert values(made)["cp-abe/best/oe"] == "AC17 and RW13"
        assert "Noisy" in text(made, "tables/cp-abe-times.tex")
        assert "is noisy" in text(made, "figures/cp-abe-times.tex")
        assert {"cp-abe-noisy", "cp-abe-sizes"} < {offer.name for offer in made.offers}

    def test_other_conditions_and_shapes_make_other_studies(self):
        one = {"schemes": "rw13", "variants": "OE"}
        halves = [{"attributes": size, "threshold": "50%"} for size in (10, 20)]
        made = report(
            document(**one, workloads=[*SIZES, *halves, {"policy": "a or (b and c)"}]),
            document(**one, curves="bn254,bn382"),
            document(**one, arithmetic="reference", sharing="tree"),
            document(schemes="gw09", variants="OE", workloads=[{"users": 30}, {"users": 100}]),
        )
        sizes = {re.sub("-[0-9a-f]{8}$", "", study.name): study.sizes for study in made.studies}
        assert sizes == {
            "cp-abe": [10, 100],
            "cp-abe-band-100": [100],
            "cp-abe-reference-tree": [100],
            "cp-abe-threshold-50-percent": [10, 20],
            "cp-abe-workload": [3],
            "broadcast": [30, 100],
        }

    def test_a_row_has_its_best_curve_of_the_band_and_says_so_unless_one_is_chosen(self):
        def times(cell):
            return {"ms": 1 if (cell.scheme.id == "rw13") == (cell.curve.id == "bn382") else 2}

        results = document(times, schemes="rw13,ac17", variants="OE", curves="bls12-381,bn382")
        table = text(report(results), "tables/cp-abe-times.tex")
        assert "AC17 for encryption, on BLS12-381; RW13 for encryption, on BN382." in table
        held = values(report(results, curves=["BN382"]))
        assert held["cp-abe/ratio/ac17/rw13/decrypt/100"] == "2.00"

    def test_machines_stand_side_by_side_unranked(self):
        slow = document(lambda cell: {"ms": 7}, OTHER_TESTBED, **TWO)
        made = report(document(**TWO), slow)
        assert {study.name for study in made.studies} == {"cp-abe-imaginary", "cp-abe-another"}
        table = text(made, "tables/cp-abe-machines.tex")
        assert "1.00" in table and "7.00" in table and r"\textbf" not in table
        assert values(made)["cp-abe-another/time/rw13/decrypt/10"] == r"7.00\,ms"

    def test_only_the_main_machine_keeps_the_names_that_it_had_alone(self):
        first, second = document(lambda cell: {"ms": 7}, OTHER_TESTBED, **TWO), document(**TWO)
        assert "set main_machine" in report(first, second).warnings[0]
        for main, alone in ("another", first), ("imaginary", second):
            made, before = report(first, second, main_machine=main), report(alone)
            assert values(before).items() < values(made).items() and made.warnings == []
            assert before.files.keys() < made.files.keys()
            assert f"M1: {main.title()}." in text(made, "tables/cp-abe-machines.tex")

    def test_two_machines_with_one_cpu_are_told_apart(self):
        twin = TESTBED.model_copy(update={"compiler": "cc 2"})
        made = report(document(**TWO), document(testbed=twin, **TWO))
        site = text(made, "index.html")
        assert all(f"(study {study.name})" in site for study in made.studies)

    def test_building_blocks_are_shown_on_every_curve(self):
        blocks = [scheme.id for scheme in CATALOG.schemes_of("primitive")]
        made = report(document(schemes=blocks, curves="bls12-381,bn382,bn254"))
        assert {study.name: study.curves for study in made.studies} == {
            "primitive": ["bls12-381"],
            "primitive-bn254": ["bn254"],
            "primitive-bn382": ["bn382"],
        }
        assert "Times at batch 1 on BN382" in text(made, "tables/primitive-bn382-times.tex")
        assert "placement" not in text(made, "text/primitive-method.tex")

    def test_the_method_says_whose_field_arithmetic_ran_and_what_the_policy_is(self):
        testbed = TESTBED.model_copy(update={"kernel": "avx2"})
        method = text(report(document(testbed=testbed, **TWO)), "text/cp-abe-method.tex")
        assert "s avx2 kernel" in method and "the AND of all the attributes" in method
        either = document(schemes="rw13", workloads={"attributes": 9, "threshold": 1})
        assert "the AND" not in text(report(either), "index.html")
        old = report(gzip.decompress((ROOT / "tests/releases/0.1.0/results.json.gz").read_bytes()))
        assert "field arithmetic is RELIC" in text(old, "text/cp-abe-method.tex")
        assert RELEASE not in text(old, "text/cp-abe-method.tex") + text(old, "references.bib")

    def test_a_variant_that_would_leave_ours_out_is_refused(self):
        with pytest.raises(InputError, match="ac17 is `ours`, but was not measured as authors"):
            report(document(schemes="fame,ac17", variants="named"), variant="authors", ours="ac17")

    def test_a_formula_that_a_counter_contradicts_is_withheld(self):
        results = json.loads(document(schemes="rw13", variants="OE"))
        for measurement in results["measurements"]:
            measurement["counts"]["pairings"] = 7 if measurement["operation"] == "decrypt" else 0
        made = report(json.dumps(results).encode())
        [warning] = made.warnings
        assert "pairings in decrypt is 7" in warning
        assert "& ?" in text(made, "tables/cp-abe-count-formulas.tex")

    def test_the_anonymous_mode_leaves_no_owner_address_or_path_and_moves_no_number(self):
        traces = {"flags": "-O3 -I/home/alice/x", "compiler": "cc (alice@uni.example) 1"}
        testbed = TESTBED.model_copy(
            update=traces | {"source": "self-reported", "submitter": "alice"}
        )
        description = "# By Alice\n" + SHIPPED["rw13"].replace("  L ", "  # alice's\n  L ")
        results = document(by_placement, testbed, "alice", descriptions=[description], **TWO)
        named, hidden = report(results), report(results, anonymous=True)
        assert b"alice" in named.files["data/results.json"]
        assert [path for path, each in hidden.files.items() if b"alice" in each.lower()] == []
        assert values(hidden) == values(named) | {"cp-abe-self-reported/compiler": "cc withheld1 1"}
        assert "cp-abe-self-reported/time/rw13-v1/keygen/10" in values(hidden)
        assert hidden.warnings == []
        again = json.loads(hidden.files["sweeps/cp-abe-self-reported.json"])
        theirs = read(document(by_placement, OTHER_TESTBED, **again)).documents
        assert replicate(hidden.studies, theirs)[-1].endswith("0 differ, and 0 are not measured.")

    @pytest.mark.parametrize("source", ["shipped", "self-reported"])
    def test_figures_from_elsewhere_say_so_in_every_key_and_in_the_method(self, source):
        testbed = TESTBED.model_copy(update={"source": source, "submitter": "alice"})
        made = report(document(testbed=testbed, **TWO), main_machine="imaginary")
        assert {key.partition("/")[0] for key in values(made)} == {
            f"cp-abe-{source}",
            "name",
            "cite",
        }
        assert source in values(made)[f"cp-abe-{source}/cpu"]
        method = text(made, f"text/cp-abe-{source}-method.tex")
        assert f"These figures are {source}" in method and "We measured" not in method

    def test_a_submitted_schemes_security_is_its_authors_claim_or_an_explained_blank(self):
        results = document(descriptions=[SHIPPED["rw13"]], schemes="bsw07", variants="OE")
        assert "It is blank where" in text(report(results), "tables/cp-abe-ranking-oe.tex")
        made = report(results, claims={"RW13": {"security_model": "static", "q_type": False}})
        properties, ranking = (
            text(made, f"tables/cp-abe-{k}.tex") for k in ("properties", "ranking-oe")
        )
        assert "static & 126" in properties and "?" not in properties
        assert "claim, not checked: the security model and the assumption behind Bits" in properties
        assert ranking.count("& 126") == 2 and "claim, not checked" in ranking
        assert "blank" not in ranking

    def test_a_reports_table_of_operations_has_no_digit_below_its_intervals(self):
        def times(cell):
            return {"setup": 0.123, "decrypt": [870.54, 872.54, 876.54, 880.54, 882.54]}

        made = report(document(times, schemes="rw13", variants="OE"), unit="ms")
        assert r"Decryption & 877\phantom{.000}" in text(made, "tables/cp-abe-operations.tex")

    def test_a_reviewers_slower_machine_upholds_all_but_what_really_differs(self):
        studies = report(document(by_placement, **TWO), goals=["OK", "OD"]).studies

        def theirs(cell):
            times = {name: 5 * ms for name, ms in by_placement(cell).items()}
            return times | ({"decrypt": 1} if cell.scheme.id == "ac17" else {})

        lines = replicate(studies, read(document(theirs, OTHER_TESTBED, **TWO)).documents)
        assert lines[:3] == [
            "cp-abe on Another:",
            "  Holds: the ranking for the fastest key generation.",
            "  Differs: the ranking for the fastest decryption. AC17 beats RW13 here, but RW13 "
            "beats AC17 in the report.",
        ]
        assert lines[-1] == "  Ratios: 12 hold, 2 differ, and 0 are not measured."
        with pytest.raises(InputError, match="no cell of the report"):
            replicate(studies, read(document(schemes="fame", variants="OE")).documents)

    @pytest.mark.parametrize(
        ("settings", "cause"),
        [
            ("scheme = []", "Did you mean schemes"),
            ("unit = ms", "not TOML"),
            ('schemes = ["rw14"]', "schemes: unknown measured scheme 'rw14'"),
            ('schemes = ["rw13"]\nours = "ac17"', "ours: ac17 is not among"),
            ('names = { rw13 = "AC17" }', "two schemes would be printed as 'AC17'"),
            (r'names = { rw13 = "\textsc{rw}" }', "names.rw13: .* without TeX commands"),
            ("[names]\nanonymous = true", r"anonymous is under \[names\]"),
            ('main_machine = "other"', "main_machine: unknown machine"),
            ('goals = ["OX"]', "goals: unknown goal"),
            ('curves = ["bn254"]', "curves: unknown measured curve"),
            ("claims.rw13.q_type = false", "claims: the catalog states the security of rw13"),
            ("claims.rw13.bits = 128", "unknown field 'bits'"),
            ("sizes = [10, 11]", "nothing was measured at size 11"),
            ('variant = "authors"', "no scheme was measured as authors"),
        ],
    )
    def test_bad_settings_are_refused_with_the_cause(self, settings, cause):
        with pytest.raises(InputError, match=cause):
            report(document(**TWO), **dict(read_settings("report.toml", settings.encode())))


@pytest.mark.parametrize("unit", ["us", "\u00b5s", "\u03bcs"])
def test_microseconds_may_be_written_with_their_symbol(unit):
    assert read_settings("report.toml", f'unit = "{unit}"'.encode()).unit == "us"
