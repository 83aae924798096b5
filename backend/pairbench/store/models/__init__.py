"""The tables. Importing this package puts them all in `Base.metadata`."""

from pairbench.store.models import jobs, results, snapshots, tokens, user_content, withdrawals
from pairbench.store.models.base import Base
