"""The work that is left, and how fast work has gone."""

from sqlalchemy import select
from sqlalchemy.orm import Session, load_only

from pairbench.forecast import Remainder, learn_pace
from pairbench.store.models.jobs import JobRow, PieceRow
from pairbench.store.pieces import CLAIM_ORDER, JOB_IS_LIVE

_RECENT_PIECES = 20


def _pace(expected: float, pieces: list[PieceRow]) -> float:
    spent = estimated = 0.0
    for piece in pieces:
        if piece.round_seconds is not None:
            spent += piece.round_seconds * piece.rounds_done
            estimated += piece.estimated_seconds * piece.rounds_done / piece.round_count
    return learn_pace(expected, spent, estimated)


def recent_pace(session: Session) -> float:
    """Real seconds for each estimated one, on this server's workers."""
    timed = select(PieceRow).where(PieceRow.round_seconds.is_not(None))
    return _pace(1, list(session.scalars(timed.order_by(PieceRow.id.desc()).limit(_RECENT_PIECES))))


def remainders(session: Session) -> list[Remainder]:
    """Of the live jobs, each at its own pace, in the order of their next claims."""
    by_job: dict[JobRow, list[PieceRow]] = {}
    # Without its sweep, which may be megabytes and would come again with each piece.
    heading = load_only(JobRow.submitter, JobRow.status, JobRow.testbed_id)
    query = select(JobRow, PieceRow).options(heading).where(JOB_IS_LIVE).order_by(*CLAIM_ORDER)
    for job, piece in session.execute(query):
        by_job.setdefault(job, []).append(piece)
    expected = recent_pace(session)
    found = []
    for job, pieces in by_job.items():
        pace = _pace(expected, pieces)
        left = Remainder(job.id, job.submitter, job.status != "queued", job.testbed_id)
        for piece in pieces:
            seconds = pace * piece.estimated_seconds
            if piece.status == "running":
                left.running.append(seconds * (1 - piece.rounds_done / piece.round_count))
            elif piece.status == "queued":
                left.queued.append(seconds)
        found.append(left)
    return found
