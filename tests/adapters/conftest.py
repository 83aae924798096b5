import os
import shutil
from dataclasses import replace

import pytest

from pairbench_worker.adapters.languages import LANGUAGES
from pairbench_worker.measuring import Measurer
from tests.service import hasty_worker
from tests.support import script

# Optimising would take most of these tests' time, so only the benchmarks build as users do.
# rabe's curve is the exception: unoptimised, it runs for longer than it saves.
UNOPTIMISED_RUST = """cat >>.cargo/config.toml <<END
profile.release = { opt-level = 0, package.rabe-bn.opt-level = 2 }
END
"""
# Only here, so that a newer compiler's warning stops no user's build.
STRICT = {
    "rust": (
        "cargo build --release --quiet --bin adapter",
        "cargo rustc --release --quiet --bin adapter -- -D warnings",
    ),
    "go": ("go build", "go vet -trimpath .; go build"),
}


@pytest.fixture(scope="module", autouse=True)
def own_builds(pytestconfig, tmp_path_factory, relic):
    """In a cache of their own, so that they do not wait for the lock that tests/native holds."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PAIRBENCH_CACHE_DIR", str(pytestconfig.cache.mkdir("adapters")))
        patch.setenv("PAIRBENCH_RELIC_SOURCE", str(relic.folder))
        folder = tmp_path_factory.mktemp("unoptimised")
        script(folder / "c++", f'exec {shutil.which("c++")} "$@" -O0')
        patch.setenv("PATH", str(folder), prepend=os.pathsep)
        rust = LANGUAGES["rust"]
        environment = rust.environment + UNOPTIMISED_RUST
        patch.setitem(LANGUAGES, "rust", replace(rust, environment=environment))
        for name, (lenient, strict) in STRICT.items():
            usual = LANGUAGES[name]
            assert lenient in usual.command
            command = usual.command.replace(lenient, strict)
            patch.setitem(LANGUAGES, name, replace(usual, command=command))
        yield


@pytest.fixture(scope="module")
def measurer(own_builds):
    return Measurer.open()


@pytest.fixture(autouse=True)
def never_too_busy():
    with hasty_worker.never_too_busy():
        yield
