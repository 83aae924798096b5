"""Results documents as a source of measurements, so that they answer as a server would."""

from collections.abc import Collection, Iterable, Iterator
from datetime import UTC, datetime
from itertools import chain

from pairbench.comparisons.available import Available, WorkloadChoice
from pairbench.comparisons.conditions import Conditions, group_by_conditions
from pairbench.comparisons.defaults import StoredComparison, list_contents, read_contents
from pairbench.comparisons.provenance import TestbedNoise, noise_totals
from pairbench.comparisons.source import MeasurementSource, Search
from pairbench.model import Catalog, EffortName, Measurement, Summary, WorkloadFields
from pairbench.model.results import ResultsDocument, Samples

# A document does not say when it was measured.
_UNDATED = datetime.fromtimestamp(0, UTC)


class DocumentSource(MeasurementSource):
    """Takes one document for each testbed, the default first.

    Every testbed is live, whichever machine reads them. So only other code makes a figure earlier.
    """

    def __init__(self, *documents: ResultsDocument) -> None:
        every = [m for document in documents for m in document.measurements]
        self._libraries = [m for m in every if m.of_library]
        documents = tuple(document.without_libraries() for document in documents)
        self._testbeds = {
            d.testbed.id: TestbedNoise.of(
                dict(d.testbed), True, _UNDATED, noise_totals(d.measurements)
            )
            for d in documents
        }
        self._all = [m for document in documents for m in document.measurements]
        self._groups = {
            conditions.id: (conditions, own)
            for document in documents
            for conditions, own in sorted(
                group_by_conditions(document.measurements), key=lambda group: group[0].id
            )
        }
        self._workloads = {each.workload_id: each.workload for each in every}

    def testbeds(self, only: str | None = None) -> list[TestbedNoise]:
        return [each for key, each in self._testbeds.items() if only in (None, key)]

    def testbed_ids(self) -> list[str]:
        return list(self._testbeds)

    def has_revision(self, revision: str, testbeds: Collection[str] | None = None) -> bool:
        among = self._testbeds if testbeds is None else testbeds
        return any(each.revision == revision and each.testbed in among for each in self._all)

    def has_measured(self, schemes: Collection[str]) -> bool:
        return any(each.source == "measured" and each.scheme in schemes for each in self._all)

    def comparisons(self, search: Search) -> Iterator[list[StoredComparison]]:
        tiers: dict[tuple[bool, ...], list[StoredComparison]] = {}
        for key, (conditions, own) in self._groups.items():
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

    def highest_effort(self, **filters: Collection[str]) -> EffortName | None:
        return None

    def find(self, key: str, testbeds: Collection[str]) -> list[tuple[Conditions, Summary]]:
        newest = reversed(self._all)
        own = (m for m in newest if m.id == key or (m.cell == key and m.testbed in testbeds))
        place = {testbed: index for index, testbed in enumerate(self._testbeds)}
        ordered = sorted(own, key=lambda m: place[m.testbed])
        return [(Conditions.of(m), m) for m in ordered]

    def library_measurements(self, family: str, testbeds: Collection[str]) -> list[Measurement]:
        own = (m for m in self._libraries if m.family == family and m.testbed in testbeds)
        return [m.model_copy(update={"rounds": None}) for m in own]

    def rounds(self, measurement_ids: Collection[str]) -> dict[str, list[Samples]]:
        every = chain(self._all, self._libraries)
        return {m.id: m.rounds or [] for m in every if m.id in measurement_ids}

    def available(
        self, catalog: Catalog, conditions: Conditions, testbeds: Collection[str]
    ) -> Available:
        here = [
            each
            for each, _ in self._groups.values()
            if each.family == conditions.family and each.testbed in testbeds
        ]
        describe = catalog.families[conditions.family].describe
        workloads = {
            (c.read_workload(catalog).size, describe(c.workload), c.workload_id) for c in here
        }
        return Available(
            workloads=[WorkloadChoice(id=key, label=label) for _, label, key in sorted(workloads)],
            security=sorted({each.security for each in here}),
            arithmetic=sorted({each.arithmetic for each in here}),
            sharing=sorted({each.sharing for each in here if each.sharing}),
            revisions=sorted(
                {c.revision for c in here if c.revision and c.testbed == conditions.testbed}
            ),
        )
