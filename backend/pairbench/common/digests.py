"""Identifiers derived from content."""

import hashlib
import json
from collections.abc import Iterable

_encode = json.JSONEncoder(sort_keys=True).encode


def digest_bytes(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]


def digest(value: object) -> str:
    """A digest of JSON data, whatever the order of its keys."""
    return digest_bytes(_encode(value).encode())


def digest_items(items: Iterable[tuple[str, object]]) -> str:
    """The `digest` of an object that is too large to build. Its items come sorted by key."""
    content = hashlib.sha256(b"{")
    for index, (key, value) in enumerate(items):
        content.update(f"{', ' if index else ''}{_encode(key)}: {_encode(value)}".encode())
    content.update(b"}")
    return content.hexdigest()[:20]
