"""The comparisons, each as JSON or as a table."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from pairbench.api import parameters
from pairbench.api.dependencies import Reader, Resolver
from pairbench.api.exports import respond, text_responses
from pairbench.comparisons import answers
from pairbench.comparisons.head_to_head import HeadToHead
from pairbench.comparisons.layers import Layers
from pairbench.comparisons.leaderboard import Leaderboard
from pairbench.comparisons.provenance import TestbedNoise
from pairbench.comparisons.scaling import Scaling
from pairbench.comparisons.trade_offs import TradeOffs
from pairbench.reports import RENDERERS
from pairbench.reports import comparisons as tables
from pairbench.store.available import Available, list_available

router = APIRouter(tags=["comparisons"], responses=text_responses(*RENDERERS))


class LeaderboardAnswer(Leaderboard, frozen=True):
    """`conditions` and `question` echo what was used. `available` and `testbeds` offer more."""

    available: Available
    testbeds: list[TestbedNoise]


@router.get("/leaderboard", response_model=LeaderboardAnswer)
def get_leaderboard(
    query: Annotated[parameters.LeaderboardParameters, Query()], resolver: Resolver, session: Reader
) -> Response:
    """Each scheme in its best measured placement and curve for a goal, under equal conditions."""
    board = answers.leaderboard(resolver, query)
    answer = LeaderboardAnswer(
        **dict(board),
        available=list_available(session, board.conditions),
        testbeds=list(resolver.testbeds.values()),
    )
    return respond(resolver, query, answer, tables.leaderboard_table)


@router.get("/scaling", response_model=Scaling)
def get_scaling(
    query: Annotated[parameters.ScalingParameters, Query()], resolver: Resolver
) -> Response:
    """Cost against workload size for each scheme on each curve, with slopes and crossovers."""
    return respond(resolver, query, answers.scaling(resolver, query), tables.scaling_table)


@router.get("/head-to-head", response_model=HeadToHead)
def get_head_to_head(
    query: Annotated[parameters.HeadToHeadParameters, Query()], resolver: Resolver
) -> Response:
    """The ratio of two results. If they are incomparable, a 422 whose `field` says in what."""
    return respond(
        resolver, query, answers.head_to_head(resolver, query), tables.head_to_head_table
    )


@router.get("/layers", response_model=Layers)
def get_layers(
    query: Annotated[parameters.LayersParameters, Query()], resolver: Resolver
) -> Response:
    """What arithmetic, sharing, placement and curve each save for one `scheme`."""
    return respond(resolver, query, answers.layers(resolver, query), tables.layers_table)


@router.get("/trade-offs", response_model=TradeOffs)
def get_trade_offs(
    query: Annotated[parameters.TradeOffParameters, Query()], resolver: Resolver
) -> Response:
    """Every measured placement and curve on two axes, and which are on the Pareto front."""
    return respond(resolver, query, answers.trade_offs(resolver, query), tables.trade_offs_table)
