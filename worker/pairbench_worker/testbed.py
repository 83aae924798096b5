"""The testbed that a build cache measures on."""

import re
from contextlib import suppress
from statistics import quantiles

from pydantic import BaseModel

from pairbench.results import Testbed
from pairbench_worker.builds import BuildCache
from pairbench_worker.runners import Step
from pairbench_worker.snapshots import key


class _Yardsticks(BaseModel):
    yardsticks_ns: list[int]


def find_testbed(builds: BuildCache) -> Testbed:
    header = (builds.sources / "harness/yardstick.h").read_text(encoding="utf-8")
    version = int(re.findall(r"#define\s+PB_YARDSTICK_VERSION\s+(\d+)", header)[0])
    toolchain = builds.toolchain
    return Testbed(
        cpu_model=toolchain.cpu_model,
        cpu_features=toolchain.cpu_features,
        compiler=toolchain.compiler,
        flags=toolchain.flags,
        relic_digest=builds.relic.digest,
        relic_version=builds.relic.version,
        yardstick_version=version,
        package_manifest=toolchain.package_manifest,
        nominal_yardstick_ns=_nominal_speed(builds, version),
    )


def _nominal_speed(builds: BuildCache, version: int) -> int:
    """Measured once, as the first percentile: a busy moment must not slow every later time."""
    file = builds.settings.cache_dir / f"nominal-{key(builds.toolchain, version)}"
    with suppress(FileNotFoundError):
        return int(file.read_text())
    program = builds.build(None, ["yardstick"]) / "yardstick"
    with builds.locked() as lock:
        if not file.exists():
            builds.report("Measuring the yardstick")
            answer = builds.runner.run(Step("The yardstick", [program], 60, reads=[program]), lock)
            times = _Yardsticks.model_validate_json(answer).yardsticks_ns
            draft = file.with_suffix(".new")
            draft.write_text(f"{quantiles(times, n=100)[0]:.0f}\n")
            draft.rename(file)
    return int(file.read_text())
