"""Submitted schemes and uploaded circuits, which complete the catalog."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from sqlalchemy import Text, cast, exists, func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pairbench.common import digest, spend
from pairbench.common.digests import digest_bytes
from pairbench.families.abe.submitted import with_todays_caveat
from pairbench.model import Catalog, Scheme
from pairbench.model.schemes import CHECKS_VERSION, described_digest
from pairbench.model.withdrawals import Withdrawal
from pairbench.store.models.user_content import CircuitRow, SchemeRow
from pairbench.store.models.withdrawals import WithdrawalRow
from pairbench.store.rounds import among

_ENTRIES = select(SchemeRow.entry_digest, SchemeRow.listed, SchemeRow.id)
_STATE = {"listed", "withdrawal"}
# Every request completes the catalog, so each entry is read once. By its digest.
_read: dict[str, Scheme] = {}
# And all of them together are read again only when this changes.
_STATE_OF_ALL = select(
    func.md5(func.string_agg(SchemeRow.entry_digest + cast(SchemeRow.listed, Text), "")),
    select(func.md5(func.string_agg(WithdrawalRow.target, " ")))
    .where(WithdrawalRow.kind == "scheme", WithdrawalRow.restored_at.is_(None))
    .scalar_subquery(),
)
_latest: dict[tuple[str | None, ...], dict[str, Scheme]] = {}
# To fetch a circuit and to evaluate it, at eight bytes a gate.
_CIRCUIT_BYTES_PER_STEP = 16


@dataclass(frozen=True)
class _Circuits(Mapping[str, bytes]):
    session: Session

    def __getitem__(self, key: str) -> bytes:
        size = select(func.octet_length(CircuitRow.content)).filter_by(id=key)
        if not key.isalnum() or (length := self.session.scalar(size)) is None:
            raise KeyError(key)
        spend(length // _CIRCUIT_BYTES_PER_STEP, "evaluating a circuit")
        # As text it would come in hexadecimal, and take twice the memory.
        cursor = self.session.connection().connection.cursor(binary=True)
        cursor.execute("SELECT content FROM circuits WHERE id = %s", [key])
        return bytes(cursor.fetchall()[0][0])

    def __contains__(self, key: object) -> bool:
        known = select(exists().where(CircuitRow.id == key))
        return str(key).isalnum() and bool(self.session.scalar(known))

    def __iter__(self) -> Iterator[str]:
        return iter(self.session.scalars(select(CircuitRow.id)))

    def __len__(self) -> int:
        return sum(1 for _ in self)


def with_schemes(catalog: Catalog, session: Session) -> Catalog:
    state = tuple(session.execute(_STATE_OF_ALL).one())
    if (schemes := _latest.get(state)) is None:
        schemes = {scheme.id: scheme for scheme in _submitted(session)}
        # Another transaction may have changed them between the two statements.
        if state == tuple(session.execute(_STATE_OF_ALL).one()):
            _latest.clear()
            _latest[state] = schemes
    return replace(catalog, schemes=catalog.schemes | schemes)


def _scheme_of(row: SchemeRow) -> Scheme:
    entry = dict(row.entry)
    checks_version = entry.pop("checks_version", 1)
    # The digest is that of the program which today's generator makes of it.
    entry["digest"] = described_digest(entry["description"], entry["placements"])
    scheme = Scheme.model_validate(entry)
    return scheme if checks_version == CHECKS_VERSION else with_todays_caveat(scheme)


def _submitted(session: Session) -> Iterator[Scheme]:
    entries = session.execute(_ENTRIES.order_by(SchemeRow.number)).all()
    if unread := {key for key, _, _ in entries} - _read.keys():
        for row in session.scalars(select(SchemeRow).where(among(SchemeRow.entry_digest, unread))):
            _read[row.entry_digest] = _scheme_of(row)
    gone = select(WithdrawalRow).filter_by(kind="scheme", restored_at=None)
    withdrawals = {
        row.target: Withdrawal.model_validate(row, from_attributes=True)
        for row in session.scalars(gone)
    }
    return (
        _read[key].model_copy(update={"listed": listed, "withdrawal": withdrawals.get(name)})
        if listed or name in withdrawals
        else _read[key]
        for key, listed, name in entries
    )


def set_listed(session: Session, scheme_id: str, listed: bool) -> None:
    session.execute(update(SchemeRow).filter_by(id=scheme_id).values(listed=listed))


def complete(catalog: Catalog, session: Session) -> Catalog:
    """Adds the submitted schemes, and the circuits, which can be read while the session is open."""
    return replace(with_schemes(catalog, session), files=_Circuits(session))


def add_schemes(session: Session, schemes: Iterable[Scheme]) -> None:
    checked = {"checks_version": CHECKS_VERSION}
    entries = (scheme.model_dump(mode="json", exclude=_STATE) | checked for scheme in schemes)
    session.add_all(SchemeRow(id=e["id"], entry_digest=digest(e), entry=e) for e in entries)


def add_circuit(session: Session, content: bytes, submitter: str) -> str:
    """Stores a circuit in canonical form, so the same circuit always gets the same id."""
    key = digest_bytes(content)
    row = {"id": key, "content": content, "submitter": submitter}
    session.execute(insert(CircuitRow).on_conflict_do_nothing(), row)
    return key
