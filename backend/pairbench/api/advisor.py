"""Which broadcast scheme fits an application."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from pairbench.advisor.advice import Advice, Application, advise
from pairbench.advisor.break_even import BreakEvens, break_even
from pairbench.advisor.limits import QUANTITIES, Quantity, read_limits
from pairbench.advisor.scenarios import SCENARIOS, STUDY, Scenario
from pairbench.advisor.tables import advice_table, break_even_table
from pairbench.api import answers
from pairbench.api.comparisons import CurrentInquiry, respond, text_responses
from pairbench.api.dependencies import NO_PARAMETERS
from pairbench.api.parameters import (
    Band,
    ComparisonParameters,
    GoalParameters,
    LeaderboardParameters,
    Names,
    ScalingParameters,
)
from pairbench.api.questions import goal_of
from pairbench.errors import InputError
from pairbench.exports import RENDERERS
from pairbench.fairness.staleness import marked
from pairbench.store.comparisons import get_workloads, list_available, measurements_under
from pairbench.sweep import AnyArithmetic
from pairbench.workloads import read_workload

FAMILY = "broadcast"

router = APIRouter(tags=["advisor"])
_TABLES = text_responses(*RENDERERS)
_Size = Annotated[str | None, Field(description="Such as `1 KB`. A bare number is bytes")]
_Time = Annotated[str | None, Field(description="Such as `50 ms`")]


class BreakEvenParameters(ComparisonParameters, GoalParameters):
    recipients: str | None = Field(None, description="A count or a percentage", examples=["10%"])
    security: Band | None = None
    curve: Names = Field([], description="By default, all of the band")
    arithmetic: AnyArithmetic | None = None


class AdviceParameters(BreakEvenParameters):
    users: str | None = Field(None, examples=["1,000,000"])
    tracing: bool = Field(False, description="Traitors must be traced")
    adaptive: bool = Field(False, description="Security must be adaptive")
    max_header: _Size = None
    max_key: _Size = None
    max_public_key: _Size = None
    max_setup: _Time = None
    max_keygen: _Time = None
    max_encrypt: _Time = None
    max_decrypt: _Time = None


class Guide(BaseModel):
    family: str = FAMILY
    quantities: list[Quantity] = Field(description="What can be limited")
    study: str = Field(description="The title of the paper that the scenarios come from")
    scenarios: list[Scenario]


class Audience(BaseModel, frozen=True):
    users: int
    recipients: int


class AdviceAnswer(Advice, frozen=True):
    share: str = Field(description="The recipients as a percentage, which `/break-even` takes")
    measured: list[Audience] = Field(description="Those that have figures on this testbed")


@router.get("/advisor/guide", dependencies=[NO_PARAMETERS])
def get_advisor_guide() -> Guide:
    """What the advisor can be asked, and four published scenarios."""
    return Guide(quantities=QUANTITIES, study=STUDY, scenarios=SCENARIOS)


@router.get("/advisor", response_model=AdviceAnswer, responses=_TABLES)
def get_advice(query: Annotated[AdviceParameters, Query()], inquiry: CurrentInquiry) -> Response:
    """The broadcast schemes that meet some limits, ranked, and what keeps out each other one."""
    catalog, session = inquiry.catalog, inquiry.session
    family = catalog.families[FAMILY]
    limits = read_limits(query.model_dump())
    if query.recipients and not query.users:
        raise InputError("give the number of users too.", "users")
    typed = query.model_dump(include={"users", "recipients"}, exclude_none=True)
    search = LeaderboardParameters.model_validate(
        query.model_dump(include=set(BreakEvenParameters.model_fields))
        | (read_workload(family, typed, {}).fields if typed else {})
        | {"family": FAMILY}
    )
    found = inquiry.search(search, goal_of(query, family))
    conditions = found.conditions
    application = Application(limits=limits, tracing=query.tracing, adaptive=query.adaptive)
    measurements = measurements_under(session, found.comparisons)
    advice = advise(found.catalog, conditions, found.question, application, measurements)
    advice = marked(advice, found.renewal)
    own, offered = Audience.model_validate(conditions.workload), list_available(session, conditions)
    stored = get_workloads(session, (each.id for each in offered.workloads))
    measured = [stored[each.id] for each in offered.workloads]
    share = f"{100 * own.recipients / own.users:.4f}".rstrip("0").rstrip(".") + "%"
    answer = AdviceAnswer(
        **dict(advice),
        share=query.recipients if query.recipients and "%" in query.recipients else share,
        # A workload with further fields cannot be asked for here.
        measured=[Audience.model_validate(f) for f in measured if f.keys() == dict(own).keys()],
    )
    return respond(inquiry, query, answer, advice_table)


@router.get("/break-even", response_model=BreakEvens, responses=_TABLES)
def get_break_even(
    query: Annotated[BreakEvenParameters, Query()], inquiry: CurrentInquiry
) -> Response:
    """From how many users each scheme beats ElGamal in its curve's G1, for a goal and each size."""
    catalog = inquiry.catalog
    family = catalog.families[FAMILY]
    asked = query.model_dump() | {"family": FAMILY}
    found = answers.scaling(inquiry, ScalingParameters.model_validate(asked))
    # Every goal is answered under the conditions of the first, on the curves that have a G1.
    pinned = found.conditions.model_dump(include={"testbed", "revision", "arithmetic", "security"})
    curves = [curve for curve in found.question.curves if catalog.curves[curve].pairing]
    if not curves:
        raise InputError("only the baseline runs on a curve without a pairing.", "curve")
    asked |= pinned | {"curve": curves, "weights": None}
    goals = dict.fromkeys(goal.id for goal in [found.question.goal, *family.size_goals])
    scalings = [
        answers.scaling(inquiry, ScalingParameters.model_validate(asked | {"goal": goal}))
        for goal in goals
    ]
    return respond(inquiry, query, break_even(catalog, scalings), break_even_table)
