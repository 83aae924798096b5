"""A results document as a source of measurements, so that it answers as a server would."""

from collections.abc import Collection, Iterable, Iterator
from datetime import UTC, datetime
from itertools import chain

from pairbench.common import InputError
from pairbench.comparisons.conditions import Conditions, group_by_conditions
from pairbench.comparisons.defaults import StoredComparison, list_contents, read_contents
from pairbench.comparisons.provenance import TestbedNoise, noise_totals
from pairbench.comparisons.source import MeasurementSource, Search
from pairbench.model import Summary, WorkloadFields
from pairbench.model.results import ResultsDocument, Samples

# A document does not say when it was measured.
_UNDATED = datetime.fromtimestamp(0, UTC)


class DocumentSource(MeasurementSource):
    def __init__(self, document: ResultsDocument) -> None:
        testbed, self._all = document.testbed, document.measurements
        if any(measurement.testbed != testbed.id for measurement in self._all):
            raise InputError(
                "it is not the one that the measurements name. Was it edited?", "testbed"
            )
        self._testbed = TestbedNoise.of(dict(testbed), True, _UNDATED, noise_totals(self._all))
        self._groups = {each.id: (each, own) for each, own in group_by_conditions(self._all)}
        self._workloads = {each.workload_id: each.workload for each in self._all}

    def testbeds(self, only: str | None = None) -> list[TestbedNoise]:
        return [self._testbed] if only in (None, self._testbed.id) else []

    def testbed_ids(self) -> list[str]:
        return [self._testbed.id]

    def has_revision(self, revision: str, testbeds: Collection[str] | None = None) -> bool:
        here = testbeds is None or self._testbed.id in testbeds
        return here and any(each.revision == revision for each in self._all)

    def has_measured(self, schemes: Collection[str]) -> bool:
        return any(each.source == "measured" and each.scheme in schemes for each in self._all)

    def comparisons(self, search: Search) -> Iterator[list[StoredComparison]]:
        tiers: dict[tuple[bool, ...], list[StoredComparison]] = {}
        for key, (conditions, own) in sorted(self._groups.items()):
            fields = conditions.model_dump(exclude={"workload"})
            if all(fields[name] in values for name, values in search.given.items()):
                tier = tuple(fields[name] == value for name, value in search.preferred.items())
                contents = read_contents(list_contents(own))
                stored = StoredComparison(id=key, **fields, since=_UNDATED, contents=contents)
                tiers.setdefault(tier, []).append(stored)
        return (tiers[tier] for tier in sorted(tiers, reverse=True))

    def workloads(self, ids: Iterable[str]) -> dict[str, WorkloadFields]:
        return {key: self._workloads[key] for key in ids if key in self._workloads}

    def workloads_with(
        self, field: str, family: str, testbeds: Collection[str]
    ) -> dict[str, WorkloadFields]:
        own = (m for m in self._all if m.family == family and m.testbed in testbeds)
        return {m.workload_id: m.workload for m in own if field in m.workload}

    def measurements(
        self, under: Iterable[Conditions | StoredComparison], **filters: Collection[str]
    ) -> list[Summary]:
        groups = (self._groups[key][1] for key in dict.fromkeys(each.id for each in under))
        wanted = filters.items()
        return [m for m in chain(*groups) if all(getattr(m, n) in values for n, values in wanted)]

    def find(self, key: str, testbeds: Collection[str]) -> list[tuple[Conditions, Summary]]:
        own = (m for m in self._all if m.id == key or (m.cell == key and m.testbed in testbeds))
        return [(Conditions.of(m), m) for m in reversed(list(own))]

    def rounds(self, measurement_ids: Collection[str]) -> dict[str, list[Samples]]:
        return {m.id: m.rounds or [] for m in self._all if m.id in measurement_ids}
