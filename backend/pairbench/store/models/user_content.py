"""The tables of what users bring. No row is ever removed. A change here needs a migration."""

from typing import Any

from sqlalchemy import Identity
from sqlalchemy.orm import Mapped, mapped_column

from pairbench.store.models.base import Base, Created, Flag, Key


class SchemeRow(Base):
    """One version of a submitted scheme, with its description."""

    __tablename__ = "schemes"

    id: Mapped[Key]
    number: Mapped[int] = mapped_column(Identity(), unique=True)
    entry_digest: Mapped[str]
    entry: Mapped[dict[str, Any]]
    listed: Mapped[Flag]
    created_at: Mapped[Created]


class CircuitRow(Base):
    __tablename__ = "circuits"

    id: Mapped[Key]
    content: Mapped[bytes]
    submitter: Mapped[str]
    created_at: Mapped[Created]
