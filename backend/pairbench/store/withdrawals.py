"""Withdrawing a job's rounds, an upload or a submitted scheme, and undoing that."""

from collections.abc import Iterable

from sqlalchemy import func, select, tuple_, update
from sqlalchemy.orm import Session

from pairbench.model.withdrawals import Withdrawal, WithdrawnKind
from pairbench.store import acquire_write_lock
from pairbench.store.figures import refresh_figures
from pairbench.store.models.jobs import JobRow
from pairbench.store.models.results import ComparisonRow, MeasurementRow, RoundRow, UploadRow
from pairbench.store.models.user_content import SchemeRow
from pairbench.store.models.withdrawals import WithdrawalRow
from pairbench.store.nominal import follow_uploads
from pairbench.store.testbeds import get_testbed

_HOLDS = WithdrawalRow.restored_at.is_(None)


def _withdrawal(row: WithdrawalRow) -> Withdrawal:
    return Withdrawal.model_validate(row, from_attributes=True)


def owner_of(session: Session, kind: WithdrawnKind, target: str) -> str | None:
    """Finds who submitted it. None if there is no such thing."""
    query = {
        "job": select(JobRow.submitter).filter_by(id=target),
        "upload": select(UploadRow.submitter).filter_by(id=target),
        "scheme": select(SchemeRow.entry["owner"].as_string()).where(SchemeRow.id == target),
    }[kind]
    return session.scalar(query)


def withdrawals_of(
    session: Session, targets: Iterable[tuple[WithdrawnKind, str]]
) -> list[Withdrawal]:
    """Lists the targets' withdrawals, oldest first, with those that were undone."""
    wanted = tuple_(WithdrawalRow.kind, WithdrawalRow.target).in_(list(targets))
    query = select(WithdrawalRow).where(wanted).order_by(WithdrawalRow.id)
    return list(map(_withdrawal, session.scalars(query)))


def in_force(
    session: Session, kind: WithdrawnKind, targets: Iterable[str]
) -> dict[str, Withdrawal]:
    """The withdrawals that have not been undone, by target."""
    found = withdrawals_of(session, ((kind, target) for target in targets))
    return {each.target: each for each in found if each.restored_at is None}


def withdraw(
    session: Session, kind: WithdrawnKind, target: str, by: str, reason: str
) -> Withdrawal:
    """Withdraws a target that is not withdrawn yet, and recomputes its figures."""
    acquire_write_lock(session)
    session.add(row := WithdrawalRow(kind=kind, target=target, withdrawn_by=by, reason=reason))
    session.flush()
    _refresh(session, kind, target)
    return _withdrawal(row)


def restore(session: Session, kind: WithdrawnKind, target: str, by: str) -> Withdrawal:
    """Undoes a withdrawal that is in force, and recomputes its figures."""
    acquire_write_lock(session)
    undoing = update(WithdrawalRow).filter_by(kind=kind, target=target).where(_HOLDS)
    undoing = undoing.values(restored_by=by, restored_at=func.now())
    row = session.execute(undoing.returning(WithdrawalRow)).scalar_one()
    _refresh(session, kind, target)
    return _withdrawal(row)


def _refresh(session: Session, kind: WithdrawnKind, target: str) -> None:
    query = select(ComparisonRow.testbed_id, func.array_agg(MeasurementRow.id))
    if kind == "scheme":
        query = query.where(MeasurementRow.scheme == target)
    else:
        origin = RoundRow.job_id if kind == "job" else RoundRow.upload_id
        own = select(RoundRow.measurement_id).where(origin == target)
        query = query.where(MeasurementRow.id.in_(own))
    query = query.join_from(MeasurementRow, ComparisonRow).group_by(ComparisonRow.testbed_id)
    for testbed_id, measurement_ids in session.execute(query).all():
        find = follow_uploads if kind == "upload" else get_testbed
        refresh_figures(session, find(session, testbed_id), measurement_ids)
