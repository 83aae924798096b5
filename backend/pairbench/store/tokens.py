"""Named tokens. A revoked one keeps its row, so that its name is never given out again."""

from sqlalchemy import exists, func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pairbench.model.tokens import (
    OWNER,
    STARTER,
    NewToken,
    Token,
    TokenRequest,
    hash_secret,
    new_secret,
)
from pairbench.store.models.jobs import JobRow
from pairbench.store.models.tokens import TokenRow


def _token(row: TokenRow) -> Token:
    return Token.model_validate(row, from_attributes=True)


def create_token(session: Session, request: TokenRequest) -> NewToken | None:
    """Creates a token, or returns None if a token or an imported job has the name."""
    has_jobs = exists().where(JobRow.submitter == request.name)
    if request.name in (OWNER, STARTER) or session.scalar(select(has_jobs)):
        return None
    secret = new_secret()
    new = insert(TokenRow).values(**request.model_dump(), secret_hash=hash_secret(secret))
    row = session.scalar(new.on_conflict_do_nothing().returning(TokenRow))
    return NewToken(**dict(_token(row)), token=secret) if row else None


def find_token(session: Session, secret: str) -> Token | None:
    row = session.scalar(select(TokenRow).filter_by(secret_hash=hash_secret(secret)))
    return _token(row) if row and not row.revoked_at else None


def list_tokens(session: Session) -> list[Token]:
    return [_token(row) for row in session.scalars(select(TokenRow).order_by(TokenRow.name))]


def revoke_token(session: Session, name: str) -> Token | None:
    moment = func.coalesce(TokenRow.revoked_at, func.now())
    revocation = update(TokenRow).filter_by(name=name).values(revoked_at=moment)
    row = session.scalar(revocation.returning(TokenRow))
    return _token(row) if row else None
