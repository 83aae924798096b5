"""The checksums of a build's files, by which a damaged one is noticed before it is used."""

import hashlib
import json
import os
from collections.abc import Iterable
from pathlib import Path

from pairbench_worker.snapshots import list_files

PROGRAMS = "bin"
RECORD = "checksums.json"


def is_intact(program: Path) -> bool:
    """Whether a program is as its build left it."""
    folder = program.parent.parent
    recorded = _recorded(folder).get(f"{PROGRAMS}/{program.name}")
    return recorded is not None and recorded == _checksum(program) and os.access(program, os.X_OK)


def intermediates_are_intact(folder: Path) -> bool:
    """Whether all but the programs is as a build left it, with nothing missing or added."""
    recorded = {name: value for name, value in _recorded(folder).items() if not _is_program(name)}
    return bool(recorded) and recorded == _checksums(folder, _intermediates(folder))


def record(folder: Path, programs: Iterable[str]) -> None:
    """Records the intermediates and these programs. Other programs keep their checksums."""
    others = {name: value for name, value in _recorded(folder).items() if _is_program(name)}
    names = [*_intermediates(folder), *(f"{PROGRAMS}/{name}" for name in programs)]
    draft = folder / f"{RECORD}.draft"
    draft.write_text(json.dumps(others | _checksums(folder, names)))
    draft.rename(folder / RECORD)


def _is_program(name: str) -> bool:
    return name.startswith(f"{PROGRAMS}/")


def _intermediates(folder: Path) -> list[str]:
    names = list_files(folder)
    return [name for name in names if not _is_program(name) and not name.startswith(RECORD)]


def _checksums(folder: Path, names: Iterable[str]) -> dict[str, str | None]:
    return {name: _checksum(folder / name) for name in names}


def _checksum(file: Path) -> str | None:
    try:
        with file.open("rb") as content:
            return hashlib.file_digest(content, "sha256").hexdigest()
    except OSError:
        return None


def _recorded(folder: Path) -> dict[str, str | None]:
    try:
        return dict(json.loads((folder / RECORD).read_bytes()))
    except (OSError, TypeError, ValueError):
        return {}
