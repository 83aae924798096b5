"""The tables of snapshots. Rows are only ever added. A change here needs a migration."""

from sqlalchemy import ForeignKey, Identity
from sqlalchemy.orm import Mapped, mapped_column

from pairbench.store.models.base import Base, Created, Key


class SnapshotRow(Base):
    __tablename__ = "snapshots"

    id: Mapped[Key]
    number: Mapped[int] = mapped_column(Identity(), unique=True)
    kind: Mapped[str]
    title: Mapped[str]
    submitter: Mapped[str]
    created_at: Mapped[Created]


class SnapshotExportRow(Base):
    """One format of a snapshot in one unit, exactly as it is served."""

    __tablename__ = "snapshot_exports"

    snapshot_id: Mapped[str] = mapped_column(ForeignKey("snapshots.id"), primary_key=True)
    format: Mapped[Key]
    unit: Mapped[Key]
    text: Mapped[str]
