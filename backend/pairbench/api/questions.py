"""From the parameters of a comparison to its conditions and its question, defaults filled in."""

from typing import Annotated, Literal, get_args

from pydantic import Field, ValidationError
from sqlalchemy.orm import Session

from pairbench.api.dependencies import Parameters
from pairbench.catalog import SECURITY_BANDS, Catalog, Properties, Universe
from pairbench.errors import InputError, shorten
from pairbench.fairness.conditions import Conditions
from pairbench.fairness.leaderboard import Question, eligible_schemes
from pairbench.inputs import LIST_OR_ONE, first_problem, one_of, resolve
from pairbench.results import DEFAULT_TOLERANCE, Testbed
from pairbench.store import comparisons
from pairbench.sweep import (
    DEFAULT_ARITHMETIC,
    DEFAULT_CURVE,
    DEFAULT_SHARING,
    DEFAULT_WORKLOAD,
    AnyArithmetic,
    AnySharing,
)
from pairbench.workloads import WorkloadFields, WorkloadRequest


class ComparisonParameters(Parameters):
    family: str = "cp-abe"
    goal: str | None = None
    uses: int | None = Field(None, ge=1, le=10**12, description="Spread precomputation over these")
    security: Annotated[str | None, one_of(SECURITY_BANDS, "security band")] = None
    curve: Annotated[list[str], LIST_OR_ONE] = Field([], description="By default, all of the band")
    arithmetic: AnyArithmetic | None = None
    sharing: AnySharing | None = None
    testbed: str | None = None
    revision: str | None = None
    workload: str | None = Field(None, description="A workload's id, in place of its fields")
    attributes: int | None = None
    policy: str | None = None
    holds: list[str] = Field([], description="Separated by commas, or repeated")
    universe_size: int | None = None
    universe: Annotated[Universe | None, one_of(get_args(Universe), "universe")] = None
    multi_use: bool | None = None
    random_oracle: bool | None = None
    security_model: str | None = None
    tracing: bool | None = None
    format: Annotated[Literal["json"], one_of(["json"], "format")] = "json"


def _band_and_curves(query: ComparisonParameters, catalog: Catalog) -> tuple[str | None, list[str]]:
    curves = {c.id: c.security for c in (catalog.curve(name, "curve") for name in query.curve)}
    bands = sorted({*curves.values(), query.security or ""} - {""})
    if len(bands) > 1:
        raise InputError(
            f"security bands {' and '.join(bands)} are never ranked together. Ask for one.", "curve"
        )
    if bands and not catalog.curves_in(bands[0]):
        raise InputError(f"the catalog has no curve in band {bands[0]}.", "security")
    return next(iter(bands), None), [curve for curve in catalog.curves if curve in curves]


def _workload(query: ComparisonParameters, session: Session) -> tuple[str, WorkloadFields] | None:
    fields = query.model_dump(include=set(WorkloadRequest.model_fields), exclude_defaults=True)
    if query.workload and fields:
        raise InputError("give a workload's id or its fields, not both.", "workload")
    if query.workload:
        if stored := comparisons.get_workload(session, query.workload):
            return query.workload, stored
        raise InputError(f"no workload has the id {shorten(query.workload)!r}.", "workload")
    if not fields:
        return None
    try:
        request = WorkloadRequest.model_validate(fields | {"holds": "\n".join(query.holds) or None})
    except ValidationError as error:
        raise first_problem(error.errors()) from None
    workload = request.canonical()
    return workload.id, workload.fields


def _properties(query: ComparisonParameters, catalog: Catalog) -> dict[str, bool | str]:
    properties = query.model_dump(include=set(Properties.model_fields), exclude_none=True)
    if model := query.security_model:
        known = [scheme.properties.security_model for scheme in catalog.schemes.values()]
        properties["security_model"] = resolve(model, known, "security model", "security_model")
    return properties


def read_question(
    query: ComparisonParameters, catalog: Catalog, session: Session, testbeds: list[Testbed]
) -> tuple[Conditions, Question]:
    """`testbeds` come with the most measured first."""
    family = catalog.family(query.family)
    goal = catalog.goal(family, query.goal or family.default_goal)
    security, curves = _band_and_curves(query, catalog)
    properties = _properties(query, catalog)
    tolerances = {testbed.id: testbed.tolerance for testbed in testbeds}
    if query.revision and not comparisons.revision_exists(session, query.revision):
        raise InputError(f"nothing was measured at {shorten(query.revision)!r}.", "revision")
    default = DEFAULT_WORKLOAD.canonical()
    workload = _workload(query, session)
    asked = {
        "family": family.id,
        "testbed": query.testbed and resolve(query.testbed, tolerances, "testbed", "testbed"),
        "revision": query.revision,
        "workload_id": workload[0] if workload else None,
        "arithmetic": query.arithmetic,
        "sharing": query.sharing,
        "security": security,
    }
    given = {name: value for name, value in asked.items() if value}
    preferred = {
        "source": "measured",
        "arithmetic": DEFAULT_ARITHMETIC,
        "sharing": DEFAULT_SHARING,
        "security": catalog.curves[DEFAULT_CURVE].security,
        "workload_id": default.id,
    }
    digests = [scheme.digest for scheme in eligible_schemes(catalog, family.id, properties)]
    search = comparisons.Search(given, preferred, digests, curves or list(catalog.curves))
    conditions = comparisons.find_conditions(session, search) or Conditions.model_validate(
        {"testbed": next(iter(tolerances), None), "revision": None, **preferred, **given}
        | {"workload": workload[1] if workload else default.fields}
    )
    return conditions, Question(
        goal=goal,
        curves=curves or catalog.curves_in(conditions.security),
        properties=properties,
        uses=query.uses,
        tolerance=tolerances.get(conditions.testbed or "", DEFAULT_TOLERANCE),
    )
