"""Why a testbed has retired, where its CPU still has workers."""

from collections.abc import Iterable

from pairbench.common import join_words
from pairbench.model import Testbed

# Not the CPU's features, since releases differ in which of them they record.
_CHANGES = {
    "yardstick_version": "another yardstick",
    "compiler": "another compiler",
    "flags": "other compiler flags",
    "relic_digest": "another RELIC",
    "libraries": "other system libraries",
    "package_manifest": "another toolchain image",
}


def _differs(retired: Testbed, live: Testbed, field: str) -> bool:
    """What the retired testbed's release did not record is not known to differ."""
    old = getattr(retired, field)
    return bool(old) and old != getattr(live, field)


def successor_uses(retired: Testbed, live: Iterable[Testbed]) -> str | None:
    """Words what differs on the most similar live testbed with the same CPU, if there is one."""
    changes = (
        [words for field, words in _CHANGES.items() if _differs(retired, each, field)]
        for each in live
        if not any(_differs(retired, each, f) for f in ("cpu_model", "cpu_core", "cpu_caches"))
    )
    fewest = min(changes, key=len, default=None)
    return join_words(fewest) if fewest else None
