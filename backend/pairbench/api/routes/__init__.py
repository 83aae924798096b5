"""One module for each group of routes."""

from pairbench.api.routes import (
    advisor,
    building_blocks,
    catalog,
    comparisons,
    designer,
    jobs,
    key_exchange,
    measurements,
    policies,
    reproduction,
    snapshots,
    tokens,
    transfers,
    withdrawals,
)

# In the order of the docs page.
MODULES = (
    catalog,
    policies,
    jobs,
    measurements,
    comparisons,
    snapshots,
    building_blocks,
    advisor,
    key_exchange,
    reproduction,
    designer,
    transfers,
    withdrawals,
    tokens,
)
