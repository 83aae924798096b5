"""Writes the C of key generation and encryption."""

from functools import reduce

from ..bases import GENERATOR, PowerTerm, Site, Term, index_of_base
from ..design import Design
from ..equations import Component
from ..indices import ATTRIBUTE, AUTHORITY, IDENTIFIER, LABEL, ROW, SHARED, ZERO_SHARED, varies
from ..polynomials import ONE, Atom, Polynomial, Role
from ..syntax import unparse
from .layout import ProgramLayout
from .picks import Picks, picked, suffix_of
from .scalars import THE_IDENTITY, ScalarWriter, stem_of_atom
from .text import CFunction, combine_call

_PUBLIC, _SETTING = "const pb_public_key *pk", "const pb_setting *in"
_NAMES = {LABEL: "in->reading.labels", AUTHORITY: "in->reading.authorities"}


def keygen(design: Design, layout: ProgramLayout) -> str:
    side = _ComponentWriter(design, layout, Role.KEY, Role.KEY_RANDOM)
    for atom in design.equations.stored_scalars:
        code = f"{layout.stored(atom)} = {side.function.known(atom.symbol)};"
        side.function.statement(code, f"The key stores {atom}.")
    parameters = ["pb_points *key", "const pb_master_key *msk", _PUBLIC, *side.input, _SETTING]
    return side.function.text("void keygen", parameters)


def encrypt(design: Design, layout: ProgramLayout) -> str:
    side = _ComponentWriter(design, layout, Role.CT, Role.CT_RANDOM)
    side.write(Role.GT)
    powers = map(side.power_in_mask, design.bases.mask)
    mask = reduce(lambda left, right: f"pb_gt_multiply({left}, {right})", powers)
    side.function.statement(f"return {mask};", f"The mask is {unparse(design.description.mask)}")
    return side.function.text("pb_gt encrypt", ["pb_points *ct", _PUBLIC, *side.input, _SETTING])


class _ComponentWriter:
    """Writes the body that computes the components of a key, or of a ciphertext."""

    def __init__(self, design: Design, layout: ProgramLayout, side: Role, randoms: Role) -> None:
        description = design.description
        self._design, self._bases, self._layout = design, design.bases, layout
        self.function = CFunction(layout.identifiers)
        self._picks = Picks(self.function)
        self._scalars = ScalarWriter(self.function, layout, self._picks)
        self._hashed_over = design.bases.hashed_over(side)
        given = "const pb_policy *policy" if side == description.policy_side else "pb_indices S"
        self.input = [given] if description.policy_side else []
        for _, name, _ in description.with_role(randoms):
            self._scalars.draw(name.symbol, self._picks.member(name.index, "count"))
        self.write(side)

    def write(self, side: Role) -> None:
        for declared in self._design.description.with_role(side):
            remark = f"{declared.name} = {unparse(declared.value or declared.name)}"
            for component in self._design.equations.components_of(side):
                if component.label == declared.label:
                    value = self._in_gt(component) if side == Role.GT else self._sum(component)
                    self.function.statement(f"{self._layout.part(component)} = {value};", remark)
                    remark = ""

    def _sum(self, component: Component) -> str:
        (over, terms, _), *common = self._bases.sums[component]
        site = Site(component.label)
        added = []
        for inner, own, by_first_column in common:
            stem = f"common_of_{self._layout.components[component]}"
            code = self._call(own, inner, site)
            points = self.function.local((component, by_first_column), "pb_points", stem, code)
            if by_first_column:
                column = f"pb_times_first_column(policy, {points})"
                points = picked("pb_pick", column, self._picks.places(ROW, over))
            elif inner:
                points = picked("pb_pick", points, self._picks.places(inner, over))
            added.append(("PB_ONES", points))
        return self._call(terms, over, site, *added)

    def _call(self, terms: list[Term], over: str, site: Site, *added: tuple[str, str]) -> str:
        if [term.bases for term in terms] == [(GENERATOR,)] and not added:
            scalars = self._scalars.over(over).of(terms[0].scalar)
            return f"pb_lift({self._layout.group(site)}, {scalars})"
        own = ((self._scalar(t.scalar, over), self._points(t, over, site)) for t in terms)
        return combine_call([*own, *added])

    def _scalar(self, scalar: Polynomial, over: str) -> str:
        return "PB_ONES" if scalar == ONE else self._scalars.over(over).of(scalar)

    def _points(self, term: Term, over: str, site: Site) -> str:
        if not term.hashes:
            return self._base(term.bases[0], over, site)
        hashes = [self._hash(atom, over, site) for atom in term.hashes]
        if len(hashes) == 1:
            return hashes[0]
        code = combine_call([("PB_ONES", each) for each in hashes])
        return self.function.local(code, "pb_points", f"{hashes[0]}_sum", code)

    def _base(self, value: Polynomial, over: str, site: Site) -> str:
        if not (public := self._bases.public(value)):
            return f"pb_generator_of({self._layout.group(site)})"
        index = index_of_base(value)
        which = self._picks.numbers(index, over) if index else None
        return picked("pb_pick", self._layout.base(public, site), which)

    def _hash(self, atom: Atom, over: str, site: Site) -> str:
        home, stem = self._hashed_over[atom], stem_of_atom(atom)
        code = self._hashing(atom, home, self._layout.group(site))
        whole = self.function.local(atom, "pb_points", stem, code)
        if home in ("", over):
            return whole
        code = picked("pb_pick", whole, self._picks.places(home, over))
        return self.function.local(
            (atom, over), "pb_points", stem + (suffix_of(over) or "_a"), code
        )

    def _hashing(self, atom: Atom, over: str, group: str) -> str:
        number, index = self._layout.hashes.index(atom.symbol), atom.index
        if index == SHARED:
            return f"pb_share_points(policy, pb_hash_numbers({group}, {number}, policy->columns))"
        if index == ZERO_SHARED:
            later = f"pb_hash_numbers({group}, {number}, policy->columns - 1)"
            return f"pb_share_of_zero(policy, {later})"
        if index == IDENTIFIER:
            return f"pb_hash_attributes({group}, {number}, {THE_IDENTITY})"
        if not varies(index):
            return f"pb_hash_numbers({group}, {number}, 1)"
        names = f"{_NAMES.get(index, 'in->attributes')}, {self._picks.numbers(index, over)}"
        if [s for s in self._layout.hashes if s[1] == ATTRIBUTE] == [atom.symbol]:
            return f"pb_hash({group}, {names})"
        return f"pb_hash_attributes({group}, {number}, {names})"

    def _in_gt(self, component: Component) -> str:
        terms = []
        for scalar, base, _ in self._bases.in_gt[component]:
            target, index = self._layout.target(base), index_of_base(base)
            if index:
                target = picked("pb_gt_pick", target, self._picks.numbers(index, component.index))
            bases = target if index else f"{{1, &{target}}}"
            terms.append((self._scalar(scalar, component.index), bases))
        return combine_call(terms, "PB_GT_COMBINE")

    def power_in_mask(self, term: PowerTerm) -> str:
        scalar = self._scalars.of(term.scalar)
        if not term.hash:
            return f"pb_gt_power({self._layout.target(term.base)}, {scalar})"
        base = self._base(term.base, "", self._bases.site_paired_with(term.hash))
        point = self._hash(term.hash, "", self._bases.hash_sites[term.hash.symbol])
        return f"pb_pair_base({scalar}, {base}, {point})"
