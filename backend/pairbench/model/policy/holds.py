"""Reads and writes the set of attributes that a key or a ciphertext holds."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Annotated

from pydantic import BeforeValidator, Field

from pairbench.common import InputError, shorten, spend
from pairbench.model.policy.errors import normalise
from pairbench.model.policy.generated import as_generated
from pairbench.model.policy.names import BARE, QUOTED, QUOTES, quote, read_name
from pairbench.model.policy.numbers import (
    DEFAULT_WIDTH,
    DIGITS,
    Comparison,
    read_width,
    to_comparison,
)
from pairbench.model.policy.satisfying_set import smallest_satisfying_set
from pairbench.model.policy.tree import Leaf, Policy, is_met, width_of

MAX_HELD = 10_000

_NAME = re.compile(rf"{QUOTED}|{BARE}")
_NUMBER = re.compile(rf"({_NAME.pattern})\s*==?\s*({DIGITS})(?:\s*#\s*({DIGITS}))?")
# What `split_held` keeps whole and unchanged, whatever stands around it.
_UNCUT = re.compile(rf"(?![\s{QUOTES}])[^,|\r\n]+(?<!\s)")
_READING = "reading the attributes held"
_TOO_MANY = f"more attributes are held than the limit of {MAX_HELD:,}."


def split_held(text: str) -> list[str]:
    """Splits at commas, line ends and pipes that are outside quotes."""
    quoted = rf"(?:{QUOTED})(?:[ \t]*=[^,|\r\n]*)?(?=[ \t]*(?:[,|\r\n]|$))"
    spend(len(text) // 8 + sum(map(text.count, ",|\r\n")), _READING)
    return re.findall(rf"{quoted}|[^,|\s][^,|\r\n]*", text)


def _read_one(written: str, names: Collection[str], widths: Mapping[str, set[int]]) -> list[Leaf]:
    """Reads one held attribute, written as in a policy or just as it is. A number with no width of
    its own gets each width that the policy compares it at."""
    exact = normalise(written)
    text = exact.strip()
    name = read_name(text) if (match := _NAME.fullmatch(text)) else text
    readings = (name, exact, text) if match and text[0] in QUOTES else (exact, text, name)
    if known := [reading for reading in readings if reading in names]:
        return [known[0]]
    if match := _NUMBER.fullmatch(text):
        name, value, own_width = read_name(match[1]), match[2], match[3]
        at = {read_width(own_width)} if own_width else widths.get(name, {DEFAULT_WIDTH})
        return [to_comparison(name, "=", value, width) for width in at]
    return [name]


@dataclass(frozen=True)
class Holds:
    """A set of attributes for a policy: names, and numbers as comparisons with `=`."""

    policy: Policy
    entries: frozenset[Leaf]

    def __post_init__(self) -> None:
        if sum(map(width_of, self.entries)) > MAX_HELD:
            bits = " A number counts once for each of its bits." if self.numbers else ""
            raise InputError(_TOO_MANY + bits)
        spend(2 * len(self.entries) + 3 * sum(each.width for each in self.numbers), _READING)

    @cached_property
    def numbers(self) -> list[Comparison]:
        return sorted(each for each in self.entries if isinstance(each, Comparison))

    @cached_property
    def attributes(self) -> frozenset[str]:
        """What a scheme is given: each number is expanded to its bit attributes."""
        bits = (attribute for number in self.numbers for _, attribute in number.bit_chain())
        return frozenset((*(each for each in self.entries if isinstance(each, str)), *bits))

    @cached_property
    def texts(self) -> list[str]:
        """The policy's names in its order, the other names, then the numbers. Reading them gives
        these again, also once they are joined into one text."""
        own = dict.fromkeys(self.policy.attributes)
        others = sorted(e for e in self.entries if isinstance(e, str) and e not in own)
        widths = _widths(self.policy)

        def as_number(number: Comparison) -> str:
            only_default = widths.get(number.name, {DEFAULT_WIDTH}) == {DEFAULT_WIDTH}
            tacit = number.width == DEFAULT_WIDTH
            return f"{number.text}#{number.width}" if tacit and not only_default else number.text

        def as_name(name: str) -> str:
            if name.isascii() and name.isalnum() and name in own:  # the usual case, quickly
                return name
            uncut = _UNCUT.fullmatch(name) and not _NUMBER.fullmatch(name)
            return name if uncut and _read_one(name, own, widths) == [name] else quote(name)

        names = [*(name for name in own if name in self.entries), *others]
        return [*map(as_name, names), *map(as_number, self.numbers)]

    def meets(self, leaf: Leaf) -> bool:
        if isinstance(leaf, str):
            return leaf in self.entries
        return leaf.variable in self.values and leaf.admits(self.values[leaf.variable])

    @cached_property
    def values(self) -> dict[tuple[str, int], int]:
        return {number.variable: number.value for number in self.numbers}


def _widths(policy: Policy) -> dict[str, set[int]]:
    widths = defaultdict(set)
    for comparison in policy.comparisons:
        widths[comparison.name].add(comparison.width)
    return widths


def _refuse_two_values(holds: Holds) -> None:
    """Refuses two values of one number, because their bits could be mixed into a third."""
    for first, second in pairwise(holds.numbers):
        if first.variable == second.variable:
            both = f"{shorten(first.text)!r} and {shorten(second.text)!r}"
            raise InputError(f"{both} give one number two values. Keep one.")


def _refuse_grouped_digits(written: Iterable[str], names: Collection[str]) -> None:
    """Refuses `level = 1,000`, which the comma cuts into 1 and an attribute called 000."""
    for first, second in pairwise(map(str.strip, written)):
        cut = re.search("=\\s*[0-9]{1,3}$", first) and re.fullmatch("[0-9]{3}(#[0-9]+)?", second)
        if cut and first not in names and second not in names:
            raise InputError(
                f"write {shorten(f'{first},{second}')!r} without commas. "
                f"If {shorten(second)} is an attribute, quote it."
            )


def _hint(holds: Holds) -> str:
    """Guesses why the attributes do not satisfy the policy."""
    leaves = holds.policy.written_leaves
    lacking = {_name_of(leaf).casefold(): leaf for leaf in leaves if not holds.meets(leaf)}
    for held in sorted(holds.entries, key=str):
        if (leaf := lacking.get(_name_of(held).casefold())) is None:
            continue
        name, wanted = shorten(_name_of(held)), shorten(_name_of(leaf))
        if _name_of(held) != _name_of(leaf):
            return f"{name!r} differs only in case from its {wanted!r}."
        if isinstance(leaf, Comparison):
            if isinstance(held, str):
                return f"It compares {name!r}, so give a value, as in '{name} = {leaf.value}'."
            return f"{shorten(held.text)!r} does not meet its {shorten(leaf.text)!r}."
    for held in sorted(each for each in holds.entries if isinstance(each, str)):
        words = re.split(r"[;\s=]+", held.casefold())
        if len(words) > 1 and not lacking.keys().isdisjoint(words):
            return (
                f"{shorten(held)!r} is read as one name. Put commas between attributes, and "
                "write a number as in 'level = 5'."
            )
    return "Add attributes, or leave `holds` out to get a smallest set."


def _name_of(leaf: Leaf) -> str:
    return leaf if isinstance(leaf, str) else leaf.name


def read_holds(policy: Policy, holds: str | Iterable[str] | None) -> Holds:
    """Reads attributes that must satisfy the policy. With none given, finds a smallest set."""
    if holds is None:
        generated = as_generated(policy)
        smallest = generated.holds if generated else smallest_satisfying_set(policy)
        return Holds(policy, frozenset(smallest))
    written = dict.fromkeys(split_held(holds) if isinstance(holds, str) else holds)
    if len(written) > MAX_HELD:
        raise InputError(_TOO_MANY)
    spend(10 * len(written) + sum(map(len, written)) // 4 + 2 * len(policy.written), _READING)
    names, widths = set(policy.attributes), _widths(policy)
    _refuse_grouped_digits(written, names)
    entries: set[Leaf] = set()
    for text in written:
        entries.update(_read_one(text, names, widths))
        if len(entries) > MAX_HELD + 1:
            break  # Holds refuses so many. One number may be read at 64 widths.
    found = Holds(policy, frozenset(entries - {""}))
    _refuse_two_values(found)
    if not policy.fold(found.meets, is_met):
        raise InputError(f"these attributes do not satisfy the policy. {_hint(found)}")
    return found


# For a field that takes the held attributes as a list, or as one text.
HeldList = Annotated[
    list[str],
    Field(fail_fast=True),
    BeforeValidator(lambda held: split_held(held) if isinstance(held, str) else held),
]
