"""Storing what was measured elsewhere."""

from sqlalchemy import select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pairbench.errors import InputError
from pairbench.paging import Page, page
from pairbench.results import Measurement, fingerprint
from pairbench.store import take_turn
from pairbench.store.measurements import add_measurements
from pairbench.store.models.results import UploadRow
from pairbench.store.nominal import follow_uploads
from pairbench.store.rounds import Origin, StoredRound, stored_rounds
from pairbench.store.testbeds import register_testbed
from pairbench.store.withdrawals import in_force
from pairbench.uploads import Receipt, StoredUpload, Upload


def _new_rounds(measurement: Measurement, stored: list[StoredRound]) -> int:
    standing = [each for each in stored if not each.withdrawn]
    first = next((each.findings for each in standing if each.findings), None)
    if first and first["output"] != measurement.output.model_dump():
        raise InputError(
            f"{measurement.operation} of {measurement.scheme} has another size than in upload "
            f"{standing[0].upload_id}, of the same cell. If that one is wrong, withdraw it.",
            "output",
        )
    known = {fingerprint(each.samples) for each in standing}
    return sum(not known or fingerprint(each) not in known for each in measurement.rounds or [])


def add_upload(session: Session, upload: Upload) -> Receipt:
    """One with a new round is stored whole, so that it stays whole if another is withdrawn."""
    take_turn(session)
    if in_force(session, "upload", [upload.id]):
        raise InputError(
            f"this is upload {upload.id}, which is withdrawn. "
            f"`pairbench restore upload {upload.id}` brings it back."
        )
    testbed = upload.testbed
    stored = stored_rounds(session, [measurement.id for measurement in upload.measurements])
    new = sum(map(_new_rounds, upload.measurements, stored.values()))
    if new:
        register_testbed(session, testbed)
        session.execute(
            insert(UploadRow).values(
                id=upload.id,
                submitter=testbed.submitter,
                testbed_id=testbed.id,
                nominal_yardstick_ns=testbed.nominal_yardstick_ns,
            )
        )
        origin = Origin(upload.release, upload_id=upload.id)
        add_measurements(session, origin, follow_uploads(session, testbed.id), upload.measurements)
    return Receipt(
        id=upload.id,
        testbed=testbed.id,
        measurements=len(upload.measurements),
        rounds=sum(len(measurement.rounds or []) for measurement in upload.measurements),
        new_rounds=new,
        schemes=[scheme.id for scheme in upload.schemes],
    )


def list_uploads(session: Session, cursor: int | None, limit: int) -> Page[StoredUpload]:
    """The newest come first."""
    query = select(UploadRow).order_by(UploadRow.number.desc()).limit(limit + 1)
    rows = session.scalars(
        query if cursor is None else query.where(UploadRow.number < cursor)
    ).all()
    withdrawn = in_force(session, "upload", (row.id for row in rows))
    uploads = [
        StoredUpload(
            id=row.id,
            submitter=row.submitter,
            testbed=row.testbed_id,
            created_at=row.created_at,
            withdrawal=withdrawn.get(row.id),
        )
        for row in rows
    ]
    return page([(row.number, upload) for row, upload in zip(rows, uploads, strict=True)], limit)
