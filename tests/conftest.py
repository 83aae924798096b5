import gc
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from pairbench_cli.services import private_redis
from pairbench_worker.relic import get_relic
from pairbench_worker.settings import HostSettings
from tests.databases import open_databases

# Most tests of these files wait while tests/native builds, so they start late. The longest first.
SHARING_THE_BUILD_CACHE = [
    "service/test_worker.py",
    "service/test_faults.py",
    "service/test_package.py",
    "service/test_outages.py",
    "service/test_up.py",
    "service/test_reproduction.py",
    "service/test_lab.py",
    "service/test_example.py",
    "service/test_comparisons.py",
    "browser/test_leaderboard_page.py",
    "browser/test_designer_page.py",
    "service/test_upgrade.py",
    "browser/test_advisor_page.py",
    "browser/test_live_job.py",
    "service/test_testbed.py",
    "service/test_submitted.py",
    "browser/test_circuit_field.py",
    "service/test_wake_ups.py",
    "service/test_bench_command.py",
    "service/test_other_peoples_data.py",
]
MOST_WORKERS = 6

# The same examples in every run, however slow the machine is.
settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")


def pytest_addoption(parser):
    parser.addoption("--exhaustive", action="store_true", help="also run the cases so marked")


def pytest_configure():
    """Tests share the user's build cache, but never a user's deployment."""
    kept = {f"PAIRBENCH_{name.upper()}" for name in HostSettings.model_fields}
    for name in set(os.environ) - kept:
        if name.startswith("PAIRBENCH_"):
            del os.environ[name]
    # As the command and the API set it.
    gc.set_threshold(50_000)


def pytest_xdist_auto_num_workers():
    """Two more than the CPUs, since a test often waits for a server, a lease or a lock."""
    cpus = len(os.sched_getaffinity(0))
    return 1 if cpus == 1 else min(cpus + 2, MOST_WORKERS)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Gives each file to one worker, and all of tests/native, which shares its builds.

    The native tests take longest and go first. The short unit tests fill the gaps at the end.
    """

    def file_of(item):
        return "/".join(item.path.parts[-2:])

    def position(item):
        if file_of(item) in SHARING_THE_BUILD_CACHE:
            return 2, SHARING_THE_BUILD_CACHE.index(file_of(item))
        return {"native": 0, "unit": 3}.get(item.path.parent.name, 1), 0

    if not config.getoption("exhaustive"):
        further = [item for item in items if item.get_closest_marker("exhaustive")]
        config.hook.pytest_deselected(items=further)
        items[:] = [item for item in items if item not in further]
    items.sort(key=position)
    for item in items:
        group = "native" if item.path.parent.name == "native" else file_of(item)
        item.add_marker(pytest.mark.xdist_group(group))


@pytest.fixture(scope="session", autouse=True)
def own_host_lock(tmp_path_factory):
    """No test waits for another worker's measurements. The build cache has a lock of its own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PAIRBENCH_LOCK_FILE", str(tmp_path_factory.mktemp("host") / "lock"))
        yield


@pytest.fixture(scope="session", autouse=True)
def commands_tolerate_a_busy_host():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(Path(__file__).with_name("startup")), prepend=os.pathsep)
        yield


@pytest.fixture(scope="session")
def relic():
    """RELIC's source, which `make test` has put in the cache."""
    host = HostSettings()
    return get_relic(host.relic_source, host.cache_dir, print)


@pytest.fixture(scope="session")
def databases(tmp_path_factory):
    with open_databases(tmp_path_factory.mktemp("postgres")) as databases:
        yield databases


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory):
    with private_redis(tmp_path_factory.mktemp("redis")) as server:
        yield server.url
