"""Raw rounds: storing them, and reading those that stand."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pydantic_core import to_json
from sqlalchemy import ARRAY, ColumnElement, Text, any_, cast, exists, or_, select
from sqlalchemy.orm import InstrumentedAttribute, Session

from pairbench.fairness.correction import correct, counted
from pairbench.results import Measurement, Samples, fingerprint
from pairbench.store.models.results import MeasurementRow, RoundRow
from pairbench.store.models.withdrawals import WithdrawalRow
from pairbench.withdrawals import WithdrawnKind

# What a job or an upload found besides times.
FINDINGS = {"counts", "output", "budget", "peak_memory_bytes"}
_SERIES = list(Samples.model_fields)


@dataclass(frozen=True)
class Origin:
    """Where rounds come from: exactly one of a job and an upload."""

    release: str | None
    job_id: str | None = None
    upload_id: str | None = None


class StoredRound(NamedTuple):
    samples: Samples
    job_id: str | None
    upload_id: str | None
    release: str | None
    # With an origin's first round of a measurement.
    findings: dict[str, Any] | None
    withdrawn: bool


def among(column: InstrumentedAttribute[str], values: Iterable[str]) -> ColumnElement[bool]:
    """As `in_`, but one parameter however many values there are."""
    return column == any_(cast(list(values), ARRAY(Text)))


def is_withdrawn(kind: WithdrawnKind, target: InstrumentedAttribute[Any]) -> ColumnElement[bool]:
    holds = WithdrawalRow.restored_at.is_(None)
    return exists().where(WithdrawalRow.kind == kind, WithdrawalRow.target == target, holds)


def copy_rows(session: Session, target: str, rows: Iterable[Sequence[object]]) -> None:
    """`target` is a table with its columns."""
    cursor = session.connection().connection.cursor()
    with cursor.copy(f"COPY {target} FROM STDIN") as copy:
        for row in rows:
            copy.write_row(row)


def _array(numbers: list[int] | None) -> str | None:
    # psycopg adapts a list one item at a time, which is ten times slower.
    return None if numbers is None else f"{{{to_json(numbers)[1:-1].decode()}}}"


def add_rounds(session: Session, origin: Origin, measurements: Mapping[str, Measurement]) -> None:
    """`measurements` are keyed by id."""
    columns = ["measurement_id", "job_id", "upload_id", "release", "findings", *_SERIES]
    rows = (
        (
            *(key, origin.job_id, origin.upload_id, origin.release),
            None if index else measurement.model_dump_json(include=FINDINGS),
            *(_array(getattr(each, name)) for name in _SERIES),
        )
        for key, measurement in measurements.items()
        for index, each in enumerate(measurement.rounds or [])
    )
    copy_rows(session, f"rounds ({', '.join(columns)})", rows)


def stored_rounds(
    session: Session, measurement_ids: Collection[str]
) -> dict[str, list[StoredRound]]:
    """Oldest first. A round that several uploads brought stands once."""
    withdrawn = or_(
        is_withdrawn("job", RoundRow.job_id),
        is_withdrawn("upload", RoundRow.upload_id),
        is_withdrawn("scheme", MeasurementRow.scheme),
    )
    query = (
        select(RoundRow.__table__, withdrawn.label("withdrawn"))
        .join_from(RoundRow, MeasurementRow)
        .where(among(RoundRow.measurement_id, measurement_ids))
        .order_by(RoundRow.id)
    )
    found: dict[str, list[StoredRound]] = {key: [] for key in measurement_ids}
    seen = set()
    for row in session.execute(query):
        samples = Samples.model_construct(**{name: getattr(row, name) for name in _SERIES})
        if row.upload_id and not row.withdrawn:
            if (mark := (row.measurement_id, fingerprint(samples))) in seen:
                continue
            seen.add(mark)
        about = (getattr(row, name) for name in StoredRound._fields[1:])
        found[row.measurement_id].append(StoredRound(samples, *about))
    return found


def rounds_of(session: Session, measurement_ids: Collection[str]) -> dict[str, list[Samples]]:
    """Those that are not withdrawn."""
    return {
        key: [each.samples for each in own if not each.withdrawn]
        for key, own in stored_rounds(session, measurement_ids).items()
    }


def round_values(
    session: Session, nominal_yardstick_ns: int, measurement_ids: Collection[str]
) -> dict[str, list[float]]:
    """Of the rounds that each figure rests on."""
    return {
        key: [each.value for each in counted([correct(r, nominal_yardstick_ns) for r in own])]
        for key, own in rounds_of(session, measurement_ids).items()
    }
