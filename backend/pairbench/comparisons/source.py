"""What comparisons ask of a source of measurements, such as PostgreSQL or a results document."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from pairbench.comparisons.conditions import Conditions
from pairbench.comparisons.defaults import StoredComparison
from pairbench.comparisons.provenance import TestbedNoise
from pairbench.model import EffortName, Measurement, Summary, WorkloadFields
from pairbench.model.results import Samples


@dataclass(frozen=True)
class Search:
    """Both mappings are keyed by the fields of `Conditions`. The weightiest preference is first."""

    given: Mapping[str, Collection[str]]
    preferred: Mapping[str, str] = field(default_factory=dict)
    # Only so many comparisons of each tier are looked at, on the oldest testbeds.
    most: int | None = None


class MeasurementSource(Protocol):
    """Withdrawn measurements are in no answer. Those of outside libraries are only in that of
    `library_measurements`, and of `rounds` and `workloads`, which take ids.
    """

    def testbeds(self, only: str | None = None) -> list[TestbedNoise]:
        """Lists the testbeds on offer, the default first, or just the one with the id `only`."""

    def testbed_ids(self) -> list[str]:
        """Lists every testbed, on offer or not. Those that are shipped are always on offer."""

    def has_revision(self, revision: str, testbeds: Collection[str] | None = None) -> bool:
        """Whether anything was measured at it, anywhere or on one of these testbeds."""

    def has_measured(self, schemes: Collection[str]) -> bool:
        """Whether one of the schemes has a figure that is neither self-reported nor shipped."""

    def comparisons(self, search: Search) -> Iterator[list[StoredComparison]]:
        """Yields the matches in tiers: first those with every preferred value, then fewer."""

    def workloads(self, ids: Iterable[str]) -> dict[str, WorkloadFields]: ...

    def workloads_with(
        self, field: str, family: str, testbeds: Collection[str]
    ) -> dict[str, WorkloadFields]:
        """Finds the workloads with this field that the family has on one of the testbeds."""

    def measurements(
        self, under: Iterable[Conditions | StoredComparison], **filters: Collection[str]
    ) -> list[Summary]:
        """Reads them oldest first. A filter lists each `operation`, `cell` or `scheme` to keep."""

    def highest_effort(self, **filters: Collection[str]) -> EffortName | None:
        """Of the jobs that made the measurements of each `id`, `comparison_id` or `scheme` listed.

        It is None if no job did, as for an upload.
        """

    def find(self, key: str, testbeds: Collection[str]) -> list[tuple[Conditions, Summary]]:
        """The measurement with this id or, on these testbeds, those of the cell with this id.

        Measured ones come first and shipped ones last, and otherwise the newest first.
        """

    def library_measurements(self, family: str, testbeds: Collection[str]) -> list[Measurement]:
        """Reads those of outside libraries, of every version, oldest first and without rounds."""

    def rounds(self, measurement_ids: Collection[str]) -> dict[str, list[Samples]]: ...
