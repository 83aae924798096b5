"""The work of a broadcast cell, from the table `[work]` of its scheme's entry.

docs/guides/adding-a-scheme.md describes that table.
"""

import re
from math import ceil, isqrt, log2, prod

from pairbench.model import Arithmetic
from pairbench.model.workloads import BlockCall, SchemeBuild, Work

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


def declared_work(
    build: SchemeBuild, users: int, recipients: int, bound: int, block: int, *, traces: bool
) -> Work:
    blocks, tuned = ceil(users / block), build.arithmetic == "tuned"
    tabled = tuned and block <= _MOST_TABLED_USERS
    sizes = {"users": users, "recipients": recipients, "bound": bound, "block": block}
    derived = {"blocks": blocks, "members": recipients / blocks, "side": isqrt(users - 1) + 1}
    derived |= sizes | {"depth": ceil(log2(users)), "tabled": tabled, "untabled": not tabled}

    def evaluate(formula: str) -> float:
        """Evaluates a sum of products of numbers and sizes."""
        terms = (map(str.strip, term.split("*")) for term in formula.split("+"))
        return sum(prod(derived[x] if x in derived else float(x) for x in term) for term in terms)

    def call(text: str) -> BlockCall:
        if not (parts := _CALL.fullmatch(text)):
            raise ValueError(
                f"{build.scheme.id}: {text!r} is no call, such as fixed_mul(d, users)."
            )
        times, name, component, size = parts.groups()
        batch = evaluate(size)
        if name == "polynomial":
            # A product tree under tuned, and otherwise one factor at a time.
            name, batch = "scalar_mul", batch * log2(batch + 2) ** 2 if tuned else batch**2 / 2
        elif component:
            name = f"{build.placement.get(component, 'g1')}_{name}"
        return BlockCall(name, batch, evaluate(times or "1"))

    declared = build.scheme.work or _UNDECLARED
    calls = {name: tuple(map(call, texts)) for name, texts in declared.items()}
    # The round's check is one more encryption and decryption, and so is each probe of a trace.
    check = calls["encrypt"] + calls["decrypt"]
    probes = sum(probe.batch for probe in calls.get("trace", ())) if traces else 0
    tracing = tuple(each._replace(times=each.times * probes) for each in check)
    compressed = build.curve.element_bytes
    item_bytes = {"g1_points": 2 * (compressed.g1 - 1), "g2_points": 2 * (compressed.g2 - 1)}
    memory = sum(times * batch * item_bytes.get(name, 1) for name, batch, times in calls["memory"])
    return Work(
        (*(calls[name] for name in _OPERATIONS), (BlockCall("g1_table", 100),), check, tracing),
        _BASE_BYTES[build.arithmetic] + memory,
        "" if build.scheme.work else _ASSUMPTION,
    )
