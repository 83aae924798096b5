"""This host's CPU and compiler, and the options that everything is built with."""

import os
import platform
import shlex
from dataclasses import dataclass
from pathlib import Path

from pairbench.catalog import Curve
from pairbench_worker.processes import run

# These flags and options are those of RELIC's presets, preset/x64-pbc-*.sh.
FLAGS = (
    "-O3 -funroll-loops -fomit-frame-pointer -finline-small-functions -march=native -mtune=native"
)
_PRESET = {
    "WSIZE": "64",
    "RAND": "UDEV",
    "SHLIB": "OFF",
    "STBIN": "ON",
    "TIMER": "CYCLE",
    "CHECK": "off",
    "VERBS": "off",
    "FP_METHD": "INTEG;INTEG;INTEG;MONTY;LOWER;LOWER;SLIDE",
    "FP_PMERS": "off",
    "FPX_METHD": "INTEG;INTEG;LAZYR",
    "PP_METHD": "LAZYR;OATEP",
}
_PAIRINGS_ONLY = {
    "TESTS": "0",
    "BENCH": "0",
    "DOCUM": "off",
    "WITH": "BN;DV;FP;FPX;EP;EPX;PP;PC;MD",
}
_PORTABLE = {"ARITH": "gmp", "TIMER": "HREAL"}


@dataclass(frozen=True)
class Toolchain:
    architecture: str
    cpu_model: str
    cpu_features: list[str]
    compiler: str
    flags: str = FLAGS

    @staticmethod
    def of_host() -> "Toolchain":
        first_cpu = Path("/proc/cpuinfo").read_text().split("\n\n")[0]
        lines = (line.partition(":") for line in first_cpu.splitlines())
        cpu = {name.strip(): value.strip() for name, _, value in lines}
        # Arm has no model name, and calls its flags features.
        arm_model = f"{platform.machine()} {cpu.get('CPU implementer')} {cpu.get('CPU part')}"
        env = build_environment()
        cc, *arguments = shlex.split(env["CC"])
        version = run("The C compiler", [cc, *arguments, "--version"], seconds=60, env=env)
        return Toolchain(
            architecture=platform.machine(),
            cpu_model=cpu.get("model name", arm_model),
            cpu_features=sorted(cpu.get("flags", cpu.get("Features", "")).split()),
            # As in CC="gcc -m32": arguments change the code, so they are part of the name.
            compiler=" ".join([version.partition("\n")[0], *arguments]),
        )

    def relic_options(self, curve: Curve) -> dict[str, str]:
        portable = {} if self.architecture == "x86_64" else _PORTABLE
        return _PRESET | _PAIRINGS_ONLY | curve.relic_options | portable


def build_environment() -> dict[str, str]:
    """The user's environment without what would change the code behind the testbed's back."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.endswith("FLAGS")
        and (not name.startswith("CMAKE_") or name == "CMAKE_PREFIX_PATH")
    }
    return kept | {"CC": os.environ.get("CC") or "cc", "LC_ALL": "C"}
