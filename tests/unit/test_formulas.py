"""Formulas, and their check against measurements. tests/native/ holds them to the programs."""

import random
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import prod

import pytest

from pairbench.common import InputError
from pairbench.families.abe.designer import to_scheme
from pairbench.families.abe.designer.design import check
from pairbench.families.abe.designer.policy_size import policy_size
from pairbench.families.abe.designer.prediction import Predictor
from pairbench.model.formula_checks import check_formulas
from pairbench.model.formulas import ONE, QUANTITIES, ZERO, legend, number_of
from pairbench.model.policy import Reading
from pairbench.model.results import Output, to_measurements
from tests.descriptions import EVERY, FABESA_CP, edited
from tests.synthetic import CATALOG, TESTBED, cells, result

ABE = CATALOG.families["cp-abe"]
(CELL,) = cells(schemes="rw13", variants="OE", workloads={"attributes": 10})


def printed(scheme, variant, operation, arithmetic="tuned"):
    formulas = ABE.formulas(scheme, scheme.variants[variant], arithmetic)
    return {name: str(each) for name, each in formulas.operations[operation].items() if each}


def test_a_formula_prints_and_evaluates_itself():
    x, y = number_of("x", "apples", lambda _: 5), number_of("y_a", "pears", lambda _: 2)
    formula = 3 * (y + 1) - x
    assert (str(formula), formula.tex, formula.at(CELL)) == ("3y_a + 3 - x", "$3y_a + 3 - x$", 4)
    assert [str(each) for each in (ZERO, ONE, x + y - x, 2 * x - 1)] == ["0", "1", "y_a", "2x - 1"]
    assert [symbol.meaning for symbol in legend([y, formula])] == ["apples", "pears"]


def test_fame_has_the_counts_of_its_paper_and_no_symbol_for_repeats():
    fame = CATALOG.schemes["fame"]
    assert printed(fame, "OD", "keygen") == {
        **{"g1": "3a + 3", "g2": "3"},
        **{"g1_exps": "9a + 9", "g2_exps": "3", "g1_hashes": "6a + 6"},
    }
    assert printed(fame, "OD", "encrypt")["g1_hashes"] == "6r + 6w"
    assert printed(fame, "OD", "decrypt") == {"g1_exps": "6c", "pairings": "6"}


def test_fame_kp_hashes_every_column_but_the_first():
    assert printed(CATALOG.schemes["fame-kp"], "authors", "keygen") == {
        **{"g1": "3r", "g2": "3"},
        **{"g1_exps": "9r", "g2_exps": "3", "g1_hashes": "6r + 6w - 6"},
    }


def test_a_term_that_is_the_same_in_every_element_is_computed_once():
    bsw07 = CATALOG.schemes["bsw07"]
    assert printed(bsw07, "OE", "keygen")["g1_exps"] == "a + 1"
    in_rows = edited(
        bsw07.description,
        *("share(s)*h[rho(j)]", "share(s)*h[rho(j)] + z"),
        *('ct_random = "s"\nct = """', 'ct_random = "s, z"\nct = """\nZ = z'),
        *("L[rho(j)]*C[j]", "L[rho(j)]*(C[j] - Z)"),
    )
    encrypt = printed(to_scheme(in_rows, "me/rows@1"), "OE", "encrypt")
    assert (encrypt["g1_exps"], encrypt["g2_exps"]) == ("r + 3", "r")


def test_a_users_description_has_formulas_unless_it_is_now_refused():
    own = to_scheme(FABESA_CP, "me/fabesa@1")
    assert printed(own, "OE", "decrypt")["pairings"] == "4"
    refused = own.model_copy(update={"description": "name = 1"})
    assert ABE.formulas(refused, own.placements[0], "tuned") is None
    assert ABE.outputs(replace(CELL, scheme=refused)) == {}


def test_a_symbol_has_one_meaning_in_a_family():
    for family in CATALOG.families.values():
        schemes = CATALOG.schemes_of(family.id) if family.formulas else []
        builds = [family.formulas(s, p, "tuned") for s in schemes for p in s.placements]
        names = [symbol.name for symbol in legend(f for build in builds for f in build.every)]
        assert len(names) == len(set(names))


def random_policy(rng, names, depth=2):
    if not depth or rng.random() < 0.2:
        return next(names)
    children = [random_policy(rng, names, depth - 1) for _ in range(rng.randint(2, 4))]
    return f"{rng.randint(1, len(children))} of ({', '.join(children)})"


def random_workload(rng, description):
    negation, multi_authority, _ = description.reading
    pick = rng.choices if description.multi_use else rng.sample
    names = pick([f"x{n}" for n in range(5 if pick == rng.choices else 16)], k=16)
    if negation == "none" and not multi_authority:
        return ABE.read_workload({"policy": random_policy(rng, iter(names))})
    held = [f"x{n}:0@{n % 3}" for n in range(5)]
    leaves = [held[int(name[1])] for name in names]
    if negation != "none":
        leaves = [
            rng.choice([v, f"not {v.replace(':0', f':{rng.choice((1, 2))}')}"]) for v in leaves
        ]
    held += [] if negation == "ot" else ["x1:9@1"]
    return ABE.read_workload({"policy": random_policy(rng, iter(leaves)), "holds": held})


@pytest.mark.parametrize("name", EVERY)
def test_formulas_give_the_predicted_counts_for_any_policy(name):
    rng, design, scheme = (
        random.Random(name),
        check(EVERY[name]),
        to_scheme(EVERY[name], ""),
    )
    for _ in range(25):
        workload = random_workload(rng, design.description)
        cell = replace(CELL, workload=workload, sharing=rng.choice(["tree", "lsss"]))
        build = rng.choice(design.placements), rng.choice(["plain", "reference", "tuned"])
        size = policy_size(
            workload.policy, workload.holds, cell.sharing, design.description.reading
        )
        formulas = ABE.formulas(scheme, *build).operations
        for operation, work in Predictor(design, size).predict(*build).items():
            for quantity, formula in formulas[operation].items():
                if counters := QUANTITIES[quantity].counters:
                    predicted = sum(work.counts[counter] for counter in counters)
                    assert formula.at(cell) == predicted, (workload.fields, build, quantity)


def test_exponentiations_that_no_symbol_counts_have_no_formula():
    own = to_scheme(EVERY["awkward-cp"], "")
    decrypt = ABE.formulas(own, own.placements[0], "tuned").operations["decrypt"]
    assert "pairings" in decrypt
    assert not {"g1_exps", "g2_exps"} & decrypt.keys()


def test_the_coefficients_of_a_threshold_are_lagranges():
    points = [1, 2, 3, 6, 8, 9, 12, 13, 14]
    fields = {"attributes": 15, "threshold": 9, "holds": [f"a{point}" for point in points]}
    workload = ABE.read_workload(fields)
    used = policy_size(workload.policy, workload.holds, "lsss", Reading()).used
    assert [row.eps for row in used] == [
        prod(Fraction(other, other - point) for other in points if other != point)
        for point in points
    ]


@pytest.mark.parametrize(
    ("key", "text", "read"),
    [
        ("g1", "2 * users-1 + users", "3N - 1"),
        ("g1", "users*block", None),
        ("g1", "1 2", None),
        ("g1", "user", None),
        ("g3", "1", None),
    ],
)
def test_an_entrys_formula_is_a_sum_of_multiples(key, text, read):
    scheme = CATALOG.schemes["gw09"].model_copy(update={"outputs": {"setup": {key: text}}})
    formulas = partial(CATALOG.families["broadcast"].formulas, scheme, scheme.placements[0])
    if read:
        assert str(formulas("tuned").operations["setup"]["g1"]) == read
    else:
        with pytest.raises(InputError, match=r"\[outputs\] of gw09.toml: cannot read"):
            formulas("tuned")


def encryption(size, **changed):
    """RW13's encryption for an AND, as its program counts it."""
    (cell,) = cells(schemes="rw13", variants="OE", workloads={"attributes": size})
    (measured,) = (m for m in to_measurements(result(cell), TESTBED) if m.operation == "encrypt")
    counts = {"g1_fixed_muls": 5 * size + 1, "gt_fixed_exps": 1, "g1_additions": 2 * size}
    output = Output(g1=3 * size + 1, g2=0, gt=1, bytes=0)
    return measured.model_copy(update={"counts": counts, "output": output} | changed)


def test_only_the_formulas_of_measured_operations_count_as_checked():
    checked = check_formulas(CATALOG, [encryption(1), encryption(10)])[CELL.id]
    assert checked.disagreements == []
    assert list(checked.formulas.operations) == ["encrypt"]
    assert str(checked.formulas.operations["encrypt"]["g1_exps"]) == "5r + 1"


@pytest.mark.parametrize(
    ("changed", "quantity", "said"),
    [
        (
            {"counts": {"g1_fixed_muls": 7, "gt_fixed_exps": 1}},
            "g1_exps",
            "exponentiations in G1 in encrypt is 7, but the formula 5r + 1 gives 6.",
        ),
        (
            {"output": Output(g1=4, g2=1, gt=1, bytes=0)},
            "g2",
            "elements of G2 in encrypt is 1, but the formula 0 gives 0.",
        ),
    ],
)
def test_a_changed_counter_withholds_its_formula_at_every_size(changed, quantity, said):
    checked = check_formulas(CATALOG, [encryption(1, **changed), encryption(10)])[CELL.id]
    (disagreement,) = checked.disagreements
    assert str(disagreement).startswith("RW13 (")
    assert str(disagreement).endswith(f"attributes: 1: the count of {said}")
    assert quantity not in checked.formulas.operations["encrypt"]
    assert "g1" in checked.formulas.operations["encrypt"]
