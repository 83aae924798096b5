"""The catalog and the revisions as the native sources have them, at most a second ago.

Looking takes hundreds of system calls, and after each one a request waits for the interpreter
while heavy work runs.
"""

import time
from functools import lru_cache

from pairbench import catalog
from pairbench.catalog import Catalog
from pairbench.catalog.revisions import Revisions


@lru_cache(maxsize=1)
def _at(second: int) -> tuple[Catalog, Revisions]:
    return catalog.load_catalog(), catalog.revisions()


def load_catalog() -> Catalog:
    return _at(int(time.monotonic()))[0]


def revisions() -> Revisions:
    return _at(int(time.monotonic()))[1]
