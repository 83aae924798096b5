"""What the designer answers with: faults, plans and estimates."""

from typing import Annotated, Literal

from pydantic import BaseModel
from pydantic.json_schema import SkipJsonSchema

from pairbench.model import Placement
from pairbench.model.policy.labels import Negation, Reuse
from pairbench.model.schemes import Group, Universe
from pairbench.model.workloads import OPTIONAL


class Fault(BaseModel, frozen=True):
    """Why a description is refused. Lines and columns count from 1, in the whole text."""

    message: str
    line: int
    column: int
    field: str | None = None
    # What decryption leaves beside the mask.
    leftover: str | None = None
    # The rules on groups that contradict each other, in order.
    cycle: list[str] = []


class TextRun(BaseModel, frozen=True):
    """A stretch of an equation that is set in one style."""

    text: str
    italic: bool = False
    script: Literal["sub", "sup"] | None = None


class Equation(BaseModel, frozen=True):
    """`text` is in the notation of the catalog's entries."""

    text: str
    runs: list[TextRun]


class Traits(BaseModel, frozen=True):
    """The properties that follow from the equations. Without a policy, the optional ones lack."""

    universe: Annotated[Universe | None, OPTIONAL] = None
    multi_use: Annotated[bool | None, OPTIONAL] = None
    random_oracle: bool
    negation: Negation
    multi_authority: bool
    reuse: Annotated[Reuse | SkipJsonSchema[None], OPTIONAL] = None
    # The bound that `degree` sets on a set or a policy. The plan's remarks say on which.
    max_attributes: int | None = None


class PairingStep(BaseModel, frozen=True):
    """The pairings of one hub with the sum of its partners."""

    hub: str
    hub_group: Group
    partners: list[str]
    # 1, or one of the plan's `symbols`.
    pairings: str
    # The group in which the coefficients are applied, if there are any.
    scaled_in: Group | None


class PlannedPlacement(BaseModel, frozen=True):
    placement: Placement
    spelling: str
    variants: list[str]
    # The bases that this placement publishes in both groups.
    copies: list[str]
    order: list[PairingStep]


class RefusedPlacement(BaseModel, frozen=True):
    """A placement whose groups permit an attack. It is not estimated, named or measured."""

    placement: Placement
    spelling: str
    attack: str


class Plan(BaseModel, frozen=True):
    name: str
    family: str
    properties: Traits
    equations: dict[str, list[Equation]]
    classes: list[str]
    placements: list[PlannedPlacement]
    refused_placements: list[RefusedPlacement]
    pairings: str
    # What each letter of `pairings` is the number of.
    symbols: dict[str, str]
    remarks: list[str]


class PricedCall(BaseModel, frozen=True):
    """`times` batches of one building block. `cost` is that of them all."""

    block: str
    batch: int
    times: int
    cost: float


class OperationEstimate(BaseModel, frozen=True):
    cost: float
    counts: dict[str, int]
    calls: list[PricedCall]


class PlacementEstimate(BaseModel, frozen=True):
    curve: str
    arithmetic: str
    unit: str
    placement: Placement
    spelling: str
    variants: list[str]
    operations: dict[str, OperationEstimate]
    # Decryption in another order: each row's pairings on their own, raised to its coefficient.
    decrypt_in_gt: float


class BestPlacement(BaseModel, frozen=True):
    goal: str
    weights: dict[str, float]
    curve: str
    placement: Placement
    spelling: str
    variants: list[str]
    cost: float
    why: str


class Estimates(BaseModel, frozen=True):
    """An identity-based scheme has no `attributes` and no `sharing`."""

    attributes: int | None
    negated: int = 0
    authorities: int = 1
    sharing: str | None
    rows: list[PlacementEstimate]
    best: list[BestPlacement]
