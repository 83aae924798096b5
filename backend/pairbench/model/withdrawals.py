"""Withdrawing rounds from every figure, and undoing that. Nothing is deleted."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

WithdrawnKind = Literal["job", "upload", "scheme"]


class Withdrawal(BaseModel, frozen=True):
    kind: WithdrawnKind
    target: str = Field(description="The id of the job, the upload or the scheme")
    reason: str
    withdrawn_by: str
    withdrawn_at: datetime
    restored_by: str | None
    restored_at: datetime | None = Field(description="Null while the withdrawal holds")
