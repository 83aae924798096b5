from functools import cache

import pytest

from pairbench_worker.builds import BuildCache
from tests.native.programs import (
    CATALOG,
    DONOR_CURVE,
    MAIN_CURVES,
    OTHER_CURVES,
    UNSANITIZED_CURVES,
    Programs,
)
from tests.support import cases

# The code for G2 over Fp4 is in neither main curve. It is optimised here, sanitized on BLS24-509.
OPTIMISED_CURVE = "bls24-315"
MAIN_BUILDS = [(curve, sanitize) for curve in MAIN_CURVES for sanitize in (False, True)]


def is_sanitized(curve):
    """Whether a test that takes one build of the curve gets a sanitized one."""
    return curve not in (OPTIMISED_CURVE, *UNSANITIZED_CURVES)


EVERY_CURVE = [*MAIN_CURVES, *OTHER_CURVES]
EVERY_BUILD = [*MAIN_BUILDS, *((curve, is_sanitized(curve)) for curve in OTHER_CURVES)]
# Each has the tower of another curve. Without --exhaustive, it gets only the tests of its field,
# its batches and its sizes, and one scheme under every arithmetic.
SIMILAR_CURVES = [*UNSANITIZED_CURVES, "bn446"]


def build_id(build):
    curve, sanitize = build
    return f"{curve}-{'sanitized' if sanitize else 'unsanitized'}"


@pytest.fixture(scope="session")
def programs_on():
    """Gives the session's one `Programs` for a curve. The default is its most checked build."""
    builds = BuildCache.open()

    @cache
    def build_of(curve, sanitize):
        donor = None if curve == DONOR_CURVE else build_of(DONOR_CURVE, sanitize)
        return Programs(builds, CATALOG.curves[curve], sanitize, donor)

    def programs_on(curve, *, sanitize=None):
        return build_of(curve, is_sanitized(curve) if sanitize is None else sanitize)

    return programs_on


@pytest.fixture(params=[False, True], ids=["optimised", "sanitized"])
def sanitize(request):
    return request.param


def _builds(builds, exhaustive=()):
    """A fixture that gives the programs of each of these builds."""

    @pytest.fixture(params=cases(builds, exhaustive, build_id))
    def on_each(request, programs_on):
        curve, sanitize = request.param
        return programs_on(curve, sanitize=sanitize)

    return on_each


def _curves(curves, exhaustive=()):
    """Likewise, with one build of each curve."""

    @pytest.fixture(params=cases(curves, exhaustive))
    def on_each(request, programs_on):
        return programs_on(request.param)

    return on_each


on_each_build = _builds(EVERY_BUILD)
on_distinct_builds = _builds(EVERY_BUILD, [b for b in EVERY_BUILD if b[0] in SIMILAR_CURVES])
on_each_curve = _curves(EVERY_CURVE)
on_distinct_curves = _curves(EVERY_CURVE, SIMILAR_CURVES)
# The schemes' code is the same for every curve, and the sanitizers see it on BN254.
on_main_curves = _builds(MAIN_BUILDS, [("bls12-381", True)])
on_other_curves = _curves(OTHER_CURVES, [*SIMILAR_CURVES, "bls24-509"])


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
