"""Attacks that the leak test finds, and divisors that it and the proof of correctness cancel."""

import json
import random

import pytest

from pairbench.families.abe.designer import DescriptionError, generate_c, plan, to_scheme
from pairbench.families.abe.designer.errors import Position
from pairbench.families.abe.designer.sparse import SparseAlgebra, sum_terms
from tests.descriptions import (
    ABGW17_KP,
    AWKWARD_DIVISORS,
    FABESA_CP,
    GPSW06_BOUNDED,
    QUADRATIC,
    SHIPPED,
    edited,
    with_polynomial_hash,
)
from tests.support import pairbench_in_process


def refusal_of(text):
    with pytest.raises(DescriptionError) as caught:
        plan(text)
    return caught.value.problem.message


def plan_command(text):
    return pairbench_in_process("plan", "-", "--json", input=text)


def test_only_the_placements_that_permit_an_attack_are_refused():
    planned = json.loads(plan_command(FABESA_CP).stdout)
    kept, refused = planned["placements"], planned["refused_placements"]
    assert [each["placement"]["R"] == each["placement"]["K"] for each in kept] == [False] * 2
    assert [each["placement"]["R"] == each["placement"]["K"] for each in refused] == [True] * 2
    assert {each["attack"] for each in refused} == {
        'A key for {A} can compute the mask from a ciphertext for the policy "A and B", as '
        "R*C0 + K*C0. The groups allow R*C0, which decryption does not need."
    }
    scheme = to_scheme(FABESA_CP, "fabesa")
    assert scheme.placements == [each["placement"] for each in kept]
    assert all(placement in scheme.placements for placement in scheme.variants.values())
    assert "R*C0 + K*C0" in scheme.remarks[-1]


def test_an_attack_that_needs_two_classes_to_agree_refuses_a_quarter_of_the_placements():
    """M + N + K is alpha, and only C0 can be paired with it."""
    text = edited(
        SHIPPED["ac17-lu"],
        *('key_random = "r"', 'key_random = "r, y"'),
        *("L    = r", "L = r;  M = r*b - y;  N = y;  M' = r*b - y;  N' = y"),
        *('"s, s[l]"', '"s, s[l], e, f"'),
        *("C0   = s", "C0 = s;  E = e;  F = f"),
        *("K*C0", "K*C0 + (M - M')*E + (N - N')*F"),
    )
    planned = plan(text)
    assert (len(planned.placements), len(planned.refused_placements)) == (12, 4)
    for each in planned.refused_placements:
        assert len({each.placement[name] for name in "KMN"}) == 1


def test_a_scheme_is_refused_when_attacks_leave_no_placement():
    text = edited(FABESA_CP, 'key_random = "r"', "", 'master = "', 'master = "r, ')
    assert "two pooled keys for {A} and {B}" in refusal_of(text)
    assert "key2." in refusal_of(text)


def test_a_key_may_divide_by_a_sum_that_depends_on_the_attribute():
    planned = json.loads(plan_command(ABGW17_KP).stdout)
    assert (len(planned["placements"]), planned["refused_placements"]) == (4, [])
    assert planned["properties"]["universe"] == "large"
    assert [each["text"] for each in planned["equations"]["setup"]] == ["α, in GT", "u", "v"]
    assert plan(AWKWARD_DIVISORS).properties.universe == "bounded"


def test_a_rows_divisor_must_cancel_for_every_attribute():
    shifted = edited(GPSW06_BOUNDED, "/t[rho(j)]", "/(t[rho(j)] + 1)")
    assert "each row leaves" in refusal_of(shifted)
    assert len(plan(edited(shifted, "s*t[a]", "s*(t[a] + 1)")).placements) == 2
    for wrong in ("u - v*x(a)", "v + u*x(a)", "u + v*x(a)^2", "u + v + 0*x(a)"):
        assert "not correct" in refusal_of(edited(ABGW17_KP, "u + v*x(a)", wrong))


def test_the_leak_test_cancels_divisors():
    one_t = edited(ABGW17_KP, "C[a] = s - t[a]", "C = s - t", "t[a]", "t", "C[rho(j)]", "C")
    assert "as K[1]*C + c1*L[1]*D[A] + c2*L[1]*D[B]," in refusal_of(one_t)


def test_a_quadratic_hash_is_refused_with_its_cause():
    done = plan_command(QUADRATIC)
    assert done.returncode != 0
    message = " ".join(done.stderr.split())
    assert "a key for {A1, A2, A3}" in message
    assert "too low a degree: its values at any 3 attributes interpolate all others" in message
    with pytest.raises(DescriptionError):
        generate_c(QUADRATIC)


@pytest.mark.parametrize("name", ["ac17-lu", "wat11-iv", "gpsw06", "fabeo-kp"])
@pytest.mark.parametrize("degree", [2, 3, 12])
def test_a_polynomial_hash_is_refused_unless_its_degree_is_declared_as_a_bound(name, degree):
    assert f"at any {degree + 1} attributes" in refusal_of(with_polynomial_hash(name, degree))
    declared = with_polynomial_hash(name, degree, declared=True)
    assert plan(declared).properties.max_attributes == degree
    assert f"a set to {degree} attribute" in to_scheme(declared, "bounded").caveat


@pytest.mark.parametrize(
    "changes",
    [
        ("^2", "^30"),
        ("*x(a)^2", "*x(a)^2*(1 + x(a))", "*x(rho(j))^2", "*x(rho(j))^2*(1 + x(rho(j)))"),
        ("u2", "u[2]", "u[2], ", "u[i], ", "mask", "degree = 9\nmask"),
        # The attribute's own randomness is no help where the key also has it alone.
        (
            *('key_random = "r"', 'key_random = "r, t[a]"'),
            *("K[a] = ", "T[a] = t[a];  K[a] = t[a] + "),
            *("K[rho(j)]", "(K[rho(j)] - T[rho(j)])"),
        ),
    ],
    ids=["a high power", "terms that share a secret", "a degree that is not used", "a mask"],
)
def test_a_low_degree_is_found_in_disguise(changes):
    assert "at any 3 attributes" in refusal_of(edited(QUADRATIC, *changes))


def test_a_linear_hash_is_refused_with_the_same_cause():
    assert "at any 2 attributes" in refusal_of(with_polynomial_hash("wat11-iv", 1))


def test_a_degree_bounds_nothing_where_each_attribute_has_its_own_randomness():
    text = edited(SHIPPED["rw13"], "b0, b1", "u[i]", "b0", "u[0]", "b1", "u[1]") + "degree = 1"
    assert plan(text).properties.max_attributes is None
    assert to_scheme(text, "rw13").caveat is None


def test_the_combination_that_is_found_adds_up_to_the_target():
    draw = random.Random(0)

    def combined(multiples):
        return sum_terms((m, k * c) for n, k in multiples.items() for m, c in vectors[n].items())

    for _ in range(100):
        vectors = {n: {m: draw.randint(1, 5) for m in draw.sample(range(9), 4)} for n in range(7)}
        target = combined({n: draw.randint(1, 5) for n in draw.sample(range(7), 4)})
        algebra = SparseAlgebra(Position(1, 1))
        assert combined(algebra.combination(vectors, target)) == target
        assert algebra.combination(vectors, target | {9: 1}) is None
