"""A description that has passed every check, with all that is derived from it."""

from dataclasses import dataclass
from functools import lru_cache

from pairbench.model import Placement
from pairbench.model.schemes import placements_of

from .algebra import Algebra
from .bases import Bases, find_bases
from .correctness import prove_correct
from .description import Description, read_description
from .equations import Equations, expand_equations
from .folding import FoldedPairing, fold_pairings
from .leaks import check_for_leaks
from .limits import LIMITS
from .placements import PlacementClass, find_classes
from .polynomials import Atom, Role


@dataclass(frozen=True, eq=False)
class Design:
    description: Description
    equations: Equations
    bases: Bases
    classes: list[PlacementClass]
    placements: list[Placement]
    folds: list[FoldedPairing]
    # The sum of the fractions that it uses of the limits on characters, steps and the leak test.
    load: float

    @property
    def family(self) -> str:
        return "cp-abe" if self.description.policy_side == Role.CT else "kp-abe"

    def label(self, component: Atom) -> str:
        return self.equations.components[component.symbol].label

    def spelling_of(self, placement: Placement) -> str:
        return " ".join(f"{left[0]}:{placement[left[0]]}" for left, _ in self.classes)


@lru_cache(maxsize=128)
def check(text: str) -> Design:
    """Reads a description and runs every check. Raises DescriptionError at the first fault."""
    description = read_description(text)
    algebra = Algebra()
    equations = expand_equations(description, algebra)
    prove_correct(equations, algebra)
    bases = find_bases(equations)
    classes = find_classes(equations, bases)
    placements = placements_of([str(each) for each in classes])
    load = (
        len(text) / LIMITS.characters
        + algebra.steps / LIMITS.steps
        + check_for_leaks(equations, bases, placements) / LIMITS.leak_test_steps
    )
    folds = fold_pairings(equations.pairings)
    return Design(description, equations, bases, classes, placements, folds, load)
