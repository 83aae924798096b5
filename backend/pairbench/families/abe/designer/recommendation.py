"""The designer's answer in words: the best placement for each goal, and the catalog's caveat."""

from collections.abc import Sequence
from statistics import mode

from pydantic import BaseModel, Field

from pairbench.common import join_words
from pairbench.model import Catalog, Placement, Scheme

from .design import Design, check
from .estimates import GOALS, variants_of
from .models import BestPlacement
from .notation import typeset
from .polynomials import Role

_SIDES = {Role.KEY: "key", Role.CT: "ciphertext"}


class GoalPlacement(BaseModel, frozen=True):
    goal: str
    goal_name: str
    spelling: str
    in_words: str
    curve: str | None = Field(description="Null if no estimate was made")
    cost: float | None


class BestPlacements(BaseModel, frozen=True):
    placements: list[GoalPlacement]
    caveat: str | None = Field(description="Of the catalog's scheme that has the same equations")
    basis: str | None = Field(None, description="What they are the best for, without an estimate")


def recommend(
    text: str, catalog: Catalog, best: Sequence[BestPlacement] | None = None
) -> BestPlacements:
    """Puts `best` into words or, without it, the best placements at the costs of "ABE Squared"."""
    design = check(text)
    names = {goal.id: goal.name for goal in catalog.families[design.family].goals}

    def worded(
        goal: str, placement: Placement, curve: str | None = None, cost: float | None = None
    ) -> GoalPlacement:
        return GoalPlacement(
            goal=goal,
            goal_name=names.get(goal, f"Your own weights ({goal})"),
            spelling=design.spelling_of(placement),
            in_words=_in_words(design, placement),
            curve=curve,
            cost=cost,
        )

    if best is None:
        placements = [worded(goal, variants_of(design)[goal]) for goal in GOALS]
    else:
        placements = [worded(each.goal, each.placement, each.curve, each.cost) for each in best]
    entry = next((each for each in catalog.schemes.values() if _has_caveat(design, each)), None)
    return BestPlacements(
        placements=placements,
        caveat=entry and _caveat(design, entry, placements),
        basis=_basis(design) if best is None else None,
    )


def _basis(design: Design) -> str:
    """Completes "These are the best", as `variants_of` chooses them."""
    description = design.description
    costs = "at the costs of BLS12-381 in “ABE Squared”, which are of the reference arithmetic only"
    half = ", half of them negated" if description.reading.negation != "none" else ""
    return f"for 100 attributes{half}, {costs}" if description.policy_side else costs


def _in_words(design: Design, placement: Placement) -> str:
    """As in "Key in G1; ciphertext in G2", or "All in G1 except L and C0"."""
    sides: dict[str, tuple[str, list[str]]] = {}
    for role, side in _SIDES.items():
        components = design.equations.components_of(role)
        # Components with an index grow with the workload, so they outweigh the others.
        bulk = [each for each in components if each.index] or components
        group = mode(placement[each.label] for each in bulk)
        others = (each.label for each in components if placement[each.label] != group)
        sides[side] = group, list(dict.fromkeys(others))
    if len({group for group, _ in sides.values()}) == 1:
        sides = {"all": (group, [label for _, others in sides.values() for label in others])}
    words = "; ".join(
        f"{side} in {group.upper()}{f' except {join_words(others)}' if others else ''}"
        for side, (group, others) in sides.items()
    )
    return words[0].upper() + words[1:]


def _has_caveat(design: Design, scheme: Scheme) -> bool:
    """Compares equations, so that a copy with another name or other comments keeps the caveat."""
    if not (scheme.caveat or scheme.proved_variant) or not scheme.description or scheme.owner:
        return False
    alike = scheme.placements[0].keys() == design.placements[0].keys()
    return alike and typeset(check(scheme.description)) == typeset(design)


def _caveat(design: Design, scheme: Scheme, best: list[GoalPlacement]) -> str:
    """Spells out the variant that is proved, and says for which goals another is best."""
    sentences = list(filter(None, [scheme.caveat, scheme.proof_sentence]))
    if variant := scheme.proved_variant:
        placement = scheme.variants[variant]
        words = _in_words(design, placement)
        sentences.append(f"It has {words[0].lower()}{words[1:]}.")
        spelling = design.spelling_of(placement)
        others = (each.goal_name.lower() for each in best if each.spelling != spelling)
        if goals := list(dict.fromkeys(name.removeprefix("fastest ") for name in others)):
            sentences.append(f"The placement chosen for {join_words(goals)} is another.")
    return " ".join(sentences)
