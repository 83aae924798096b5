"""Which broadcast scheme fits an application."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from pairbench.api.dependencies import NO_PARAMETERS, Reader, Resolver
from pairbench.api.exports import respond, text_responses
from pairbench.common.numbers import format_decimal
from pairbench.families.broadcast.advisor.advice import Advice
from pairbench.families.broadcast.advisor.answers import (
    AdviceQuery,
    BreakEvenQuery,
    advice,
    break_evens,
)
from pairbench.families.broadcast.advisor.break_even import BreakEvens
from pairbench.families.broadcast.advisor.limits import QUANTITIES, Quantity
from pairbench.families.broadcast.advisor.scenarios import SCENARIOS, STUDY, Scenario
from pairbench.families.broadcast.advisor.tables import advice_table, break_even_table
from pairbench.families.broadcast.family import BROADCAST
from pairbench.questions.parameters import ExportParameters
from pairbench.reports import RENDERERS
from pairbench.store.available import list_available

router = APIRouter(tags=["advisor"])
_TABLES = text_responses(*RENDERERS)


class BreakEvenParameters(ExportParameters, BreakEvenQuery):
    pass


class AdviceParameters(ExportParameters, AdviceQuery):
    pass


class Guide(BaseModel):
    family: str = BROADCAST.id
    quantities: list[Quantity] = Field(description="What can be limited")
    study: str = Field(description="The title of the paper that the scenarios come from")
    scenarios: list[Scenario]


class Audience(BaseModel, frozen=True):
    users: int
    recipients: int


class AdviceAnswer(Advice, frozen=True):
    share: str = Field(description="The recipients as a percentage, which `/break-even` takes")
    measured: list[Audience] = Field(description="Those that have figures")


@router.get("/advisor/guide", dependencies=[NO_PARAMETERS])
def get_advisor_guide() -> Guide:
    """What the advisor can be asked, and four published scenarios."""
    return Guide(quantities=QUANTITIES, study=STUDY, scenarios=SCENARIOS)


@router.get("/advisor", response_model=AdviceAnswer, responses=_TABLES)
def get_advice(
    query: Annotated[AdviceParameters, Query()], resolver: Resolver, session: Reader
) -> Response:
    """The broadcast schemes that meet some limits, ranked, and what keeps out each other one."""
    found = advice(resolver, query)
    own = Audience.model_validate(found.conditions.workload)
    testbeds = resolver.testbeds_within_reach(query, found.conditions.testbed)
    offered = [each.id for each in list_available(session, found.conditions, testbeds).workloads]
    measured = map(resolver.source.workloads(offered).__getitem__, offered)
    share = f"{format_decimal(100 * own.recipients / own.users, 4)}%"
    answer = AdviceAnswer(
        **dict(found),
        share=query.recipients if query.recipients and "%" in query.recipients else share,
        # A workload with further fields cannot be asked for here.
        measured=[Audience.model_validate(f) for f in measured if f.keys() == dict(own).keys()],
    )
    return respond(resolver, query, answer, advice_table)


@router.get("/break-even", response_model=BreakEvens, responses=_TABLES)
def get_break_even(query: Annotated[BreakEvenParameters, Query()], resolver: Resolver) -> Response:
    """From how many users each scheme beats ElGamal in its curve's G1, for a goal and each size."""
    return respond(resolver, query, break_evens(resolver, query), break_even_table)
