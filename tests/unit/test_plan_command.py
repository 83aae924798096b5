"""`pairbench plan`."""

import json

import pytest
from typer.testing import CliRunner

from pairbench.families.abe.designer import generate_c
from pairbench.families.primitive.published import example_table
from pairbench_cli.main import app
from tests.cost_table_cases import FAME_CAVEAT, READ, REFUSED
from tests.descriptions import SHIPPED, edited

RW13 = SHIPPED["rw13"]
# BSW07 with one random value for all of a key's attributes.
ONE_RANDOM = """
name = "BSW-1R"
policy = "ciphertext"
master = "alpha, beta"
hashed = "H[a]"
key_random = "r, t"
key = "D = (alpha + r)/beta; D[a] = r + t*H[a]; L = t"
ct_random = "s"
ct = "C = s*beta; C[j] = share(s); C'[j] = share(s)*H[rho(j)]"
mask = "alpha*s"
decrypt = "C*D - sum(j, eps[j]*(D[rho(j)]*C[j] - L*C'[j]))"
"""


def plan(*arguments, stdin=None):
    return CliRunner().invoke(app, ["plan", *map(str, arguments)], input=stdin)


@pytest.fixture
def table(tmp_path):
    (path := tmp_path / "costs.csv").write_text(example_table())
    return path


def test_the_json_lists_the_placements(tmp_path):
    (path := tmp_path / "mine.toml").write_text(RW13, encoding="utf-8-sig", newline="\r\n")
    document = json.loads(plan(path, "--json").stdout)
    assert len(document["placements"]) == 16
    assert [len(each["rows"]) for each in document["estimates"]] == [16]


def test_without_a_table_the_best_is_that_of_the_default_arithmetic():
    """With stored lines, it pays to have the key in G2, which the variant OD does not."""
    document = json.loads(plan("-", "--attributes", "20", "--json", stdin=ONE_RANDOM).stdout)
    [estimates] = document["estimates"]
    assert (estimates["attributes"], estimates["rows"][0]["arithmetic"]) == (20, "tuned")
    [best] = (each for each in estimates["best"] if each["goal"] == "OD")
    assert "FA" in best["variants"] and "OD" not in best["variants"]
    said = words(plan("bsw07"))
    assert "cost model: tuned" in said and "shipped building blocks of another machine" in said


@pytest.mark.parametrize(
    ("old", "new", "hint"),
    [
        ("decrypt = ", 'decrypt = "e(C0, K)" # ', "a pairing is a product: write C0*K."),
        ("share(s)", "λ[j]", "is written share(s)"),
        ("share(s)", "lambda[j]", "is written share(s)"),
        ("eps[j]", "ω[j]", "is written eps[j]"),
    ],
)
def test_a_papers_notation_is_answered_with_ours(old, new, hint):
    assert hint in plan("-", stdin=edited(SHIPPED["ac17-lu"], old, new)).stderr


def test_the_text_says_correct_and_never_secure():
    result = plan("-", stdin=RW13)
    assert result.exit_code == 0
    assert "RW13 is correct" in result.stdout
    assert "not proved secure" in result.stdout
    assert "C0:g2 C_j:g2 D_j:g2 E_j:g2  OK" in result.stdout


def test_the_text_has_the_formulas_of_each_variant_with_their_legend():
    said = words(plan("rw13"))
    assert "encrypt 3r + 1 1 5r + 1 1 decrypt 3c 2n + 2" in said
    assert "r: rows of the policy" in said


def test_an_invalid_description_exits_2_and_shows_its_line():
    result = plan("-", "--json", stdin=edited(RW13, "L    = r", "L    = q\x1b[2J"))
    assert (result.exit_code, result.stdout) == (2, "")
    assert "line 7" in result.stderr
    assert "\x1b" not in result.stderr
    result = plan("-", stdin=edited(RW13, "L    = r", "L    = q"))
    assert result.stderr.splitlines()[1:] == ["    L    = q", "           ^"]


def test_a_scheme_of_the_catalog_gives_its_description_and_its_c():
    assert plan("RW 13", "--source").stdout == RW13
    assert plan("rw13", "--c").stdout == generate_c(RW13)


def test_a_table_of_costs_gives_estimates_for_each_of_its_curves(table):
    flags = ["--costs", table, "--policy", "a and 2 of (b, c, d)", "--goal", "keygen=1,decrypt=5"]
    estimates = json.loads(plan("ac17", *flags, "--json").stdout)["estimates"]
    assert [(each["attributes"], len(each["best"])) for each in estimates] == [(3, 1)] * 5
    assert plan("ac17", *flags).stdout.count("Estimated, not measured") == 5


def words(result):
    return " ".join(result.stdout.split())


@pytest.mark.parametrize("case", READ.values(), ids=READ)
def test_a_table_gives_its_figure_and_how_it_was_read(table, case):
    table.write_bytes(case.data)
    model = ["--arithmetic", case.arithmetic] if case.arithmetic else []
    said = words(plan(case.scheme, "--costs", table, "--goal", case.goal, *model))
    assert f"{case.goal}: {case.figure}, with" in said
    assert case.said in said


@pytest.mark.parametrize(("data", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_table_that_could_be_misread_is_refused(table, data, cause):
    table.write_bytes(data)
    result = plan("rw13", "--costs", table)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_attributes_may_have_a_separator(table):
    document = json.loads(plan("rw13", "--costs", table, "--attributes", "1,000", "--json").stdout)
    assert document["estimates"][0]["attributes"] == 1000


def test_not_and_authorities_are_in_the_headline_and_shape_the_estimates(table):
    said = words(plan("ven23", "--costs", table, "--negated", "50%", "--authorities", "3"))
    assert "NOT by one other value, several authorities. NOT is met by" in said
    assert "attributes: 100; negated: 50; authorities: 3; sharing: lsss" in said


def test_a_scheme_for_identities_has_no_attributes_and_shows_its_stored_scalars(table):
    said = words(plan("gen06", "--costs", table))
    assert "Gen06 is correct: identity-based" in said
    assert "scalars" in said
    assert not any(word in said for word in ("attribute", "universe", "sharing"))


def test_a_policy_is_shown_as_it_was_read(table):
    said = words(plan("rw13", "--costs", table, "--policy", "a AND b OR c"))
    assert "Policy, as read: (a and b) or c" in said


def test_the_answer_and_its_caveat_come_before_the_method(table):
    for flags in ([], ["--costs", table]):
        said = words(plan("fame", *flags))
        assert said.index("Fastest encryption") < said.index(FAME_CAVEAT) < said.index("Classes:")
    (recommendation,) = json.loads(plan("fame", "--json").stdout)["recommendations"]
    assert FAME_CAVEAT in recommendation["caveat"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.toml"], "cannot read the description"),
        (["bsw70"], "Did you mean bsw07"),
        (["rw13", "--arithmetic", "plain"], "--arithmetic: the shipped prices are of tuned"),
        (["rw13", "--costs", "absent.csv"], "cannot read the table"),
        (["rw13", "--costs", "TABLE", "--attributes", "0"], "1 to 1,000 attributes"),
        (["rw13", "--costs", "TABLE", "--goal", "smallest-key"], "only the times of"),
        (["rw13", "--costs", "TABLE", "--policy", "a", "--attributes", "5"], "not both"),
        (["rw13", "--costs", "TABLE", "--negated", "5"], "negated: It is monotone"),
        (["yahk14", "--costs", "TABLE", "--policy", "a", "--negated", "1"], "not both"),
        (["bf01", "--costs", "TABLE", "--attributes", "5"], "--attributes: BF01 is identity-based"),
        (["rw13", "--json", "--c"], "give one of"),
    ],
)
def test_bad_input_exits_2_with_its_cause(table, arguments, message):
    result = plan(*(table if each == "TABLE" else each for each in arguments))
    assert result.exit_code == 2
    assert message in result.stderr


def test_a_scheme_that_is_only_written_in_c_says_so():
    assert "TKN20 is written in C" in plan("tkn20").stderr
