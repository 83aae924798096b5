"""Goals as users type them: a name, an operation, a size, or weights."""

import re

from pairbench.common import InputError, resolve, shorten
from pairbench.common.numbers import read_number
from pairbench.model import Family, Goal
from pairbench.model.family import smallest

MIN_WEIGHT, MAX_WEIGHT = 1e-9, 1e9
MAX_GOAL_CHARACTERS = 500

_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(,\d{3})+(?!\d)")
# As in 2,5 or 0,125, which cannot be thousands.
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=[1-9]\d?(?!\d))|(?<=\b0),(?=\d)")
_WEIGHT = re.compile(r"([^=:,;]+?)\s*[=:]\s*([^\s,;]*)[\s,;]*")


def read_goal(family: Family, text: str, field: str = "goal") -> Goal:
    if len(text) > MAX_GOAL_CHARACTERS:
        raise InputError(f"a goal has at most {MAX_GOAL_CHARACTERS} characters.", field)
    if re.search("[=:]", text):
        return _weighted(family, _read_weights(family, text, field))
    goals = {goal.id: goal for goal in family.goals}
    for operation in family.operations:
        alone = {operation.id: 1.0}
        own = Goal(id=operation.id, name=f"Fastest {operation.name.lower()}", weights=alone)
        goals[operation.id] = next((goal for goal in family.goals if goal.weights == alone), own)
        if operation.makes:
            own_size = (goal for goal in family.size_goals if goal.size_of == operation.id)
            size = next(own_size, smallest(operation))
            goals |= {size.id: size, operation.makes: size}
    return goals[resolve(text, goals, "goal", field)]


def _read_weights(family: Family, text: str, field: str) -> dict[str, float]:
    text = re.sub("[{}\"']", "", text).strip(" ,;")
    text = _THOUSANDS.sub(lambda number: number[0].replace(",", ""), text)
    text = _DECIMAL_COMMA.sub(".", text)
    if rest := _WEIGHT.sub("", text):
        raise InputError(
            f"{shorten(rest)!r} is not a weight. Write them as in keygen=1,decrypt=2.5.", field
        )
    weights: dict[str, float] = {}
    for name, number in _WEIGHT.findall(text):
        operation = resolve(name, (o.id for o in family.operations), "operation", field)
        if operation in weights:
            raise InputError(f"{operation} has two weights. Keep one.", field)
        weights[operation] = _read_weight(operation, number, field)
    if not any(weights.values()):
        raise InputError("every weight is 0. Give some operation a weight.", field)
    return weights


def _read_weight(operation: str, text: str, field: str) -> float:
    weight = read_number(text)
    if weight is not None and (weight == 0 or MIN_WEIGHT <= float(weight) <= MAX_WEIGHT):
        return float(weight)
    raise InputError(
        f"the weight of {operation} is {shorten(text)!r}. "
        f"Give 0, or a number from {MIN_WEIGHT:g} to {MAX_WEIGHT:g}.",
        field,
    )


def _weighted(family: Family, given: dict[str, float]) -> Goal:
    """Makes a goal of weights. Its id lists them, so reading the id gives this goal again."""
    weights = {o.id: given[o.id] for o in family.operations if given.get(o.id)}
    text = ",".join(f"{name}={weight:.15g}" for name, weight in weights.items())
    return Goal(id=text, name="Lowest weighted time", weights=weights)
