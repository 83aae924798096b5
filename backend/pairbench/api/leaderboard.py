"""The leaderboard."""

from typing import Annotated

from fastapi import APIRouter, Query

from pairbench.api.dependencies import CurrentCatalog, Reader
from pairbench.api.questions import ComparisonParameters, read_question
from pairbench.fairness.leaderboard import Leaderboard, rank
from pairbench.results import Testbed
from pairbench.store.comparisons import Available, list_available
from pairbench.store.measurements import measurements_under
from pairbench.store.testbeds import list_testbeds

router = APIRouter(tags=["comparisons"])


class LeaderboardAnswer(Leaderboard, frozen=True):
    """`conditions` and `question` echo what was used. `available` and `testbeds` offer more."""

    available: Available
    testbeds: list[Testbed]


@router.get("/leaderboard")
def get_leaderboard(
    query: Annotated[ComparisonParameters, Query()], catalog: CurrentCatalog, session: Reader
) -> LeaderboardAnswer:
    testbeds = list_testbeds(session)
    conditions, question = read_question(query, catalog, session, testbeds)
    leaderboard = rank(catalog, conditions, question, measurements_under(session, conditions))
    return LeaderboardAnswer(
        **dict(leaderboard), available=list_available(session, conditions), testbeds=testbeds
    )
