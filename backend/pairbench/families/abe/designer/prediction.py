"""Predicts the work of a generated program's operations, in each placement."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from pairbench.common import spend
from pairbench.model import Arithmetic, Placement
from pairbench.model.features import MOST_TABLED_IN_GT
from pairbench.model.schemes import Group

from .bases import GENERATOR, PowerTerm, Term, index_of_base
from .design import Design
from .equations import Component
from .folding import FoldedPairing, PartnerSum
from .indices import ATTRIBUTE, AUTHORITY, OF_COLUMNS, varies
from .policy_size import PolicySize
from .polynomials import ONE, Atom, Polynomial, Role, as_constant
from .work import BaseKind, PredictedWork, Summand, Summands, same_cost

_ADDED = Summand("many", 1)


class _FoldWork(NamedTuple):
    # Its batch is still open: the sums of all hubs are made together.
    work: PredictedWork
    pairings: int
    with_lines: int


@lru_cache(maxsize=1024)
def is_multiplied(scalar: Fraction | int | None, arithmetic: Arithmetic) -> bool:
    """Whether a term with this scalar costs a multiplication. None stands for a random one."""
    work = PredictedWork(arithmetic)
    work.gather("g1", (Summand("many", scalar),), 1)
    return work.counts["g1_variable_muls"] > 0


class Predictor:
    def __init__(self, design: Design, size: PolicySize) -> None:
        self._design, self._size, self._length = design, size, size.indices.length
        self._sums = [self._sums_of(fold) for fold in design.folds]
        # There are up to 64 placements, but each part is in one of two groups.
        self._component = cache(self._work_of_component)
        self._hash = cache(self._work_of_hash)
        self._fold = cache(self._work_of_fold)
        self._in_gt = cache(self._work_in_gt)
        self._hashes = cache(self._hashes_of)

    def predict(self, placement: Placement, arithmetic: Arithmetic) -> dict[str, PredictedWork]:
        work = {name: PredictedWork(arithmetic) for name in ("keygen", "encrypt", "decrypt")}
        self._components(work["keygen"], placement, Role.KEY)
        self._components(work["encrypt"], placement, Role.CT)
        for _, base, hashed in self._design.bases.mask:
            if hashed:
                group = self._design.bases.site_paired_with(hashed).group(placement)
                _pair_with_base(work["encrypt"], group, has_lines=base != GENERATOR)
        self._decrypt(work["decrypt"], placement)
        for name, in_gt in self._in_gt(arithmetic).items():
            work[name].add(in_gt)
        return work

    def _hashes_of(self, side: Role) -> tuple[dict[Atom, str], dict[tuple[Atom, ...], set[str]]]:
        """Lists a side's hashes, and its sums of hashes, with the indices that they are over."""
        sums: defaultdict[tuple[Atom, ...], set[str]] = defaultdict(set)
        for _, over, term in self._design.bases.terms_of(side):
            if len(hashes := term.hashes) > 1:
                sums[hashes].add(over if any(varies(atom.index) for atom in hashes) else "")
        return self._design.bases.hashed_over(side), sums

    def _components(self, work: PredictedWork, placement: Placement, side: Role) -> None:
        for component in self._design.equations.components_of(side):
            group = placement[component.label]
            work.add(self._component(component, group, work.arithmetic))
        sites, (hashes, sums) = self._design.bases.hash_sites, self._hashes(side)
        for atom, over in hashes.items():
            group = sites[atom.symbol].group(placement)
            work.add(self._hash(atom.index, over, group, work.arithmetic))
        for atoms, overs in sums.items():
            for over in overs:
                group = sites[atoms[0].symbol].group(placement)
                work.combine(group, (_ADDED,) * len(atoms), self._length(over))

    def _work_of_component(
        self, component: Component, group: Group, arithmetic: Arithmetic
    ) -> PredictedWork:
        work, sums = PredictedWork(arithmetic), self._design.bases.sums[component]
        for at, (over, terms, _) in enumerate(sums):
            summands = tuple(Summand(self._base(term), as_constant(term.scalar)) for term in terms)
            others = () if at else (_ADDED,) * (len(sums) - 1)
            places = [place for place, term in enumerate(terms) if term.is_share_of_zero]
            zeros = places, self._size.indices.under_ors(over) if places else 0
            work.combine(group, summands + others, self._length(over), zeros)
        return work

    def _work_of_hash(
        self, index: str, over: str, group: Group, arithmetic: Arithmetic
    ) -> PredictedWork:
        work = PredictedWork(arithmetic)
        work.hash(group, self._size.indices.hashes(index, over))
        if index in OF_COLUMNS:
            for (length, points), times in self._size.sharing_sums.items():
                call = PredictedWork(arithmetic)
                call.combine(group, (_ADDED,) * points, length)
                work.add(call, times)
        return work

    def _base(self, term: Term) -> BaseKind:
        if term.hashes:
            return "many" if any(varies(atom.index) for atom in term.hashes) else "one"
        return "fixed" if index_of_base(term.bases[0]) in ("", AUTHORITY) else "universe"

    def _work_in_gt(self, arithmetic: Arithmetic) -> dict[str, PredictedWork]:
        encrypt, decrypt, bases = *map(PredictedWork, [arithmetic] * 2), self._design.bases
        indices = filter(None, map(index_of_base, bases.targets))
        all_tabled = sum(map(self._size.indices.in_universe, indices)) <= MOST_TABLED_IN_GT

        def powers(terms: list[PowerTerm], length: int) -> None:
            for scalar, base, hashed in terms:
                if scalar != ONE and not hashed:
                    encrypt.exponentiate_in_gt(length, tabled=all_tabled or not index_of_base(base))

        powers(bases.mask, 1)
        for component, terms in bases.in_gt.items():
            powers(terms, self._length(component.index))
            encrypt.multiply_in_gt(len(terms) - 1, self._length(component.index))
        for _, coefficient, factor, over in self._design.equations.gt_terms:
            scalars = Counter[int | None]()
            for _, scalar, times in self._coefficients(over, coefficient, factor):
                scalars[scalar] += times
            decrypt.exponentiate_in_gt(scalars.total() - scalars[1] - scalars[-1], tabled=False)
            decrypt.multiply_in_gt(scalars.total(), 1)
        return {"encrypt": encrypt, "decrypt": decrypt}

    def _coefficients(
        self, over: str, constant: Fraction, factor: Polynomial, index: str = ""
    ) -> Iterator[tuple[object, int | None, int]]:
        """Yields a sum's coefficients by cost: the value of `index`, one, and its count."""
        if not over:
            yield None, same_cost(constant) if factor == ONE else None, 1
            return
        for row, times in self._size.terms_over(over):
            scalar = same_cost(constant * row.eps) if factor == ONE else None
            if index == ATTRIBUTE:
                spend(times, "counting the comparisons")
                yield from ((held, scalar, 1) for held in self._size.compared_with(row))
            else:
                yield self._size.value(index, row), scalar, times

    def _sums_of(self, fold: FoldedPairing) -> Counter[Summands]:
        """Counts the sums of partners that a fold needs: one for each element of its hub."""
        scalars: defaultdict[object, Counter[int | None]] = defaultdict(Counter)
        for each in fold.sums:
            over, factor, partners = each
            constant = abs(partners[0].coefficient) if len(partners) == 1 else Fraction(1)
            if not over or fold.by_row(each):
                for at, scalar, times in self._coefficients(over, constant, factor, fold.hub.index):
                    scalars[at][scalar] += times
            else:
                terms = self._size.terms_over(over)
                total = constant * sum(row.eps * times for row, times in terms)
                scalars[None][same_cost(total) if factor == ONE or not terms else None] += 1
        alike = Counter(tuple(own.items()) for own in scalars.values())
        sums: Counter[Summands] = Counter()
        for own, times in alike.items():
            spend(sum(n for _, n in own) // 4, "counting the comparisons")
            sums[tuple(s for scalar, n in own for s in [Summand("many", scalar)] * n)] += times
        return sums

    def _decrypt(self, work: PredictedWork, placement: Placement) -> None:
        pairings = with_lines = 0
        for at, fold in enumerate(self._design.folds):
            folded = self._fold(at, placement[self._design.label(fold.hub)], work.arithmetic)
            work.add(folded.work)
            pairings += folded.pairings
            with_lines += folded.with_lines
        work.close_batch()
        work.pair(pairings, with_lines)

    def _work_of_fold(self, at: int, hub_group: Group, arithmetic: Arithmetic) -> _FoldWork:
        work, fold, hub_in_g2 = PredictedWork(arithmetic), self._design.folds[at], hub_group == "g2"
        for each in fold.sums:
            if len(each.partners) > 1:
                self._add_partners(work, each, "g1" if hub_in_g2 else "g2")
        # Only an element of the key itself has lines, and no sum or copy of them.
        one_partner = sum(len(each.partners) for each in fold.sums) == 1
        pairings = with_lines = 0
        for summands, times in self._sums[at].items():
            work.gather("g1" if hub_in_g2 or len(summands) == 1 else "g2", summands, times)
            if any(each.scalar != 0 for each in summands):
                pairings += times
                as_it_is = hub_in_g2 or (len(summands) == 1 and one_partner)
                if as_it_is and hub_in_g2 == (fold.hub.role == Role.KEY):
                    with_lines += times
        return _FoldWork(work, pairings, with_lines)

    def _add_partners(self, work: PredictedWork, each: PartnerSum, group: Group) -> None:
        summands = tuple(
            Summand("many" if component.index else "one", abs(coefficient))
            for component, coefficient in each.partners
        )
        length = sum(times for _, times in self._size.terms_over(each.over)) if each.varies else 1
        work.combine(group, summands, length)


def _pair_with_base(work: PredictedWork, group: Group, *, has_lines: bool) -> None:
    """Follows pb_pair_base, for a base in this group."""
    work.combine("g1", (Summand("fixed" if group == "g1" else "many"),), 1)
    work.pair(1, int(has_lines and group == "g2"))
