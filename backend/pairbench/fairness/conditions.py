"""What must be equal before measurements may be ranked together."""

from collections.abc import Iterable

from pydantic import BaseModel

from pairbench.catalog import Arithmetic, Sharing
from pairbench.results import Measurement, Source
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

    def difference(self, measurement: Measurement) -> str | None:
        """A field that keeps the measurement out of this comparison, if there is one."""
        fields = Conditions.model_fields
        return next((f for f in fields if getattr(self, f) != getattr(measurement, f)), None)


def comparisons(measurements: Iterable[Measurement]) -> list[tuple[Conditions, list[Measurement]]]:
    """Splits measurements into the sets that may be ranked together."""
    fields = [field for field in Conditions.model_fields if field != "workload"]
    groups: dict[tuple[str, ...], list[Measurement]] = {}
    for measurement in measurements:
        groups.setdefault(tuple(getattr(measurement, f) for f in fields), []).append(measurement)
    return [(Conditions.of(group[0]), group) for group in groups.values()]
