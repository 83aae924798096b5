"""Testbeds."""

from sqlalchemy import func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pairbench.fairness.provenance import TestbedNoise
from pairbench.results import Testbed
from pairbench.store.models.jobs import WorkerRow
from pairbench.store.models.results import TestbedRow
from pairbench.store.workers import IS_ALIVE

_ANNOUNCED = WorkerRow.announcement["testbed"]["id"].as_string()
_WORKING = select(_ANNOUNCED).where(IS_ALIVE, _ANNOUNCED.is_not(None))
_LAST_CLAIM = select(func.max(TestbedRow.claimed_at)).correlate(None).scalar_subquery()
# A restart of the only worker retires nothing, and brings no retired testbed back.
_IS_LIVE = TestbedRow.id.in_(_WORKING) | (
    ~_WORKING.exists() & func.coalesce(TestbedRow.claimed_at == _LAST_CLAIM, False)
)
_LISTING = select(TestbedRow.__table__, _IS_LIVE.label("live")).order_by(
    TestbedRow.description["source"].as_string() != "measured",
    _IS_LIVE.desc(),
    TestbedRow.measurement_count.desc(),
    TestbedRow.id,
)


def register_testbed(session: Session, testbed: Testbed) -> None:
    row = {
        "id": testbed.id,
        "description": testbed.model_dump(include={*Testbed.model_fields, "id"}),
    }
    session.execute(insert(TestbedRow).values(row).on_conflict_do_nothing())


def note_claim(session: Session, testbed: Testbed) -> None:
    own = update(TestbedRow).where(TestbedRow.id == testbed.id)
    session.execute(own.values(claimed_at=func.clock_timestamp()))


def get_testbed(session: Session, testbed_id: str) -> Testbed:
    return Testbed.model_validate(session.get_one(TestbedRow, testbed_id).description)


def list_testbeds(session: Session) -> list[TestbedNoise]:
    """Measured ones first, of those the live ones, and then those with the most measurements."""
    return [
        TestbedNoise(
            **row.description,
            live=row.live,
            first_seen_at=row.created_at,
            measurement_count=(count := row.measurement_count),
            noisy_share=row.noisy_count / count if count else None,
            mean_interval_width=row.total_width / count / 10**6 if count else None,
        )
        for row in session.execute(_LISTING)
    ]
