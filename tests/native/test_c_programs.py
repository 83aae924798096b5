"""Runs the tests that are written in C."""

import pytest

from tests.native.programs import ARITHMETICS


def assert_passes(done):
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("ok ")


@pytest.mark.parametrize("arithmetic", ARITHMETICS)
def test_an_arithmetic_equals_relic_on_edge_cases(on_each_curve, arithmetic):
    assert_passes(on_each_curve.run("test_arithmetics", arithmetic))


def test_scalars_equal_relics_integers_and_split_exactly(on_each_curve):
    assert_passes(on_each_curve.run("test_scalars"))


def test_exactly_the_satisfying_sets_get_the_secret(on_bn254):
    assert_passes(on_bn254.run("test_sharing"))
