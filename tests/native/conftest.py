from functools import cache

import pytest

from pairbench_worker.builds import BuildCache
from tests.native.programs import CATALOG, DONOR_CURVE, MAIN_CURVES, OTHER_CURVES, Programs

MAIN_BUILDS = [(curve, sanitize) for curve in MAIN_CURVES for sanitize in (False, True)]
# The code for G2 over Fp4 is in neither main curve, so one BLS24 curve is optimised as well.
EVERY_BUILD = [*MAIN_BUILDS, ("bls24-315", False), *((curve, True) for curve in OTHER_CURVES)]


def build_id(build):
    curve, sanitize = build
    return f"{curve}-{'sanitized' if sanitize else 'optimised'}"


@pytest.fixture(scope="session")
def programs_on():
    """Gives the session's one `Programs` for a curve, sanitized or optimised."""
    builds = BuildCache.open()

    @cache
    def programs_on(curve, *, sanitize):
        donor = None if curve == DONOR_CURVE else programs_on(DONOR_CURVE, sanitize=sanitize)
        return Programs(builds, CATALOG.curves[curve], sanitize, donor)

    return programs_on


@pytest.fixture(params=[False, True], ids=["optimised", "sanitized"])
def sanitize(request):
    return request.param


@pytest.fixture(params=EVERY_BUILD, ids=build_id)
def on_each_build(request, programs_on):
    curve, sanitize = request.param
    return programs_on(curve, sanitize=sanitize)


@pytest.fixture(params=[*MAIN_CURVES, *OTHER_CURVES])
def on_each_curve(request, programs_on):
    """Every pairing-friendly curve, sanitized."""
    return programs_on(request.param, sanitize=True)


@pytest.fixture(params=MAIN_BUILDS, ids=build_id)
def on_main_curves(request, programs_on):
    curve, sanitize = request.param
    return programs_on(curve, sanitize=sanitize)


@pytest.fixture(params=OTHER_CURVES)
def on_other_curves(request, programs_on):
    return programs_on(request.param, sanitize=True)


@pytest.fixture
def on_bn254(programs_on, sanitize):
    """For what does not depend on the curve."""
    return programs_on("bn254", sanitize=sanitize)


@pytest.fixture
def on_p256(programs_on, sanitize):
    return programs_on("p-256", sanitize=sanitize)


@pytest.fixture(scope="session")
def optimised(programs_on):
    """The quickest programs: BN254, with no sanitizer."""
    return programs_on("bn254", sanitize=False)


@pytest.fixture(scope="session")
def on_bls12_381(programs_on):
    return programs_on("bls12-381", sanitize=False)
