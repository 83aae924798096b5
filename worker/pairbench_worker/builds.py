"""The build cache: RELIC once for each curve, and the native programs on top of it.

A folder's name is a digest of all that goes into it, so nothing in the cache is ever stale.
"""

import shutil
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from pairbench.catalog import NATIVE_DIR, Curve, Scheme
from pairbench_worker.errors import HostError
from pairbench_worker.generated import make_folder, target_of
from pairbench_worker.lock import Report, host_lock
from pairbench_worker.relic import Relic, get_relic
from pairbench_worker.runners import Runner, Step, open_runner
from pairbench_worker.settings import HostSettings, read_settings
from pairbench_worker.snapshots import key, snapshot
from pairbench_worker.toolchain import IMAGE_RELIC, Toolchain

BUILD_SECONDS = 1800

Options = Mapping[str, str | Path]


def silently(status: str) -> None:
    """The `Report` for a caller who shows no progress."""


@dataclass(frozen=True)
class BuildCache:
    settings: HostSettings
    runner: Runner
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
        settings = settings or read_settings(HostSettings)
        runner = open_runner(settings)
        with host_lock(settings.lock_file, report) as lock:
            toolchain = Toolchain.of(runner, lock)
        if settings.runner != "host" and toolchain.package_manifest is None:
            raise HostError(
                f"The image {settings.toolchain_image} has no package manifest. "
                "Set PAIRBENCH_TOOLCHAIN_IMAGE to one built from pairbench's Dockerfile."
            )

        def from_image(scratch: Path) -> Path:
            command = ["cp", "--recursive", IMAGE_RELIC, str(scratch)]
            with host_lock(settings.lock_file, report) as lock:
                runner.run(Step("Copying RELIC from the image", command, 60, writes=scratch), lock)
            return scratch / "relic"

        fetch = from_image if toolchain.package_manifest else None
        try:
            sources = snapshot(native_dir, ["."], settings.cache_dir / "native-source")
            relic = get_relic(settings.relic_source, settings.cache_dir, report, fetch)
        except OSError as error:
            advice = "PAIRBENCH_CACHE_DIR names another folder for it."
            raise HostError(f"Cannot fill the build cache: {error}. {advice}") from None
        return BuildCache(settings, runner, toolchain, relic, sources, report)

    def locked(self) -> AbstractContextManager[int]:
        return host_lock(self.settings.lock_file, self.report)

    def programs(
        self, curve: Curve, schemes: Sequence[Scheme], options: Options | None = None
    ) -> dict[str, Path]:
        """Builds the schemes, and gives each one's program by its id."""
        with self.locked():
            targets = {scheme.id: target_of(scheme, self._generated) for scheme in schemes}
        folder = self.build(curve, list(targets.values()), options, list(targets))
        return {scheme: folder / target for scheme, target in targets.items()}

    @property
    def _generated(self) -> Path:
        return self.settings.cache_dir / "generated"

    def build(
        self,
        curve: Curve | None,
        targets: Sequence[str],
        options: Options | None = None,
        names: Sequence[str] = (),
    ) -> Path:
        """Bring targets up to date, with extra CMake options, and give the folder of programs.

        Only the probes can do without a curve. A failure raises `HostError` with the log.
        """
        what = ", ".join(names or targets) + (f" for {curve.name}" if curve else "")
        defined: dict[str, str | Path] = {"CMAKE_C_FLAGS": self.toolchain.flags, **(options or {})}
        with self.locked() as lock:
            if curve:
                defined["PB_CURVE"] = curve.relic_name
                defined["PB_GENERATED"] = make_folder(self._generated)
            if curve and curve.pairing:
                defined["PB_RELIC_SOURCE"] = self.relic.folder
                defined["PB_RELIC_BUILD"] = self._relic_build(curve, lock)
            folder = self._folder("programs", curve, self.sources, defined)
            if not all((folder / "bin" / target).exists() for target in targets):
                self.report(f"Building {what}")
            build = _Build(what, self.sources, folder, defined, self.runner, lock)
            # An option may name sources outside the copy, which can have changed.
            if options or not (folder / "configured").exists():
                build.configure()
            build.compile(targets)
        return folder / "bin"

    def _relic_build(self, curve: Curve, lock: int) -> Path:
        what = f"RELIC for {curve.name}"
        # The second lets CMake 4 read RELIC's CMakeLists.txt.
        extra = {"CFLAGS": self.toolchain.flags, "CMAKE_POLICY_VERSION_MINIMUM": "3.5"}
        options = self.toolchain.relic_options(curve) | extra
        folder = self._folder("relic", curve, self.relic.folder, options)
        if not (folder / "built").exists():
            self.report(f"Building {what}")
            build = _Build(what, self.relic.folder, folder, options, self.runner, lock)
            if not (folder / "configured").exists():
                build.configure()
            build.compile([])
            (folder / "built").touch()
        return folder

    def _folder(self, kind: str, curve: Curve | None, source: Path, options: Options) -> Path:
        name = f"{curve.id if curve else 'any'}-{key(self.toolchain, source, options)}"
        return self.settings.cache_dir / kind / name


@dataclass(frozen=True)
class _Build:
    what: str
    source: Path
    folder: Path
    options: Options
    runner: Runner
    lock: int

    def configure(self) -> None:
        """Ninja recovers from being killed and CMake may not, so a half-configured folder goes."""
        try:
            (self.folder / "configured").unlink()
        except FileNotFoundError:
            shutil.rmtree(self.folder, ignore_errors=True)
            self.folder.mkdir(parents=True, exist_ok=True)
        defines = [f"-D{name}={value}" for name, value in self.options.items()]
        self._run("Configuring", "cmake", "-GNinja", "-S", self.source, "-B", self.folder, *defines)
        (self.folder / "configured").touch()

    def compile(self, targets: Sequence[str]) -> None:
        # Not through `cmake --build`: Ninja must get our signal itself, to stop its compilers.
        self._run("Building", "ninja", "-C", self.folder, *targets)

    def _run(self, doing: str, *command: str | Path) -> None:
        reads = [self.source, *(path for path in self.options.values() if isinstance(path, Path))]
        step = Step(f"{doing} {self.what}", command, BUILD_SECONDS, reads=reads, writes=self.folder)
        self.runner.run(step, self.lock)
