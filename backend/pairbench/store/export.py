"""The full export, and loading one. The format is described in docs/pipelines.md."""

import gzip
import io
import json
import zlib
from collections.abc import Generator, Iterator
from typing import IO

import psycopg
from alembic.migration import MigrationContext
from sqlalchemy import Table, exists, func, select, text
from sqlalchemy.orm import Session

from pairbench.errors import InputError, shorten
from pairbench.store import take_turn
from pairbench.store.models import Base

FORMAT = 1
_END_OF_TABLE = b"\\.\n"
_CHUNK_BYTES = 1 << 20
# Parents come before their children, so that loading in this order breaks no foreign key.
_TABLES = [table for table in Base.metadata.sorted_tables if not table.info.get("transient")]


class NotEmptyError(Exception):
    """The database holds something that an import could clash with."""


def _columns(table: Table) -> list[str]:
    return sorted(column.name for column in table.columns if column.computed is None)


def _target(table: Table) -> str:
    return '"{}" ("{}")'.format(table.name, '", "'.join(_columns(table)))


def _header(session: Session) -> dict[str, object]:
    return {
        "pairbench_export": FORMAT,
        "schema": MigrationContext.configure(session.connection()).get_current_revision(),
        "tables": [{"name": table.name, "columns": _columns(table)} for table in _TABLES],
    }


def export_database(session: Session) -> Generator[bytes, None, None]:
    """Every table as it was at one moment, in bounded memory. `session` must be new."""
    connection = session.connection(execution_options={"isolation_level": "REPEATABLE READ"})
    # A slow reader leaves this transaction idle, and it holds no lock that a writer needs.
    session.execute(text("SET LOCAL idle_in_transaction_session_timeout = '1h'"))
    packer = zlib.compressobj(level=1, wbits=16 + zlib.MAX_WBITS)
    pending = bytearray(json.dumps(_header(session)).encode() + b"\n")
    for table in _TABLES:
        with connection.connection.cursor().copy(f"COPY {_target(table)} TO STDOUT") as copy:
            for row in copy:
                pending += row
                if len(pending) > _CHUNK_BYTES:
                    yield packer.compress(pending)
                    pending.clear()
        pending += _END_OF_TABLE
    yield packer.compress(pending) + packer.flush()


def require_empty(session: Session) -> None:
    if filled := [table.name for table in _TABLES if session.scalar(select(exists(table)))]:
        raise NotEmptyError(
            f"The database is not empty: it has {', '.join(filled)}. Nothing was changed. Import "
            "into a new one, such as that of `pairbench up --no-starter --data-dir NEW`."
        )


def import_database(session: Session, file: IO[bytes]) -> dict[str, int]:
    """The number of rows of each table. After an error, the caller must roll back."""
    take_turn(session)
    session.execute(text(f"LOCK {', '.join(table.name for table in _TABLES)} IN EXCLUSIVE MODE"))
    require_empty(session)
    try:
        with io.BufferedReader(gzip.GzipFile(fileobj=file, mode="rb"), _CHUNK_BYTES) as lines:
            _check_header(lines.readline(_CHUNK_BYTES), _header(session))
            rows = {table.name: _load(session, table, lines) for table in _TABLES}
            # Reading to the end is also what makes gzip check its checksum.
            if lines.read(1):
                raise _refusal("something follows its last table")
    except EOFError:
        raise _refusal("it is cut short") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise _refusal(f"it is not a whole gzip file ({error})") from None
    for table in _TABLES:
        for column in table.columns:
            if column.identity:
                sequence = func.pg_get_serial_sequence(table.name, column.name)
                session.execute(select(func.setval(sequence, func.max(column))))
        session.execute(text(f"ANALYZE {table.name}"))
    return rows


def _refusal(cause: str) -> InputError:
    return InputError(
        f"The export cannot be loaded: {cause}. Nothing was changed. "
        "Send a file just as `pairbench export` wrote it."
    )


def _check_header(line: bytes, ours: dict[str, object]) -> None:
    try:
        theirs = json.loads(line)
        version = shorten(f"format {theirs['pairbench_export']} with schema {theirs['schema']}")
    except (ValueError, KeyError, TypeError, RecursionError):
        raise _refusal("it does not begin with an export's header") from None
    if theirs != ours:
        raise InputError(
            f"The export has other tables or another version ({ascii(version)[1:-1]}) than this "
            f"server (format {FORMAT} with schema {ours['schema']}). Nothing was changed. "
            "Import it with the version of pairbench that wrote it, and then upgrade."
        )


def _rows(lines: IO[bytes]) -> Iterator[bytes]:
    for line in lines:
        if line == _END_OF_TABLE:
            return
        yield line
    raise EOFError


def _load(session: Session, table: Table, lines: IO[bytes]) -> int:
    cursor = session.connection().connection.cursor()
    pending = bytearray()
    try:
        with cursor.copy(f"COPY {_target(table)} FROM STDIN") as copy:
            for row in _rows(lines):
                pending += row
                if len(pending) > _CHUNK_BYTES:
                    copy.write(bytes(pending))
                    pending.clear()
            copy.write(bytes(pending))
    except (psycopg.DataError, psycopg.IntegrityError) as error:
        cause = shorten(error.diag.message_primary or "", 200)
        raise _refusal(f"its table {table.name} is damaged ({cause})") from None
    return int(cursor.rowcount)
