"""The work that is left, and how fast work has gone."""

import math
from collections.abc import Iterable
from typing import Any

from sqlalchemy import Float, Select, case, cast, func, select
from sqlalchemy.orm import Session

from pairbench.common import group_by, spend
from pairbench.planning.forecast import Remainder, learn_pace
from pairbench.store.models.jobs import JobRow, PieceRow
from pairbench.store.pieces import CLAIM_ORDER, JOB_IS_LIVE
from pairbench.store.rounds import among

_RECENT_PIECES = 20
# A job's next pieces are foreseen one by one. Later ones go in groups, each this much larger than
# the last, so that a long queue costs a forecast little.
_SINGLE_PIECES, _GROWTH = 16, 1.3
_STEPS_PER_GROUP = 10

_IS_TIMED = PieceRow.round_seconds.is_not(None)
_DONE_SHARE = PieceRow.rounds_done / PieceRow.round_count
_SPENT = (PieceRow.round_seconds * PieceRow.rounds_done).label("spent")
_FORESEEN = case((_IS_TIMED, PieceRow.estimated_seconds * _DONE_SHARE)).label("foreseen")


def _pace(expected: float, pieces: Iterable[Any]) -> float:
    timed = [piece for piece in pieces if piece.spent is not None]
    return learn_pace(expected, sum(p.spent for p in timed), sum(p.foreseen for p in timed))


def recent_pace(session: Session) -> float:
    """Real seconds for each estimated one, on this server's workers."""
    timed = select(_SPENT, _FORESEEN).where(_IS_TIMED).order_by(PieceRow.id.desc())
    return _pace(1, session.execute(timed.limit(_RECENT_PIECES)))


def _groups() -> Select[*tuple[Any, ...]]:
    """The pieces of the live jobs by job and status, with the estimated seconds that are left."""
    share_left = case((PieceRow.status == "running", 1 - _DONE_SHARE), else_=1)
    place = func.row_number().over(
        partition_by=[PieceRow.job_id, PieceRow.status], order_by=PieceRow.id
    )
    left = (PieceRow.estimated_seconds * share_left).label("seconds")
    columns = PieceRow.job_id, PieceRow.status, place.label("place"), left, _SPENT, _FORESEEN
    piece = select(*columns).where(JOB_IS_LIVE).subquery().c
    later = func.ceil(func.ln(cast(piece.place, Float) / _SINGLE_PIECES) / math.log(_GROWTH))
    group = case(
        (piece.status == "done", 0),
        ((piece.status == "running") | (piece.place <= _SINGLE_PIECES), piece.place),
        else_=_SINGLE_PIECES + later,
    )
    sums = (func.sum(piece[name]).label(name) for name in ("seconds", "spent", "foreseen"))
    query = select(piece.job_id, piece.status, *sums).group_by(piece.job_id, piece.status, group)
    return query.order_by(func.min(piece.place))


def remainders(session: Session) -> list[Remainder]:
    """The work left of each live job, at its own pace, in the order of their next claims."""
    groups = session.execute(_groups()).all()
    spend(_STEPS_PER_GROUP * len(groups), "forecasting the queue")
    by_job = group_by(groups, lambda group: group.job_id)
    jobs = select(JobRow.id, JobRow.submitter, JobRow.status != "queued", JobRow.testbed_id)
    jobs = jobs.where(among(JobRow.id, by_job)).order_by(*CLAIM_ORDER[:-1], JobRow.number)
    expected, found = recent_pace(session), [Remainder(*job) for job in session.execute(jobs)]
    for left in found:
        pace = _pace(expected, own := by_job[left.job])
        left.running = [pace * group.seconds for group in own if group.status == "running"]
        left.queued = [pace * group.seconds for group in own if group.status == "queued"]
    return found
