import pytest

from pairbench_worker.builds import BuildCache
from tests.native.programs import CATALOG, Programs


@pytest.fixture(scope="session")
def builds():
    return BuildCache.open()


@pytest.fixture(scope="session", params=[False, True], ids=["optimised", "sanitized"])
def sanitize(request):
    return request.param


@pytest.fixture(scope="session", params=list(CATALOG.curves))
def on_each_curve(request, builds, sanitize):
    return Programs.build(builds, request.param, sanitize)


@pytest.fixture(scope="session")
def on_bn254(builds, sanitize):
    """For what does not depend on the curve."""
    return Programs.build(builds, "bn254", sanitize)


@pytest.fixture(scope="session")
def on_bls12_381(builds):
    return Programs.build(builds, "bls12-381", sanitize=False)
