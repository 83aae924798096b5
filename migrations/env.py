"""Runs the migrations on the connection that `pairbench.store.migration` hands over."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
