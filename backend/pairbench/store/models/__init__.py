"""The tables. Importing this package puts them all in `Base.metadata`."""

from pairbench.store.models import jobs, results, snapshots, tokens
from pairbench.store.models.base import Base

__all__ = ["Base", "jobs", "results", "snapshots", "tokens"]
