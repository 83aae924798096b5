"""The comparisons, each as JSON or as a table."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Depends, Query, Response

from pairbench.api import answers, parameters
from pairbench.api.dependencies import Reader
from pairbench.api.questions import Inquiry
from pairbench.catalog import Catalog
from pairbench.exports import RENDERERS
from pairbench.exports import comparisons as tables
from pairbench.exports.table import Table
from pairbench.fairness.head_to_head import HeadToHead
from pairbench.fairness.layers import Layers
from pairbench.fairness.leaderboard import Leaderboard
from pairbench.fairness.provenance import TestbedNoise
from pairbench.fairness.scaling import Scaling
from pairbench.fairness.staleness import Staleness
from pairbench.fairness.trade_offs import TradeOffs
from pairbench.store.comparisons import Available, list_available

Answer = TypeVar("Answer", bound=Staleness)

MEDIA_TYPES = {
    "json": "application/json",
    "csv": "text/csv",
    "markdown": "text/markdown",
    "latex": "text/x-tex",
    "bibtex": "text/x-bibtex",
}


def text_responses(*formats: str) -> dict[int | str, dict[str, Any]]:
    content = {MEDIA_TYPES[format]: {"schema": {"type": "string"}} for format in formats}
    return {200: {"content": content}, 304: {"description": "`If-None-Match` has its ETag"}}


def _inquiry(session: Reader) -> Inquiry:
    return Inquiry.of(session)


CurrentInquiry = Annotated[Inquiry, Depends(_inquiry)]
router = APIRouter(tags=["comparisons"], responses=text_responses(*RENDERERS))


class LeaderboardAnswer(Leaderboard, frozen=True):
    """`conditions` and `question` echo what was used. `available` and `testbeds` offer more."""

    available: Available
    testbeds: list[TestbedNoise]


def respond(
    inquiry: Inquiry,
    query: parameters.ComparisonParameters,
    answer: Answer,
    tabulate: Callable[[Catalog, Answer], Table],
) -> Response:
    if query.format == "json":
        text = answer.model_dump_json()
    else:
        text = RENDERERS[query.format](tabulate(inquiry.catalog, answer), query.unit)
    # For a client that asked for a table, and so cannot read the field.
    stale = {"Pairbench-Stale": "true"} if answer.stale else None
    return Response(text, headers=stale, media_type=MEDIA_TYPES[query.format])


@router.get("/leaderboard", response_model=LeaderboardAnswer)
def get_leaderboard(
    query: Annotated[parameters.LeaderboardParameters, Query()], inquiry: CurrentInquiry
) -> Response:
    """Each scheme in its best measured placement and curve for a goal, under equal conditions."""
    board = answers.leaderboard(inquiry, query)
    answer = LeaderboardAnswer(
        **dict(board),
        available=list_available(inquiry.session, board.conditions),
        testbeds=list(inquiry.testbeds.values()),
    )
    return respond(inquiry, query, answer, tables.leaderboard_table)


@router.get("/scaling", response_model=Scaling)
def get_scaling(
    query: Annotated[parameters.ScalingParameters, Query()], inquiry: CurrentInquiry
) -> Response:
    """Cost against workload size for each scheme on each curve, with slopes and crossovers."""
    return respond(inquiry, query, answers.scaling(inquiry, query), tables.scaling_table)


@router.get("/head-to-head", response_model=HeadToHead)
def get_head_to_head(
    query: Annotated[parameters.HeadToHeadParameters, Query()], inquiry: CurrentInquiry
) -> Response:
    """The ratio of two results. If they are incomparable, a 422 whose `field` says in what."""
    return respond(inquiry, query, answers.head_to_head(inquiry, query), tables.head_to_head_table)


@router.get("/layers", response_model=Layers)
def get_layers(
    query: Annotated[parameters.LayersParameters, Query()], inquiry: CurrentInquiry
) -> Response:
    """What arithmetic, sharing, placement and curve each save for one `scheme`."""
    return respond(inquiry, query, answers.layers(inquiry, query), tables.layers_table)


@router.get("/trade-offs", response_model=TradeOffs)
def get_trade_offs(
    query: Annotated[parameters.TradeOffParameters, Query()], inquiry: CurrentInquiry
) -> Response:
    """Every measured placement and curve on two axes, and which are on the Pareto front."""
    return respond(inquiry, query, answers.trade_offs(inquiry, query), tables.trade_offs_table)
