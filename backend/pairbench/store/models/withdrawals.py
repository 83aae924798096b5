"""The table of withdrawals. A change here needs a migration."""

from datetime import datetime

from sqlalchemy import Index, Text
from sqlalchemy.orm import Mapped, mapped_column

from pairbench.model.withdrawals import WithdrawnKind
from pairbench.store.models.base import Base, Created, Serial


class WithdrawalRow(Base):
    """Undoing one keeps its row, so that provenance shows it."""

    __tablename__ = "withdrawals"
    __table_args__ = (
        Index(None, "kind", "target", unique=True, postgresql_where="restored_at IS NULL"),
    )

    id: Mapped[Serial]
    kind: Mapped[WithdrawnKind] = mapped_column(Text)
    target: Mapped[str]
    reason: Mapped[str]
    withdrawn_by: Mapped[str]
    withdrawn_at: Mapped[Created]
    restored_by: Mapped[str | None]
    restored_at: Mapped[datetime | None]
