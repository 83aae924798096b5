"""What must be equal before measurements may be ranked together."""

from collections.abc import Iterable
from operator import attrgetter

from pydantic import BaseModel

from pairbench.catalog import Arithmetic, Sharing
from pairbench.digests import digest
from pairbench.results import Measurement, Source, Summary
from pairbench.workloads import WorkloadFields


class Conditions(BaseModel, frozen=True):
    """`testbed` and `revision` are null only where nothing has been measured."""

    family: str
    testbed: str | None
    revision: str | None
    workload: WorkloadFields
    workload_id: str
    arithmetic: Arithmetic
    sharing: Sharing
    security: str
    source: Source

    @staticmethod
    def of(measurement: Measurement) -> "Conditions":
        return Conditions.model_validate(measurement, from_attributes=True)

    @property
    def id(self) -> str:
        return digest(_shared(self))

    def difference(self, measurement: Summary) -> str | None:
        """A field that keeps the measurement out of this comparison, if there is one."""
        if _shared(self) == _shared(measurement):
            return None
        return next(f for f in SHARED_FIELDS if getattr(self, f) != getattr(measurement, f))


SHARED_FIELDS = [field for field in Conditions.model_fields if field != "workload"]
_shared = attrgetter(*SHARED_FIELDS)


def comparisons(measurements: Iterable[Measurement]) -> list[tuple[Conditions, list[Measurement]]]:
    """Splits measurements into the sets that may be ranked together."""
    groups: dict[tuple[str, ...], list[Measurement]] = {}
    for measurement in measurements:
        groups.setdefault(_shared(measurement), []).append(measurement)
    return [(Conditions.of(group[0]), group) for group in groups.values()]
