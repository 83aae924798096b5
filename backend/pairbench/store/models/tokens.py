"""The table of tokens. A change here needs a migration."""

from datetime import datetime

from sqlalchemy import Text
from sqlalchemy.orm import Mapped, mapped_column

from pairbench.model.tokens import Role
from pairbench.store.models.base import Base, Created, Key


class TokenRow(Base):
    __tablename__ = "tokens"
    # An export gets published, and whoever wrote one must gain no access by its import.
    __table_args__ = ({"info": {"transient": True}},)

    name: Mapped[Key]
    role: Mapped[Role] = mapped_column(Text)
    secret_hash: Mapped[str] = mapped_column(unique=True)
    created_at: Mapped[Created]
    revoked_at: Mapped[datetime | None]
