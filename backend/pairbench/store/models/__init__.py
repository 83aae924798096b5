"""The tables. Importing this package puts them all in `Base.metadata`."""

from pairbench.store.models import brought, jobs, results, snapshots, tokens, withdrawals
from pairbench.store.models.base import Base

__all__ = ["Base", "brought", "jobs", "results", "snapshots", "tokens", "withdrawals"]
