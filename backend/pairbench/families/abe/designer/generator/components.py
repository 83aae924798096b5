"""Setup, key generation and encryption."""

from functools import reduce

from pairbench.families.abe.designer.bases import GENERATOR, Term, hashed
from pairbench.families.abe.designer.design import Design
from pairbench.families.abe.designer.equations import Component
from pairbench.families.abe.designer.generator.layout import Layout, is_copied
from pairbench.families.abe.designer.generator.scalars import PICKED_BY, Scalars, named
from pairbench.families.abe.designer.generator.text import Function
from pairbench.families.abe.designer.polynomials import (
    ATTRIBUTE,
    ONE,
    RHO,
    SHARED,
    Atom,
    Kind,
    Polynomial,
    atoms,
    lone_atom,
    spell,
)
from pairbench.families.abe.designer.syntax import written

_COUNTS = {"": "1", "a": "S.count", "j": "policy->rows", "l": "policy->uses"}
_PUBLIC, _SETTING = "const pb_public_key *pk", "const pb_setting *in"


def setup(design: Design, layout: Layout) -> str:
    function = Function(layout.identifiers)
    scalars = Scalars(function, layout, in_setup=True)
    counts = {"": "1", "a": "in->universe.count", "i": str((design.description.degree or 0) + 1)}
    for (_, index), place in layout.secrets.items():
        function.first(f"msk->secret[{place}] = pb_random({counts[index]});")
    for value, place in layout.targets.items():
        function.step(f"pk->target[{place}] = pb_gt_lift({scalars.of(value)});", _compound(value))
    for value, base in design.bases.published.items():
        about = _compound(value)
        if (atom := lone_atom(value)) and atom.kind == Kind.FIXED:
            exponent = f"pb_random({counts['a' if base.per_attribute else '']})"
            about = f"Nobody keeps the exponent of {spell(value)}."
        else:
            exponent = scalars.of(value)
        users = base.users if is_copied(base) else base.users[:1]
        if len(users) > 1:
            exponent = function.value(value, "pb_scalars", "exponent", exponent)
            about = f"{spell(value)} is published in each group that uses it."
        for at, user in enumerate(users):
            place = layout.base(base, user)
            code = f"{place} = pb_lift({layout.group(user)}, {exponent});"
            if at:
                function.step(f"if (!{place}.store) {{\n    {code}\n}}")
            else:
                function.step(code, about)
    return function.text("void setup", ["pb_master_key *msk", "pb_public_key *pk", _SETTING])


def _compound(value: Polynomial) -> str:
    return "" if lone_atom(value) else spell(value)


def keygen(design: Design, layout: Layout) -> str:
    side = _Side(design, layout, Kind.KEY, Kind.KEY_RANDOM)
    parameters = ["pb_points *key", "const pb_master_key *msk", _PUBLIC, side.input, _SETTING]
    return side.function.text("void keygen", parameters)


def encrypt(design: Design, layout: Layout) -> str:
    side = _Side(design, layout, Kind.CT, Kind.CT_RANDOM)
    powers = (
        f"pb_gt_power(pk->target[{layout.targets[term.bases[0]]}], {side.scalars.of(term.scalar)})"
        for term in design.bases.mask
    )
    mask = reduce(lambda left, right: f"pb_gt_multiply({left}, {right})", powers)
    side.function.step(f"return {mask};", f"The mask is {written(design.description.mask)}")
    return side.function.text("pb_gt encrypt", ["pb_points *ct", _PUBLIC, side.input, _SETTING])


class _Side:
    """The body that makes the components of a key, or of a ciphertext."""

    def __init__(self, design: Design, layout: Layout, side: Kind, randoms: Kind) -> None:
        description = design.description
        self._design, self._layout = design, layout
        self.function = Function(layout.identifiers)
        self.scalars = Scalars(self.function, layout)
        self.input = (
            "const pb_policy *policy" if side == description.policy_side else "pb_indices S"
        )
        for _, name, _ in description.of_kind(randoms):
            self.scalars.draw(name.family, _COUNTS[name.index])
        for _, name, node in description.of_kind(side):
            component = design.equations.components[name.family]
            code = f"{side.field}[{layout.components[component]}] = {self._sum(component)};"
            self.function.step(code, f"{name} = {written(node or name)}")

    def _sum(self, component: Component) -> str:
        terms = self._design.bases.terms[component]
        if [term.bases for term in terms] == [(GENERATOR,)]:
            return f"pb_lift({self._layout.group(component)}, {self.scalars.of(terms[0].scalar)})"
        return combined([(self._scalar(term), self._points(term, component)) for term in terms])

    def _scalar(self, term: Term) -> str:
        return "PB_ONES" if term.scalar == ONE else self.scalars.of(term.scalar)

    def _points(self, term: Term, user: Component) -> str:
        group, first = self._layout.group(user), term.bases[0]
        if first == GENERATOR:
            return f"pb_generator_of({group})"
        if public := self._design.bases.public(first):
            whole = self._layout.base(public, user)
            if not public.per_attribute:
                return whole
            index = RHO if any(atom.index == RHO for atom in atoms(first)) else ATTRIBUTE
            return f"pb_pick({whole}, {PICKED_BY[index]})"
        hashes = [self._hash(atom, group) for atom in filter(None, map(hashed, term.bases))]
        if len(hashes) == 1:
            return hashes[0]
        code = combined([("PB_ONES", each) for each in hashes])
        return self.function.value(term.bases, "pb_points", f"{hashes[0]}_sum", code)

    def _hash(self, atom: Atom, group: str) -> str:
        number = self._layout.hashes.index(atom.family)
        if atom.index == SHARED:
            code = f"pb_share_points(policy, pb_hash_numbers({group}, {number}, policy->columns))"
        elif atom.index not in PICKED_BY:
            code = f"pb_hash_numbers({group}, {number}, 1)"
        elif sum(letter == ATTRIBUTE for _, letter in self._layout.hashes) == 1:
            code = f"pb_hash({group}, in->attributes, {PICKED_BY[atom.index]})"
        else:
            code = f"pb_hash_attributes({group}, {number}, in->attributes, {PICKED_BY[atom.index]})"
        return self.function.value(atom, "pb_points", named(atom), code)


def combined(terms: list[tuple[str, str]]) -> str:
    return f"PB_COMBINE({', '.join(f'{{{scalars}, {points}}}' for scalars, points in terms)})"
