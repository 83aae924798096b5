"""The build cache: RELIC once for each curve, and the native programs on top of it.

A folder's name is a digest of all that goes into it, so nothing in the cache is ever stale.
"""

import shutil
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from pairbench.catalog import NATIVE_DIR, Curve
from pairbench_worker.errors import HostError
from pairbench_worker.lock import Report, host_lock
from pairbench_worker.processes import Command, run
from pairbench_worker.relic import Relic, get_relic
from pairbench_worker.settings import HostSettings
from pairbench_worker.snapshots import key, snapshot
from pairbench_worker.toolchain import Toolchain, build_environment

BUILD_SECONDS = 1800

Options = Mapping[str, str | Path]


def silently(status: str) -> None:
    """The `Report` for a caller who shows no progress."""


@dataclass(frozen=True)
class BuildCache:
    settings: HostSettings
    toolchain: Toolchain
    relic: Relic
    # A copy of native/ as it was when the cache was opened.
    sources: Path
    report: Report

    @staticmethod
    def open(
        report: Report = silently,
        settings: HostSettings | None = None,
        native_dir: Path = NATIVE_DIR,
    ) -> "BuildCache":
        settings = settings or HostSettings()
        try:
            sources = snapshot(native_dir, ["."], settings.cache_dir / "native-source")
            relic = get_relic(settings.relic_source, settings.cache_dir, report)
        except OSError as error:
            advice = "PAIRBENCH_CACHE_DIR names another folder for it."
            raise HostError(f"Cannot fill the build cache: {error}. {advice}") from None
        return BuildCache(settings, Toolchain.of_host(), relic, sources, report)

    def locked(self) -> AbstractContextManager[int]:
        return host_lock(self.settings.lock_file, self.report)

    def build(
        self, curve: Curve | None, targets: Sequence[str], options: Options | None = None
    ) -> Path:
        """Bring targets up to date, with extra CMake options, and give the folder of programs.

        Only `yardstick` can do without a curve. A failure raises `HostError` with the log.
        """
        what = f"{', '.join(targets)} for {curve.name}" if curve else ", ".join(targets)
        defined: dict[str, str | Path] = {"CMAKE_C_FLAGS": self.toolchain.flags, **(options or {})}
        with self.locked() as lock:
            if curve:
                defined["PB_CURVE"] = curve.relic_name
                defined["PB_RELIC_SOURCE"] = self.relic.folder
                defined["PB_RELIC_BUILD"] = self._relic_build(curve, lock)
            folder = self._folder("programs", curve, self.sources, defined)
            if not all((folder / "bin" / target).exists() for target in targets):
                self.report(f"Building {what}")
            # An option may name sources outside the copy, which can have changed.
            if options or not (folder / "configured").exists():
                _configure(what, self.sources, folder, defined, lock)
            _compile(what, folder, targets, lock)
        return folder / "bin"

    def _relic_build(self, curve: Curve, lock: int) -> Path:
        what = f"RELIC for {curve.name}"
        # The second lets CMake 4 read RELIC's CMakeLists.txt.
        extra = {"CFLAGS": self.toolchain.flags, "CMAKE_POLICY_VERSION_MINIMUM": "3.5"}
        options = self.toolchain.relic_options(curve) | extra
        folder = self._folder("relic", curve, self.relic.folder, options)
        if not (folder / "built").exists():
            self.report(f"Building {what}")
            if not (folder / "configured").exists():
                _configure(what, self.relic.folder, folder, options, lock)
            _compile(what, folder, [], lock)
            (folder / "built").touch()
        return folder

    def _folder(self, kind: str, curve: Curve | None, source: Path, options: Options) -> Path:
        name = f"{curve.id if curve else 'any'}-{key(self.toolchain, source, options)}"
        return self.settings.cache_dir / kind / name


def _configure(what: str, source: Path, folder: Path, options: Options, lock: int) -> None:
    """Ninja recovers from being killed and CMake may not, so a half-configured folder goes."""
    try:
        (folder / "configured").unlink()
    except FileNotFoundError:
        shutil.rmtree(folder, ignore_errors=True)
    defines = [f"-D{name}={value}" for name, value in options.items()]
    _run(f"Configuring {what}", ["cmake", "-GNinja", "-S", source, "-B", folder, *defines], lock)
    (folder / "configured").touch()


def _compile(what: str, folder: Path, targets: Sequence[str], lock: int) -> None:
    # Not through `cmake --build`: Ninja must get our signal itself, to stop its compilers.
    _run(f"Building {what}", ["ninja", "-C", folder, *targets], lock)


def _run(what: str, command: Command, lock: int) -> None:
    run(what, command, seconds=BUILD_SECONDS, keep=[lock], env=build_environment())
