"""The core that measures: choosing it, and describing what in it can change a time."""

import os
import platform
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

ROOT = Path("/")
# The cores of one kind may differ by this much in their top speed.
_SAME_KIND = 0.9
# Instruction sets, as Linux names them on x86 and then on Arm. Its other flags tell of the kernel,
# the microcode or the hypervisor, and come and go with updates.
_INSTRUCTION_SET = re.compile(
    r"mmx\w*|sse\w*|ssse3|pni|avx\w*|amx_\w+|apx|fma4?|xop|f16c|bmi\d|adx|abm|tbm|popcnt|movbe|cmov"
    r"|cx16|v?aes|v?pclmulqdq|gfni|sha_ni|sha512|sm[34]"
    r"|fp|fphp|asimd\w*|sve\w*|sme2\w*|pmull|sha[123]|crc32|atomics|i8mm|bf16"
)
_SIGNATURE = {
    "cpu family": "family",
    "model": "model",
    "CPU implementer": "implementer",
    "CPU part": "part",
}


@dataclass(frozen=True)
class Core:
    model: str
    # Virtual machines give many generations one model name, and so do hybrid CPUs their cores.
    kind: str
    instruction_sets: list[str]
    caches: list[str]


def _read(file: Path) -> str:
    with suppress(OSError):
        return file.read_text().strip()
    return ""


def _efficiency_cores(root: Path) -> set[int]:
    """Finds the efficiency cores: those that Intel lists, or else the clearly slower ones."""
    if listed := _read(root / "sys/devices/cpu_atom/cpus"):
        spans = (part.partition("-") for part in listed.split(","))
        return {cpu for low, _, high in spans for cpu in range(int(low), int(high or low) + 1)}
    folders = list((root / "sys/devices/system/cpu").glob("cpu[0-9]*"))
    for name in ("cpu_capacity", "cpufreq/cpuinfo_max_freq"):
        speeds = {
            int(f.name[3:]): int(text) for f in folders if (text := _read(f / name)).isdigit()
        }
        enough = _SAME_KIND * max(speeds.values(), default=0)
        if slow := {cpu for cpu, speed in speeds.items() if speed < enough}:
            return slow
    return set()


def measuring_cpu(root: Path = ROOT) -> int:
    """Returns the last performance core that this process may use, or else the last of any."""
    allowed = os.sched_getaffinity(0)
    return max(allowed - _efficiency_cores(root) or allowed)


def describe_core(cpu: int, root: Path = ROOT) -> Core:
    blocks = [
        {name.strip(): value.strip() for name, value in re.findall("(.*?):(.*)", block)}
        for block in _read(root / "proc/cpuinfo").split("\n\n")
    ]
    # A container may show its CPUs under other numbers.
    facts = next((each for each in blocks if each.get("processor") == str(cpu)), blocks[0])
    kind = [f"{word} {facts[name]}" for name, word in _SIGNATURE.items() if name in facts]
    if slow := _efficiency_cores(root):
        kind.append("efficiency core" if cpu in slow else "performance core")
    flags = facts.get("flags", facts.get("Features", "")).split()
    caches = (root / f"sys/devices/system/cpu/cpu{cpu}/cache").glob("index*")
    return Core(
        model=facts.get("model name", platform.machine()),
        kind=", ".join(kind),
        instruction_sets=sorted(filter(_INSTRUCTION_SET.fullmatch, flags)),
        caches=sorted(
            f"L{_read(c / 'level')} {_read(c / 'type').lower()} {_read(c / 'size')}" for c in caches
        ),
    )
