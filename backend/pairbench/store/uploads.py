"""Storing what was measured elsewhere."""

from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pairbench.store import take_turn
from pairbench.store.measurements import Origin, add_measurements, rounds_of
from pairbench.store.models.results import UploadRow
from pairbench.store.testbeds import register_testbed
from pairbench.uploads import Receipt, Upload, fingerprint


def add_upload(session: Session, upload: Upload, submitter: str) -> Receipt:
    """Adds the rounds that their figures do not have yet, whichever document brought the others."""
    take_turn(session)
    testbed = register_testbed(session, upload.testbed)
    stored = rounds_of(session, [measurement.id for measurement in upload.measurements])
    arrivals = []
    for measurement, earlier in zip(upload.measurements, stored.values(), strict=True):
        known = set(map(fingerprint, earlier))
        if new := [r for r in measurement.rounds or [] if not known or fingerprint(r) not in known]:
            arrivals.append(measurement.model_copy(update={"rounds": new}))
    if arrivals:
        session.execute(insert(UploadRow).values(id=upload.id, submitter=submitter))
        add_measurements(session, Origin(upload_id=upload.id), testbed, arrivals)
    return Receipt(
        id=upload.id,
        testbed=testbed.id,
        measurements=len(upload.measurements),
        rounds=sum(len(measurement.rounds or []) for measurement in upload.measurements),
        new_rounds=sum(len(measurement.rounds or []) for measurement in arrivals),
    )
