"""Where a figure comes from, and how to make it again."""

from collections.abc import Sequence
from datetime import datetime

import numpy as np
from pydantic import BaseModel, Field

from pairbench.catalog import Catalog
from pairbench.fairness.conditions import Conditions
from pairbench.fairness.correction import correct_all, counted
from pairbench.fairness.gaps import sweep_of_cell
from pairbench.fairness.rounds import Rounds
from pairbench.fairness.staleness import Present
from pairbench.results import Measurement, Samples, Testbed
from pairbench.sweep import EffortName, Sweep
from pairbench.withdrawals import Withdrawal

_MOST_BINS = 40


class TestbedNoise(Testbed, frozen=True):
    """A testbed, and how noisy it is. The shares are null until it has measurements."""

    live: bool = Field(description="A worker is on it or, while none is alive, was last")
    first_seen_at: datetime
    measurement_count: int
    noisy_share: float | None = Field(description="Of its measurements, those flagged as noisy")
    mean_interval_width: float | None = Field(description="As a share of the figure")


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
    used = counted(correct_all(Rounds.of(rounds), nominal_yardstick_ns))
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


def trace(
    catalog: Catalog,
    present: Present,
    measurement: Measurement,
    testbed: Testbed,
    origins: list[Contribution],
    withdrawals: list[Withdrawal],
) -> Provenance:
    """`measurement` has the rounds that stand."""
    rounds = measurement.rounds
    scheme, sweep = catalog.schemes.get(measurement.scheme), None
    if scheme and measurement.placement in scheme.placements:
        sweep = sweep_of_cell(scheme, Conditions.of(measurement), measurement)
        sweep = sweep.model_copy(update={"effort": origins[0].effort or sweep.effort})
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
