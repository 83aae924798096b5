"""Revisions: the identity of the shared code that a measurement ran.

A revision is three digests in a row: of the code and build settings that everything shares, of the
family's code, and of the arithmetic's. So two revisions show how much code they have in common.
"""

import os
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import get_args

from pairbench.catalog.curves import CURVES
from pairbench.catalog.families import FAMILIES
from pairbench.catalog.families.model import Arithmetic
from pairbench.catalog.native import FLAGS, NATIVE_DIR, RELIC_PORTABLE, RELIC_PRESET
from pairbench.catalog.tokens import build_settings, c_digest
from pairbench.digests import digest

# By family and arithmetic.
Revisions = Mapping[tuple[str, str], str]

_COMMON_DIGITS, _FAMILY_DIGITS, _ARITHMETIC_DIGITS = 8, 6, 6
_SOURCE = re.compile(r"[^.].*\.(c|h|[sS]|inc)")
_NOT_SHARED = {"schemes", "probes"}


def common_part(revision: str) -> str:
    """Equal for all families and arithmetics of one state of the sources."""
    return revision[:_COMMON_DIGITS]


def family_part(revision: str) -> str:
    """Equal for all arithmetics of one family. Only then may two arithmetics be compared."""
    return revision[: _COMMON_DIGITS + _FAMILY_DIGITS]


def revisions(native_dir: Path = NATIVE_DIR) -> Revisions:
    """Of the sources as they are now. They are read again only if a file has changed."""
    stamps = []
    for folder, folders, names in os.walk(native_dir):
        folders[:] = [name for name in folders if name not in _NOT_SHARED]
        for name in names:
            if _SOURCE.fullmatch(name) or name == "CMakeLists.txt" or name.endswith(".cmake"):
                status = os.stat(file := f"{folder}/{name}")  # noqa: PTH116 (thrice as fast)
                stamps.append((file, status.st_ctime_ns, status.st_size))
    return _revisions(native_dir, frozenset(stamps))


@lru_cache(maxsize=8)
def _revisions(native_dir: Path, stamps: frozenset[tuple[str, int, int]]) -> Revisions:
    texts = {
        Path(file).relative_to(native_dir).as_posix(): Path(file).read_text("utf-8")
        for file, _, _ in stamps
    }
    sources = {name: text for name, text in texts.items() if _SOURCE.fullmatch(Path(name).name)}

    def under(*prefixes: str) -> set[str]:
        return {name for name in sources if name.startswith(prefixes)}

    def code(names: Iterable[str]) -> str:
        return digest(sorted(c_digest(sources[name]) for name in names))

    families = {}
    for family in FAMILIES:
        own = under(f"harness/families/{family.id}.", f"harness/{family.id.split('-')[-1]}/")
        if any('#include "sharing/' in sources[name] for name in own):
            own |= under("sharing/")
        families[family.id] = own | (under("arith/p256/") if family.runs_without_pairing else set())
    arithmetics = {name: under(f"arith/{name}/") for name in get_args(Arithmetic)}
    shared = set(sources).difference(*families.values(), *arithmetics.values())
    settings = [
        sorted(build_settings(texts[name]) for name in texts.keys() - sources.keys()),
        [FLAGS, RELIC_PRESET, RELIC_PORTABLE, {curve.id: curve.relic_options for curve in CURVES}],
    ]
    common = digest([code(shared), settings])[:_COMMON_DIGITS]
    return {
        (family, arithmetic): common + code(own)[:_FAMILY_DIGITS] + code(its)[:_ARITHMETIC_DIGITS]
        for family, own in families.items()
        for arithmetic, its in arithmetics.items()
    }
