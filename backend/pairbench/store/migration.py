"""Bringing a database to the newest schema. The migrations themselves are in migrations/."""

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import func, select, text
from sqlalchemy.orm import Session

from pairbench.common import InputError
from pairbench.families.registry import load_catalog
from pairbench.model.native import NATIVE_DIR
from pairbench.store import open_database
from pairbench.store.jobs import replan_outdated_jobs
from pairbench.store.nominal import derive_outdated

MIGRATIONS_DIR = NATIVE_DIR.parent / "migrations"
# A key of PostgreSQL's advisory locks.
_MIGRATION_LOCK = 1


def _config(session: Session | None = None) -> Config:
    config = Config(attributes={"connection": session and session.connection()})
    config.set_main_option("script_location", str(MIGRATIONS_DIR).replace("%", "%%"))
    return config


def known_schemas() -> list[str]:
    """The newest comes first."""
    return [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]


def upgrade_schema(session: Session, schema: str = "head") -> None:
    command.upgrade(_config(session), schema)


def catch_up(session: Session) -> None:
    """Brings what another release stored in line with this one."""
    derive_outdated(session)
    replan_outdated_jobs(session, load_catalog())


def _refuse_newer_schema(session: Session) -> None:
    schema = MigrationContext.configure(session.connection()).get_current_revision()
    if schema and schema not in known_schemas():
        raise InputError(
            f"a newer release of pairbench has upgraded this database to schema {schema}, so run "
            "that release, or restore the backup from before the upgrade."
        )


def migrate(database_url: str) -> None:
    """Brings a database, empty or not, to the newest schema. It does all of that or nothing."""
    engine = open_database(database_url)
    try:
        with Session(engine) as session, session.begin():
            session.execute(text("SET LOCAL idle_in_transaction_session_timeout = '1h'"))
            session.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            _refuse_newer_schema(session)
            upgrade_schema(session)
            catch_up(session)
    finally:
        engine.dispose()
