"""Finding the items of the one long list in a JSON file, so that each can be parsed alone.

Parsed whole, a document takes ten times its size in memory. Only brackets and quotes are followed
here: the parser that gets each part checks the rest.
"""

import codecs
import json
import re
from contextlib import suppress
from typing import IO, NamedTuple

from pairbench.common.errors import InputError
from pairbench.common.inputs import JSON_STRING

# Of one item, and of all that is outside the list together.
MAX_PART_BYTES = 8 << 20
MAX_NESTING = 32
_MOST_FIELDS = 1000


def _balanced(depth: int) -> bytes:
    inner = b"|" + _balanced(depth - 1) if depth else b""
    # The first range is for a list of numbers, and is matched faster than the second.
    return rb'[\[{](?:[,-9]++|[^"\[\]{}]++|' + JSON_STRING + inner + rb")*+[\]}]"


_STRING = re.compile(JSON_STRING, re.DOTALL)
_VALUE = re.compile(b"|".join([_balanced(MAX_NESTING), JSON_STRING, rb"[\w.+-]++"]), re.DOTALL)
_SPACE = re.compile(rb"[ \t\r\n]*+")


class Span(NamedTuple):
    start: int
    end: int

    def read(self, file: IO[bytes]) -> bytes:
        file.seek(self.start)
        return file.read(self.end - self.start)


class Outline(NamedTuple):
    """`fields` has each field but the list, as written. `items` is None if there is no list."""

    fields: list[bytes]
    items: list[Span] | None


class MalformedError(Exception):
    """From `offset` on, the file is not JSON or is past a limit."""

    def __init__(self, offset: int) -> None:
        super().__init__(offset)
        self.offset = offset


class _Scanner:
    def __init__(self, file: IO[bytes]) -> None:
        self.file = file
        self.window, self.start, self.position = b"", 0, 0
        self.length = file.seek(0, 2)
        if Span(0, len(codecs.BOM_UTF8)).read(file) == codecs.BOM_UTF8:
            self.position = len(codecs.BOM_UTF8)

    def _ahead(self) -> int:
        """The position in a window that has room for the longest part."""
        if self.start + len(self.window) < min(self.position + MAX_PART_BYTES + 1, self.length):
            self.start = self.position
            self.window = Span(self.start, self.start + 2 * MAX_PART_BYTES).read(self.file)
        return self.position - self.start

    def _match(self, pattern: re.Pattern[bytes]) -> Span:
        at = self._ahead()
        match = pattern.match(self.window, at, at + MAX_PART_BYTES)
        if not match:
            raise MalformedError(self.position)
        span = Span(self.position, self.start + match.end())
        self.position = span.end
        return span

    def take(self, pattern: re.Pattern[bytes]) -> Span:
        self._match(_SPACE)
        return self._match(pattern)

    def skip(self, mark: bytes) -> bool:
        """Passes over the mark, if it comes next."""
        self._match(_SPACE)
        at = self._ahead()
        if found := self.window.startswith(mark, at):
            self.position += len(mark)
        return found

    def expect(self, mark: bytes) -> None:
        if not self.skip(mark):
            raise MalformedError(self.position)

    def finish(self) -> None:
        if self.take(_SPACE).end < self.length:
            raise MalformedError(self.position)


def _items(scanner: _Scanner, name: str, most: int) -> list[Span]:
    items: list[Span] = []
    while not scanner.skip(b"]"):
        if items:
            scanner.expect(b",")
        if len(items) == most:
            raise InputError(f"there are more than the limit of {most:,}.", name)
        items.append(scanner.take(_VALUE))
    return items


def _is_named(key: bytes, name: str) -> bool:
    with suppress(ValueError):
        return bool(json.loads(key) == name)
    return False


def outline_of(file: IO[bytes], name: str, most: int) -> Outline:
    """Outlines a JSON object whose field `name` is a list of at most `most` items."""
    scanner = _Scanner(file)
    fields: list[bytes] = []
    items, count, room = None, 0, MAX_PART_BYTES
    scanner.expect(b"{")
    while not scanner.skip(b"}"):
        if count:
            scanner.expect(b",")
        key = scanner.take(_STRING).read(file)
        scanner.expect(b":")
        if _is_named(key, name) and items is None and scanner.skip(b"["):
            items = _items(scanner, name, most)
        elif _is_named(key, name) and items is not None:
            raise InputError("this is given twice. Keep one.", name)
        else:
            fields.append(key + b":" + scanner.take(_VALUE).read(file))
            room -= len(fields[-1])
        count += 1
        if room < 0 or count > _MOST_FIELDS:
            raise InputError(
                f"what is outside `{name}` is past the limit of {MAX_PART_BYTES:,} bytes or "
                f"{_MOST_FIELDS:,} fields."
            )
    scanner.finish()
    return Outline(fields, items)
