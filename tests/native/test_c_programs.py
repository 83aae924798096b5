"""Runs the tests that are written in C."""

import pytest

from tests.native.programs import ARITHMETICS

# `plain` reads points and multiplies polynomials by the code of `reference`.
DISTINCT = ["reference", "tuned"]


@pytest.fixture
def on_distinct_builds(on_distinct_builds):
    """With its tests built together, which is quicker than one by one."""
    on_distinct_builds.build("test_arithmetics", "test_scalars", "test_wire", "test_vectors")
    return on_distinct_builds


def assert_passes(done):
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("ok ")


def assert_stops(done, cause):
    assert done.returncode == 1
    assert cause in done.stderr


@pytest.mark.parametrize("arithmetic", ARITHMETICS)
def test_an_arithmetic_equals_relic_on_edge_cases(on_distinct_builds, arithmetic):
    assert_passes(on_distinct_builds.run("test_arithmetics", arithmetic))


def test_scalars_equal_relics_integers_and_their_glv_parts_recombine(on_distinct_builds):
    assert_passes(on_distinct_builds.run("test_scalars"))


@pytest.mark.parametrize("arithmetic", DISTINCT)
def test_only_canonical_elements_of_order_r_are_read(on_distinct_builds, arithmetic):
    assert_passes(on_distinct_builds.run("test_wire", arithmetic))


def test_totals_and_polynomials_obey_their_definitions_under_tuned(on_distinct_builds):
    assert_passes(on_distinct_builds.run("test_vectors", "tuned"))


@pytest.mark.parametrize("arithmetic", ["plain", "reference"])
def test_totals_and_polynomials_obey_their_definitions_untuned(on_bn254, arithmetic):
    assert_passes(on_bn254.run("test_vectors", arithmetic))


@pytest.mark.parametrize("arithmetic", ARITHMETICS)
@pytest.mark.parametrize("program", ["test_p256", "test_vectors"])
def test_p256_has_its_published_points_and_obeys_the_same_laws(on_p256, program, arithmetic):
    assert_passes(on_p256.run(program, arithmetic))


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ("slice", "a vector of 3 has no slice of 2 from 2 on"),
        ("lengths", "a vector of 3 meets one of 2"),
        ("long run", "a vector of 3 has no slice of 4"),
        ("backward run", "run 1 ends before it starts"),
        ("join", "joins a point of G1 to one of G2"),
        ("inverse", "division by zero"),
        ("overwrite", "have tables"),
        ("memory", "out of memory"),
    ],
)
def test_a_schemes_mistake_is_named(on_bn254, mistake, cause):
    assert_stops(on_bn254.run("test_misuse", mistake), cause)


@pytest.mark.parametrize(
    ("mistake", "cause"), [("g2", "no G2"), ("gt", "no GT"), ("hash", "no hash to P-256")]
)
def test_p256_says_what_it_does_not_have(on_p256, mistake, cause):
    assert_stops(on_p256.run("test_misuse", mistake), cause)


def test_exactly_the_satisfying_sets_get_the_secret(on_bn254):
    assert_passes(on_bn254.run("test_sharing"))
