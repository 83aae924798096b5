"""Identifiers derived from content."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

_encode = json.JSONEncoder(sort_keys=True).encode


def digest(value: object) -> str:
    """A digest of JSON data, whatever the order of its keys."""
    return hashlib.sha256(_encode(value).encode()).hexdigest()[:20]


def digest_files(root: Path, files: Iterable[Path]) -> str:
    """A digest of the files' contents and their paths below `root`."""
    return digest({file.relative_to(root).as_posix(): file.read_bytes().hex() for file in files})
