import os

import pytest

from pairbench_worker.relic import get_relic
from pairbench_worker.settings import HostSettings


def pytest_configure():
    """Tests share the user's build cache and the host's lock, but never a user's deployment."""
    kept = {f"PAIRBENCH_{name.upper()}" for name in HostSettings.model_fields}
    for name in set(os.environ) - kept:
        if name.startswith("PAIRBENCH_"):
            del os.environ[name]


@pytest.fixture(scope="session")
def relic():
    """RELIC's source, which `make test` has put in the cache."""
    settings = HostSettings()
    return get_relic(settings.relic_source, settings.cache_dir, print)
