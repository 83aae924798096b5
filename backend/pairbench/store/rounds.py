"""Raw rounds: storing them, and reading those that stand."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pydantic_core import to_json
from sqlalchemy import ARRAY, ColumnElement, Text, any_, cast, exists, func, or_, select
from sqlalchemy.orm import InstrumentedAttribute, Session

from pairbench.fairness.correction import RawRound, Series, correct, counted, series_of
from pairbench.metering import spend
from pairbench.results import Measurement, Samples, fingerprint
from pairbench.store.models.results import MeasurementRow, RoundRow
from pairbench.store.models.withdrawals import WithdrawalRow
from pairbench.withdrawals import WithdrawnKind

# What a job or an upload found besides times.
FINDINGS = {"counts", "output", "budget", "peak_memory_bytes"}
_ROUND_BYTES, _NUMBER_BYTES = 150, 8
_SERIES = Series._fields


@dataclass(frozen=True)
class Origin:
    """Where rounds come from: exactly one of a job and an upload."""

    release: str | None
    job_id: str | None = None
    upload_id: str | None = None


class Arrival(NamedTuple):
    """A measurement, and the rounds that an origin adds to it."""

    measurement: Measurement
    rounds: Sequence[RawRound]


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


def add_rounds(session: Session, origin: Origin, arrivals: Mapping[str, Arrival]) -> None:
    """`arrivals` are keyed by their measurements' ids."""
    columns = ["measurement_id", "job_id", "upload_id", "release", "findings", *_SERIES]
    rows = (
        (
            *(key, origin.job_id, origin.upload_id, origin.release),
            None if index else measurement.model_dump_json(include=FINDINGS),
            *map(_array, series_of(each)),
        )
        for key, (measurement, rounds) in arrivals.items()
        for index, each in enumerate(rounds)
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


def round_bytes(session: Session, measurement_ids: Collection[str]) -> dict[str, int]:
    """About the size of each one's rounds as JSON, found without loading them."""
    numbers = sum(func.coalesce(func.cardinality(getattr(RoundRow, name)), 0) for name in _SERIES)
    query = select(RoundRow.measurement_id, func.sum(_ROUND_BYTES + _NUMBER_BYTES * numbers))
    query = query.where(among(RoundRow.measurement_id, measurement_ids))
    found: dict[str, Any] = dict(session.execute(query.group_by(RoundRow.measurement_id)).all())
    return {key: int(found.get(key, 0)) for key in measurement_ids}


def pay_for_rounds(session: Session, measurement_ids: Collection[str]) -> None:
    """For a question that is about to read them and correct them."""
    spend(sum(round_bytes(session, measurement_ids).values()) // 4, "reading raw samples")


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
    pay_for_rounds(session, measurement_ids)
    return {
        key: [each.value for each in counted([correct(r, nominal_yardstick_ns) for r in own])]
        for key, own in rounds_of(session, measurement_ids).items()
    }
