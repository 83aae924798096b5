"""The parameters of comparisons. The same models read a query and the body of a snapshot."""

from typing import TYPE_CHECKING, Annotated, get_args

from pydantic import BeforeValidator, FailFast, Field, StringConstraints, create_model

from pairbench.api.dependencies import Parameters
from pairbench.catalog import SECURITY_BANDS, Universe
from pairbench.catalog.families import WORKLOAD_FIELDS
from pairbench.catalog.families.model import WorkloadField
from pairbench.exports import Format
from pairbench.exports.table import Unit
from pairbench.fairness.head_to_head import Varied
from pairbench.inputs import LIST_OR_ONE, NOT_BOOLEAN, one_of
from pairbench.sweep import MAX_WORKLOADS, AnyArithmetic, AnySharing

MAX_NAMES = 200


def _as_text(value: object) -> object:
    """In a JSON body, a band may come as a number and weights as an object."""
    if isinstance(value, dict):
        return ",".join(f"{name}={weight}" for name, weight in value.items())
    return str(value) if isinstance(value, int) else value


def _micro(value: object) -> object:
    return value.replace("\u00b5", "u").replace("\u03bc", "u") if isinstance(value, str) else value


def _lines(value: object) -> object:
    return [value] if isinstance(value, str) else value


_AS_TEXT = BeforeValidator(_as_text)
Id = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, pattern=r"^[^\x00]*$")]
Names = Annotated[list[str], Field(max_length=MAX_NAMES, fail_fast=True), LIST_OR_ONE]
Count = Annotated[int, Field(ge=1, le=10**12), NOT_BOOLEAN]
Text = Annotated[str, _AS_TEXT, NOT_BOOLEAN]
Band = Annotated[str, one_of(SECURITY_BANDS, "security band"), _AS_TEXT]
AnyUnit = Annotated[Unit, one_of(get_args(Unit), "unit"), BeforeValidator(_micro)]

_A_GOAL = "A goal's id, an operation, a size, or weights such as `keygen=1,decrypt=1000`"


class PlaceParameters(Parameters):
    testbed: Id | None = None
    revision: Id | None = None
    current: bool = Field(
        False, description="Current figures only, even if earlier ones are fuller"
    )


class ComparisonParameters(PlaceParameters):
    uses: Count | None = Field(None, description="Spread precomputation over this many uses")
    format: Annotated[Format, one_of(get_args(Format), "format")] = "json"
    unit: AnyUnit = Field("ms", description="Of times in a table. JSON has nanoseconds")


class GoalParameters(Parameters):
    goal: Text | None = Field(None, description=_A_GOAL, examples=["OD", "smallest-key"])
    weights: Text | None = Field(
        None, description="In place of `goal`", examples=["keygen=1,encrypt=10,decrypt=1000"]
    )


class SchemeParameters(Parameters):
    family: str | None = Field(None, examples=["cp-abe"])
    scheme: Names = Field([], description="Repeated, or separated by commas", examples=[["rw13"]])
    security: Band | None = Field(None, examples=["125-128"])
    curve: Names = Field([], description="By default, all of the band", examples=[["bls12-381"]])


class MethodParameters(Parameters):
    arithmetic: AnyArithmetic | None = None
    sharing: AnySharing | None = None


class PropertyParameters(Parameters):
    universe: Annotated[Universe, one_of(get_args(Universe), "universe")] | None = None
    multi_use: bool | None = None
    random_oracle: bool | None = None
    security_model: str | None = Field(None, examples=["selective"])
    identity_based: bool | None = None
    tracing: bool | None = None
    submitted: bool | None = Field(
        None, description="True ranks all users' schemes alone, and false leaves them out"
    )


def _parameter(field: WorkloadField) -> tuple[object, object]:
    """As text, since the family reads it: `1e6` and `10%` may be counts."""
    if field.type == "list":
        described = f"{field.description}. Separated by commas, or repeated"
        return Annotated[list[str], FailFast(), BeforeValidator(_lines)], Field(
            [], description=described
        )
    return Text | None, Field(None, description=field.description)


if TYPE_CHECKING:

    class SeriesParameters(Parameters):
        """The workload fields of every family."""

else:
    _FIELDS = {name: _parameter(field) for name, field in WORKLOAD_FIELDS.items()}
    SeriesParameters = create_model("SeriesParameters", __base__=Parameters, **_FIELDS)


class WorkloadParameters(SeriesParameters):
    workload: Id | None = Field(None, description="A workload's id, in place of its fields")


class SearchParameters(ComparisonParameters, SchemeParameters):
    """Those of a comparison whose conditions are sought among what is measured."""

    owner: Names = Field([], description="Their submitted schemes take part too")


class LeaderboardParameters(
    SearchParameters, PropertyParameters, MethodParameters, WorkloadParameters, GoalParameters
):
    pass


class ScalingParameters(
    SearchParameters, PropertyParameters, MethodParameters, SeriesParameters, GoalParameters
):
    sizes: Annotated[list[Count], Field(max_length=MAX_WORKLOADS, fail_fast=True), LIST_OR_ONE] = (
        Field(
            [],
            description="By default, the measured ones. Any other is estimated, and labelled so",
            examples=[[1, 10, 100]],
        )
    )


class TradeOffParameters(
    SearchParameters, PropertyParameters, MethodParameters, WorkloadParameters
):
    x: Text | None = Field(None, description=_A_GOAL, examples=["keygen"])
    y: Text | None = Field(None, description=_A_GOAL, examples=["decrypt", "ciphertext"])


class LayersParameters(SearchParameters, WorkloadParameters, GoalParameters):
    pass


class HeadToHeadParameters(ComparisonParameters, GoalParameters):
    a: Id = Field(description="The id of a measurement, or of a cell")
    b: Id = Field(description="Likewise")
    vary: Annotated[Varied, one_of(get_args(Varied), "field to vary")] | None = Field(
        None, description="The one field that differs on purpose"
    )
