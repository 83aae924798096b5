"""Where a figure comes from, and how to make it again."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import Any

import numpy as np
from pydantic import BaseModel, Field

from pairbench.comparisons.conditions import Conditions
from pairbench.comparisons.coverage import named_cell
from pairbench.comparisons.staleness import CurrentRelease
from pairbench.model import Catalog, EffortName, Measurement, Testbed
from pairbench.model.correction import correct_all, counted_rounds
from pairbench.model.results import Samples, Timing
from pairbench.model.rounds import Rounds
from pairbench.model.withdrawals import Withdrawal
from pairbench.planning.gaps import covering_sweep
from pairbench.planning.sweeps import Sweep

_MOST_BINS = 40


class TestbedNoise(Testbed, frozen=True):
    """A testbed, and how noisy it is. The shares are null until it has measurements."""

    live: bool = Field(description="A worker is on it or, while none is alive, was last")
    successor_uses: str | None = Field(
        None,
        description="If it has retired and its CPU still has workers: what they use instead",
        examples=["another yardstick"],
    )
    first_seen_at: datetime
    measurement_count: int
    noisy_share: float | None = Field(description="Of its measurements, those flagged as noisy")
    mean_interval_width: float | None = Field(description="As a share of the figure")

    @property
    def retired(self) -> bool:
        return self.source == "measured" and not self.live

    @staticmethod
    def of(
        fields: Mapping[str, Any], live: bool, first_seen_at: datetime, totals: Mapping[Any, int]
    ) -> "TestbedNoise":
        count = totals["measurement_count"]
        return TestbedNoise(
            **fields,
            live=live,
            first_seen_at=first_seen_at,
            measurement_count=count,
            noisy_share=totals["noisy_count"] / count if count else None,
            mean_interval_width=totals["total_width"] / count / 10**6 if count else None,
        )


def noise_totals(timings: Collection[Timing]) -> Counter[str]:
    """What a testbed's noise follows from. Widths are in millionths of their figures."""
    widths = (10**6 * (t.interval_ns[1] - t.interval_ns[0]) // max(t.time_ns, 1) for t in timings)
    return Counter(
        measurement_count=len(timings),
        noisy_count=sum(timing.noisy for timing in timings),
        total_width=sum(widths),
    )


class Contribution(BaseModel, frozen=True):
    """A job or an upload, with the number of rounds that it added, in the order of `rounds`.

    Those of one that is withdrawn are not among `rounds`.
    """

    job: str | None
    upload: str | None
    submitter: str
    created_at: datetime
    effort: EffortName | None
    release: str | None = Field(description="The version of pairbench that measured, if known")
    round_count: int
    withdrawn: bool


class Distribution(BaseModel, frozen=True):
    """The samples that the figure rests on, at nominal speed. Each is in a bin or an outlier."""

    sample_count: int
    quartiles_ns: list[int] = Field(description="The least, the three quartiles and the greatest")
    bin_edges_ns: list[float]
    bin_counts: list[int]
    outliers_ns: list[int] = Field(description="Over three interquartile ranges from the box")
    round_medians_ns: list[int]


class Provenance(Measurement, frozen=True):
    testbed_description: Testbed
    origins: list[Contribution]
    withdrawals: list[Withdrawal] = Field(
        description="Of its origins and its scheme, undone or not"
    )
    withdrawn: bool = Field(description="No round is left, so it is in no comparison")
    distribution: Distribution | None = Field(description="Null if it is withdrawn")
    sweep: Sweep | None = Field(description="Just this cell. Null if the catalog lacks it now")
    current: bool = Field(description="This server would measure it in the same way now")


def distribution(rounds: Sequence[Samples], nominal_yardstick_ns: int) -> Distribution:
    used = counted_rounds(correct_all(Rounds.of(rounds), nominal_yardstick_ns))
    by_round = [np.array(each.samples) * nominal_yardstick_ns for each in used]
    samples = np.sort(np.concatenate(by_round)).round()
    _, lower, middle, upper, _ = quartiles = np.percentile(samples, [0, 25, 50, 75, 100])
    reach = 3 * (upper - lower)
    near = (lower - reach <= samples) & (samples <= upper + reach)
    # Equal samples still need bins of some width, which floats can tell apart.
    margin = max(middle / 1e6, 0.5)
    counts, edges = np.histogram(
        samples[near],
        bins=min(_MOST_BINS, round(len(samples) ** 0.5)),
        range=(samples[near][0] - margin, samples[near][-1] + margin),
    )
    return Distribution(
        sample_count=len(samples),
        quartiles_ns=[round(value) for value in quartiles],
        bin_edges_ns=edges.tolist(),
        bin_counts=counts.tolist(),
        outliers_ns=[round(value) for value in samples[~near]],
        round_medians_ns=[round(each.value * nominal_yardstick_ns) for each in used],
    )


def provenance_of(
    catalog: Catalog,
    present: CurrentRelease,
    measurement: Measurement,
    testbed: Testbed,
    origins: list[Contribution],
    withdrawals: list[Withdrawal],
) -> Provenance:
    """Puts a provenance together. `measurement` has the rounds that are not withdrawn."""
    rounds = measurement.rounds
    scheme, sweep = catalog.schemes.get(measurement.scheme), None
    if scheme and measurement.placement in scheme.placements:
        cell = named_cell(scheme, Conditions.of(measurement), measurement)
        sweep = covering_sweep([cell], effort=origins[0].effort)
    unchanged = scheme is not None and scheme.digest == measurement.scheme_digest
    return Provenance(
        **dict(measurement),
        testbed_description=testbed,
        origins=origins,
        withdrawals=withdrawals,
        withdrawn=not rounds,
        distribution=distribution(rounds, testbed.nominal_yardstick_ns) if rounds else None,
        sweep=sweep,
        current=unchanged and not present.staleness([measurement]).stale,
    )
