"""Keeping each testbed's nominal speed in line with all that it has run."""

from collections import Counter

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from pairbench.model import Testbed
from pairbench.model.nominal import Tally, corrected, reported, settled
from pairbench.model.results import yardsticks_of
from pairbench.store import acquire_write_lock
from pairbench.store.figures import batches, measurements_on, refresh_testbed
from pairbench.store.models.results import ComparisonRow, MeasurementRow, TestbedRow, UploadRow
from pairbench.store.rounds import is_withdrawn, rounds_of
from pairbench.store.testbeds import get_testbed


def _set(session: Session, testbed: Testbed, nominal_ns: int) -> Testbed:
    if nominal_ns != testbed.nominal_yardstick_ns:
        refresh_testbed(session, testbed := testbed.at_nominal(nominal_ns))
    return testbed


def _add(session: Session, testbed_id: str, yardsticks: Tally) -> Tally:
    own = TestbedRow.id == testbed_id
    stored = session.execute(select(TestbedRow.yardsticks).where(own)).scalar_one()
    total = Counter({int(time): count for time, count in stored.items()}) + yardsticks
    session.execute(update(TestbedRow).where(own).values(yardsticks=total))
    return total


def follow_worker(session: Session, as_reported: Testbed, yardsticks: Tally) -> Testbed:
    """The testbed after a worker's yardsticks. They stay even if their job is withdrawn."""
    testbed = get_testbed(session, as_reported.id)
    total = _add(session, testbed.id, yardsticks + reported(as_reported.nominal_yardstick_ns))
    return _set(session, testbed, settled(testbed.nominal_yardstick_ns, total))


def follow_uploads(session: Session, testbed_id: str) -> Testbed:
    """Sets a self-reported testbed to the fastest nominal speed of its standing uploads."""
    testbed = get_testbed(session, testbed_id)
    standing = UploadRow.testbed_id == testbed_id, ~is_withdrawn("upload", UploadRow.id)
    fastest = session.scalar(select(func.min(UploadRow.nominal_yardstick_ns)).where(*standing))
    return _set(session, testbed, fastest or testbed.nominal_yardstick_ns)


def derive_outdated(session: Session) -> None:
    """Derives anew, from its rounds alone, all on each testbed that a migration has marked."""
    acquire_write_lock(session)
    for testbed_id in session.scalars(select(TestbedRow.id).where(TestbedRow.outdated)).all():
        testbed, yardsticks = get_testbed(session, testbed_id), Tally()
        for batch in batches(measurements_on(session, testbed_id)):
            yardsticks += yardsticks_of(
                r for own in rounds_of(session, batch).values() for r in own
            )
        fresh = {"outdated": False, "measurement_count": 0, "noisy_count": 0, "total_width": 0}
        session.execute(update(TestbedRow).filter_by(id=testbed_id).values(**fresh, yardsticks={}))
        stated = testbed.nominal_yardstick_ns
        if testbed.source == "measured":
            nominal_ns = settled(stated, _add(session, testbed_id, yardsticks + reported(stated)))
        else:
            nominal_ns = corrected(stated, yardsticks)
            uploads = update(UploadRow).filter_by(testbed_id=testbed_id)
            session.execute(uploads.values(nominal_yardstick_ns=nominal_ns))
        # With every measurement left out, refreshing counts each one in again.
        comparisons = select(ComparisonRow.id).filter_by(testbed_id=testbed_id)
        own = update(MeasurementRow).where(MeasurementRow.comparison_id.in_(comparisons))
        session.execute(own.values(withdrawn=True))
        refresh_testbed(session, testbed.at_nominal(nominal_ns))
