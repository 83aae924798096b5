"""The work of a generated program's operations, in one placement."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from pairbench.families.abe.designer.bases import GENERATOR, Term, hashed
from pairbench.families.abe.designer.design import Design
from pairbench.families.abe.designer.equations import Component
from pairbench.families.abe.designer.order import Fold
from pairbench.families.abe.designer.policy_size import PolicySize
from pairbench.families.abe.designer.polynomials import RHO, SHARED, TAU, Atom, Kind, constant_of
from pairbench.families.abe.designer.work import Base, Item, Items, PredictedWork, stand_in
from pairbench.model import Arithmetic, Placement
from pairbench.model.schemes import Group

_ADDED = Item("many", 1)


class _Folded(NamedTuple):
    # Its batch is still open: the sums of all hubs are made together.
    work: PredictedWork
    pairings: int
    with_lines: int


class Predictor:
    def __init__(self, design: Design, shape: PolicySize) -> None:
        self._design, self._shape = design, shape
        self._lengths = {"": 1, "a": shape.held, "j": shape.rows, "l": shape.uses}
        self._sums = [self._sums_of(fold) for fold in design.folds]
        self._hashes = {
            component: [tuple(filter(None, map(hashed, term.bases))) for term in terms]
            for component, terms in design.bases.terms.items()
        }
        # There are up to 64 placements, but each part is in one of two groups.
        self._component = cache(self._work_of_component)
        self._hash = cache(self._work_of_hash)
        self._fold = cache(self._work_of_fold)

    def predict(self, placement: Placement, arithmetic: Arithmetic) -> dict[str, PredictedWork]:
        work = {name: PredictedWork(arithmetic) for name in ("keygen", "encrypt", "decrypt")}
        self._components(work["keygen"], placement, Kind.KEY)
        self._components(work["encrypt"], placement, Kind.CT)
        for _ in self._design.bases.mask:
            work["encrypt"].power()
        self._decrypt(work["decrypt"], placement)
        return work

    def _components(self, work: PredictedWork, placement: Placement, side: Kind) -> None:
        # Each hash, and each sum of hashes, is made once in an operation.
        hashes: dict[Atom, Group] = {}
        sums: dict[tuple[Atom, ...], Group] = {}
        for component in self._design.equations.on(side):
            group = placement[component.label]
            for atoms in self._hashes[component]:
                hashes |= dict.fromkeys(atoms, group)
                sums |= {atoms: group} if len(atoms) > 1 else {}
            work.add(self._component(component, group, work.arithmetic))
        for (index, group), times in Counter((a.index, g) for a, g in hashes.items()).items():
            work.add(self._hash(index, group, work.arithmetic), times)
        for atoms, group in sums.items():
            work.combine(group, (_ADDED,) * len(atoms), max(map(self._length, atoms)))

    def _work_of_component(
        self, component: Component, group: Group, arithmetic: Arithmetic
    ) -> PredictedWork:
        work, terms = PredictedWork(arithmetic), self._design.bases.terms[component]
        items = tuple(Item(self._base(term), constant_of(term.scalar)) for term in terms)
        work.combine(group, items, self._lengths[component.index])
        return work

    def _work_of_hash(self, index: str, group: Group, arithmetic: Arithmetic) -> PredictedWork:
        work, shape = PredictedWork(arithmetic), self._shape
        counts = {"a": shape.held, RHO: shape.attributes, SHARED: shape.columns}
        work.hash(group, counts.get(index, 1))
        if index == SHARED:
            for (length, points), times in shape.sharing_sums.items():
                call = PredictedWork(arithmetic)
                call.combine(group, (_ADDED,) * points, length)
                work.add(call, times)
        return work

    def _length(self, atom: Atom) -> int:
        return self._lengths[{RHO: "j", SHARED: "j", "1": ""}.get(atom.index, atom.index)]

    def _base(self, term: Term) -> Base:
        if term.bases == (GENERATOR,):
            return "fixed"
        if public := self._design.bases.public(term.bases[0]):
            return "universe" if public.per_attribute else "fixed"
        lengths = map(self._length, filter(None, map(hashed, term.bases)))
        return "one" if max(lengths) == 1 else "many"

    def _sums_of(self, fold: Fold) -> Counter[Items]:
        """The coefficients of the partners of each element of the hub."""
        partners: defaultdict[object, list[Fraction]] = defaultdict(list)
        for partner in fold.lone:
            partners[None].append(abs(partner.coefficient))
        factor = abs(fold.summed[0].coefficient) if len(fold.summed) == 1 else 1
        if fold.summed and fold.by_row:
            for row in self._shape.used:
                element = {"j": row.number, RHO: row.attribute, TAU: row.use}.get(fold.hub.index)
                partners[element].append(factor * row.eps)
        elif fold.summed:
            partners[None].append(sum((factor * row.eps for row in self._shape.used), Fraction()))
        return Counter(tuple(Item("many", stand_in(c)) for c in each) for each in partners.values())

    def _decrypt(self, work: PredictedWork, placement: Placement) -> None:
        pairings = with_lines = 0
        for at, fold in enumerate(self._design.folds):
            folded = self._fold(at, placement[self._design.label(fold.hub)], work.arithmetic)
            work.add(folded.work)
            pairings += folded.pairings
            with_lines += folded.with_lines
        work.close_batch()
        work.pair(pairings, with_lines)

    def _work_of_fold(self, at: int, hub_group: Group, arithmetic: Arithmetic) -> _Folded:
        work, fold, hub_in_g2 = PredictedWork(arithmetic), self._design.folds[at], hub_group == "g2"
        if len(fold.summed) > 1:
            items = tuple(
                Item("many" if component.index else "one", abs(coefficient))
                for component, coefficient in fold.summed
            )
            by_row = any(partner.component.index for partner in fold.summed)
            length = len(self._shape.used) if by_row else 1
            work.combine("g1" if hub_in_g2 else "g2", items, length)
        pairings = with_lines = 0
        for items, times in self._sums[at].items():
            work.gather("g1" if hub_in_g2 or len(items) == 1 else "g2", items, times)
            if any(item.scalar != 0 for item in items):
                pairings += times
                # Only an element of the key itself has lines, and no sum of them.
                as_it_is = hub_in_g2 or (len(items) == 1 and len(fold.summed) < 2)
                if as_it_is and hub_in_g2 == (fold.hub.kind == Kind.KEY):
                    with_lines += times
        return _Folded(work, pairings, with_lines)
