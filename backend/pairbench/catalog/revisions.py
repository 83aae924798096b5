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
# Editors' leftovers, prose, and the catalog's entries.
_NOT_CODE = re.compile(r"[.#].*|.*(~|\.(md|orig|rej|toml))")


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
        # Each scheme's C file has a digest of its own, and the probes time nothing.
        of_their_own = "/schemes/" in folder[len(str(native_dir)) :]
        folders[:] = [name for name in folders if name != "probes" and not name.startswith(".")]
        for name in names:
            if not (_NOT_CODE.fullmatch(name) or (of_their_own and name.endswith(".c"))):
                status = os.stat(file := f"{folder}/{name}")  # noqa: PTH116 (thrice as fast)
                stamps.append((file, status.st_ctime_ns, status.st_size))
    return _revisions(native_dir, frozenset(stamps))


@lru_cache(maxsize=8)
def _revisions(native_dir: Path, stamps: frozenset[tuple[str, int, int]]) -> Revisions:
    texts = {
        Path(file).relative_to(native_dir): Path(file).read_text("utf-8", "backslashreplace")
        for file, _, _ in stamps
    }
    sources = {
        file: text
        for file, text in texts.items()
        if file.name != "CMakeLists.txt" and file.suffix != ".cmake"
    }

    def under(*folders: str) -> set[Path]:
        return {file for file in sources if set(folders) & set(file.parent.parts)}

    def code(files: Iterable[Path]) -> str:
        return digest(sorted(c_digest(sources[file]) for file in files))

    # A file is a family's or an arithmetic's by its name or its folder's, wherever that is.
    families = {}
    for family in FAMILIES:
        own = under(family.id, family.id.split("-")[-1])
        own |= {file for file in sources if file.stem == family.id}
        if any("sharing/sharing.h" in sources[file] for file in own):
            own |= under("sharing")
        families[family.id] = own | (under("p256") if family.runs_without_pairing else set())
    arithmetics = {name: under(name) for name in get_args(Arithmetic)}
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
