"""Policies as plain data, evaluated with none of the product's code.

A tree is a name, a comparison `(name, sign, bound)` of three bits, or `(threshold, children)`.
"""

import operator

OPERATORS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}


def spell(tree):
    match tree:
        case (name, sign, bound):
            return f"{name} {sign} {bound}#3"
        case (threshold, children):
            return f"{threshold} of ({', '.join(map(spell, children))})"
    return tree


def evaluate(tree, held):
    """`held` has the names and, if the tree compares any, maps them to their values."""
    match tree:
        case (name, sign, bound):
            return name in held and OPERATORS[sign](held[name], bound)
        case (threshold, children):
            return sum(evaluate(child, held) for child in children) >= threshold
    return tree in held
