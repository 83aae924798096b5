"""The work of a broadcast cell, from the table `[work]` of its scheme's entry.

docs/guides/adding-a-scheme.md describes that table.
"""

import re
from contextlib import suppress
from functools import cache
from math import ceil, isqrt, log2, prod

from pairbench.common import InputError, in_field
from pairbench.model import Arithmetic
from pairbench.model.workloads import BlockCall, SchemeBuild, Work
from pairbench.planning.cost_model import typical_costs

# Such as `4*blocks*multi_mul(C2, members + 1)`: times, block, component and batch.
_CALL = re.compile(r"(?:(.+)\*)?(\w+)\((?:([\w']+), )?(.+)\)")
# The program with its tables and scratch.
_BASE_BYTES: dict[Arithmetic, int] = {"plain": 8 << 20, "reference": 8 << 20, "tuned": 16 << 20}
# Up to this size, the bases of a block have useful tables within the budget.
_MOST_TABLED_USERS = 50
_OPERATIONS = ("setup", "keygen", "encrypt", "decrypt")
_UNDECLARED = {name: ["g2_variable_mul(users)"] for name in _OPERATIONS}
_UNDECLARED["memory"] = ["bytes(500*users)"]
_ASSUMPTION = "Its entry has no table `work`, so this assumes a multiplication for each user."


_SIZES: tuple[str, ...] = (
    "users",
    "recipients",
    "bound",
    "block",
    "blocks",
    "members",
    "side",
    "depth",
)
_SIZES += ("tabled", "untabled")
_NO_BLOCKS = {"polynomial", "probes", "bytes", "g1_points", "g2_points"}

# A sum of products: each term is a number, and the sizes that multiply it.
_Formula = list[tuple[float, list[str]]]


def _formula(text: str) -> _Formula:
    terms = ([factor.strip() for factor in term.split("*")] for term in text.split("+"))
    return [
        (prod(float(x) for x in term if x not in _SIZES), [x for x in term if x in _SIZES])
        for term in terms
    ]


@cache
def _parse(text: str) -> tuple[str, str | None, _Formula, _Formula]:
    """Reads a call as its block, its component, its batch and its number of times."""
    with suppress(ValueError):
        if parts := _CALL.fullmatch(text):
            times, name, component, batch = parts.groups()
            if (f"g1_{name}" if component else name) in {
                *typical_costs("tuned", 1).blocks,
                *_NO_BLOCKS,
            }:
                return name, component, _formula(batch), _formula(times or "1")
    raise InputError(f"{text!r} is no call of a known block, such as fixed_mul(d, 2*users).")


def declared_work(
    build: SchemeBuild, users: int, recipients: int, bound: int, block: int, *, traces: bool
) -> Work:
    blocks, tuned = ceil(users / block), build.arithmetic == "tuned"
    tabled, side = tuned and block <= _MOST_TABLED_USERS, isqrt(users - 1) + 1
    values = users, recipients, bound, block, blocks, recipients / blocks, side, ceil(log2(users))
    size = dict(zip(_SIZES, (*values, tabled, not tabled), strict=True)).__getitem__

    def evaluate(formula: _Formula) -> float:
        return sum([prod(map(size, names), start=number) for number, names in formula])

    def call(text: str) -> BlockCall:
        name, component, formula, times = _parse(text)
        batch = evaluate(formula)
        if name == "polynomial":
            # A product tree under tuned, and otherwise one factor at a time.
            name, batch = "scalar_mul", batch * log2(batch + 2) ** 2 if tuned else batch**2 / 2
        elif component in build.placement:
            name = f"{build.placement[component]}_{name}"
        elif component:
            raise InputError(f"{text!r} names no component of the scheme's `classes`.")
        return BlockCall(name, batch, evaluate(times))

    declared = build.scheme.work or _UNDECLARED
    with in_field(f"[work] of {build.scheme.id}.toml"):
        if lacking := _UNDECLARED.keys() - declared.keys():
            raise InputError(f"it needs a line for {min(lacking)}.")
        calls = {name: tuple(map(call, texts)) for name, texts in declared.items()}
    # The round's check is one more encryption and decryption, and so is each probe of a trace.
    check = calls["encrypt"] + calls["decrypt"]
    probes = sum(probe.batch for probe in calls.get("trace", ())) if traces else 0
    tracing = tuple(each._replace(times=each.times * probes) for each in check if probes)
    compressed = build.curve.element_bytes
    item_bytes = {"g1_points": 2 * (compressed.g1 - 1), "g2_points": 2 * (compressed.g2 - 1)}
    memory = sum(times * batch * item_bytes.get(name, 1) for name, batch, times in calls["memory"])
    return Work(
        (*(calls[name] for name in _OPERATIONS), (BlockCall("g1_table", 100),), check, tracing),
        _BASE_BYTES[build.arithmetic] + memory,
        "" if build.scheme.work else _ASSUMPTION,
    )
