"""Storing what was measured elsewhere."""

from collections.abc import Iterator

from sqlalchemy import select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pairbench.errors import InputError
from pairbench.paging import Page, page
from pairbench.results import fingerprint
from pairbench.store import take_turn
from pairbench.store.measurements import add_arrivals
from pairbench.store.models.results import UploadRow
from pairbench.store.nominal import follow_uploads
from pairbench.store.rounds import Arrival, Origin, StoredRound, stored_rounds
from pairbench.store.testbeds import register_testbed
from pairbench.store.withdrawals import in_force
from pairbench.uploads import PackedMeasurement, Receipt, StoredUpload, Upload

# The packed rounds that are unpacked at once, and the measurements.
_BATCH_BYTES, _BATCH = 2 << 20, 1000


def _batches(upload: Upload) -> Iterator[dict[str, PackedMeasurement]]:
    batch: dict[str, PackedMeasurement] = {}
    size = 0
    for key, packed in upload.measurements.items():
        if batch and (size + packed.size > _BATCH_BYTES or len(batch) == _BATCH):
            yield batch
            batch, size = {}, 0
        batch[key] = packed
        size += packed.size
    yield batch


def _new_rounds(packed: PackedMeasurement, stored: list[StoredRound]) -> int:
    measurement = packed.measurement
    standing = [each for each in stored if not each.withdrawn]
    first = next((each.findings for each in standing if each.findings), None)
    if first and first["output"] != measurement.output.model_dump():
        raise InputError(
            f"{measurement.operation} of {measurement.scheme} has another size than in upload "
            f"{standing[0].upload_id}, of the same cell. If that one is wrong, withdraw it.",
            "output",
        )
    return len(packed.fingerprints - {fingerprint(each.samples) for each in standing})


def add_upload(session: Session, upload: Upload) -> Receipt:
    """One with a new round is stored whole, so that it stays whole if another is withdrawn."""
    take_turn(session)
    if in_force(session, "upload", [upload.id]):
        raise InputError(
            f"this is upload {upload.id}, which is withdrawn. "
            f"`pairbench restore upload {upload.id}` brings it back."
        )
    testbed = upload.testbed
    new = sum(
        _new_rounds(batch[key], stored)
        for batch in _batches(upload)
        for key, stored in stored_rounds(session, batch).items()
    )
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
        followed = follow_uploads(session, testbed.id)
        for batch in _batches(upload):
            arrivals = {key: Arrival(p.measurement, p.rounds()) for key, p in batch.items()}
            add_arrivals(session, origin, followed, arrivals)
    return Receipt(
        id=upload.id,
        testbed=testbed.id,
        measurements=len(upload.measurements),
        rounds=sum(len(packed.fingerprints) for packed in upload.measurements.values()),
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
