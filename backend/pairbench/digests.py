"""Identifiers derived from content."""

import hashlib
import json

_encode = json.JSONEncoder(sort_keys=True).encode


def digest_bytes(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]


def digest(value: object) -> str:
    """A digest of JSON data, whatever the order of its keys."""
    return digest_bytes(_encode(value).encode())
