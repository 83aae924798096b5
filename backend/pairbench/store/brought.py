"""Submitted schemes and uploaded circuits, which complete the catalog."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from sqlalchemy import exists, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pairbench.catalog import Catalog, Scheme
from pairbench.catalog.schemes import described_digest
from pairbench.digests import digest, digest_bytes
from pairbench.store.models.brought import CircuitRow, SchemeRow
from pairbench.store.rounds import is_withdrawn

_ENTRIES = select(SchemeRow.entry_digest, SchemeRow.listed, is_withdrawn("scheme", SchemeRow.id))
_STATE = {"listed", "withdrawn"}
# Every request completes the catalog, so each entry is read once. By its digest.
_read: dict[str, Scheme] = {}


@dataclass(frozen=True)
class _Circuits(Mapping[str, bytes]):
    session: Session

    def __getitem__(self, key: str) -> bytes:
        row = self.session.get(CircuitRow, key) if key.isalnum() else None
        if row is None:
            raise KeyError(key)
        return row.content

    def __contains__(self, key: object) -> bool:
        known = select(exists().where(CircuitRow.id == key))
        return str(key).isalnum() and bool(self.session.scalar(known))

    def __iter__(self) -> Iterator[str]:
        return iter(self.session.scalars(select(CircuitRow.id)))

    def __len__(self) -> int:
        return sum(1 for _ in self)


def with_schemes(catalog: Catalog, session: Session) -> Catalog:
    entries = session.execute(_ENTRIES.order_by(SchemeRow.number)).all()
    if unread := {key for key, _, _ in entries} - _read.keys():
        for row in session.scalars(select(SchemeRow).where(SchemeRow.entry_digest.in_(unread))):
            # The digest is that of the program which today's generator makes of it.
            current = described_digest(row.entry["description"], row.entry["placements"])
            _read[row.entry_digest] = Scheme.model_validate(row.entry | {"digest": current})
    return catalog.including(
        _read[key].model_copy(update={"listed": listed, "withdrawn": withdrawn})
        if listed or withdrawn
        else _read[key]
        for key, listed, withdrawn in entries
    )


def set_listed(session: Session, scheme_id: str, listed: bool) -> None:
    session.execute(update(SchemeRow).filter_by(id=scheme_id).values(listed=listed))


def complete(catalog: Catalog, session: Session) -> Catalog:
    """Its circuits can be read for as long as the session is open."""
    return replace(with_schemes(catalog, session), circuits=_Circuits(session))


def add_schemes(session: Session, schemes: Iterable[Scheme]) -> None:
    entries = (scheme.model_dump(mode="json", exclude=_STATE) for scheme in schemes)
    session.add_all(SchemeRow(id=e["id"], entry_digest=digest(e), entry=e) for e in entries)


def add_circuit(session: Session, content: bytes, submitter: str) -> str:
    """`content` is canonical, so the same circuit always gets the same id."""
    key = digest_bytes(content)
    row = {"id": key, "content": content, "submitter": submitter}
    session.execute(insert(CircuitRow).on_conflict_do_nothing(), row)
    return key
