"""The kernels of `tuned`. One that this CPU lacks is compiled, and its twin runs in its place."""

import platform

import pytest

from pairbench.model.kernels import lacking
from tests.native.programs import ARITHMETICS

VECTOR_KERNELS = ["ifma", "avx512", "avx2"]


def assert_same_as_relic(programs, kernels):
    tests = [f"{test}-{kernel}" for kernel in kernels for test in ("test_field", "test_batches")]
    programs.build("test_batches", *tests)
    expected = programs.run("test_batches", "reference")
    assert (expected.returncode, expected.stderr) == (0, "")
    for kernel in kernels:
        field = programs.run(f"test_field-{kernel}")
        assert (field.returncode, field.stderr) == (0, ""), kernel
        batches = programs.run(f"test_batches-{kernel}", "tuned")
        assert (batches.stderr, batches.stdout) == ("", expected.stdout), kernel


def test_the_twins_equal_gmp_and_relic_within_their_bounds(on_distinct_curves):
    assert_same_as_relic(on_distinct_curves, ["ifma-twin", "avx2-twin"])


def test_the_chosen_kernel_and_the_scalar_one_equal_gmp_and_relic(on_each_build):
    on_each_build.build("test_field", "test_batches", "test_field-scalar")
    for test in ("test_field", "test_field-scalar"):
        done = on_each_build.run(test)
        assert (done.returncode, done.stderr) == (0, "")
    answers = [on_each_build.run("test_batches", arithmetic) for arithmetic in ARITHMETICS]
    assert {(each.returncode, each.stdout) for each in answers} == {(0, answers[0].stdout)}


def test_every_other_kernel_gives_the_same_bytes(on_bls12_381):
    has = on_bls12_381.builds.toolchain.core.instruction_sets
    here = [kernel for kernel in VECTOR_KERNELS if not lacking(kernel, has)]
    assert_same_as_relic(on_bls12_381, [*here, "scalar", "scalar-without-adx", "avx512-twin"])


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the kernels are for x86-64")
def test_every_vector_kernel_compiles(on_bls12_381):
    programs = [f"test_batches-{kernel}" for kernel in VECTOR_KERNELS]
    on_bls12_381.build(*programs)
    assert all(on_bls12_381.path(program).is_file() for program in programs)
