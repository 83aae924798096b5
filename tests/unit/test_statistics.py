import random
from statistics import median

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pairbench.model.results import ResultsDocument, Samples, summarise, summarise_each, to_document
from pairbench.model.rounds import Rounds
from pairbench.model.statistics import figure, medians, ratio_interval
from tests.synthetic import MS, OPERATIONS, TESTBED, cells, result

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=50)


def test_each_round_counts_once_however_many_samples_it_has():
    rounds = [
        Samples(samples_ns=[time] * count, yardsticks_ns=[10] * (count + 1))
        for time, count in [(100, 50), (200, 1), (300, 1)]
    ]
    timing = summarise(rounds, nominal_yardstick_ns=20)
    assert (timing.time_ns, timing.raw_median_ns, timing.interval_ns) == (400, 200, (200, 600))


@seeded
@given(st.lists(st.floats(0.001, 1e6), min_size=1, max_size=30))
def test_the_interval_holds_the_figure_whatever_the_order_of_the_rounds(rounds):
    median, low, high = figure(rounds)
    assert min(rounds) <= low <= median <= high <= max(rounds)
    assert figure(rounds[::-1]) == (median, low, high)


def test_the_interval_is_near_the_exact_one_for_a_median():
    # For 101 rounds, the binomial distribution puts it between ranks 41 and 61.
    assert figure(range(1, 102)) == pytest.approx((51, 41, 61), abs=1)


def test_a_wide_interval_is_flagged_as_noisy():
    assert figure([90, 95, 100, 105, 110]).noisy
    assert not figure([98, 99, 100, 101, 102]).noisy


def test_samples_without_their_yardsticks_are_refused():
    with pytest.raises(ValueError, match="one more yardstick"):
        Samples(samples_ns=[1, 2], yardsticks_ns=[1, 1])


def test_the_nominal_speed_is_no_part_of_a_testbeds_identity():
    assert TESTBED.model_copy(update={"nominal_yardstick_ns": 1}).id == TESTBED.id
    assert TESTBED.model_copy(update={"compiler": "cc 2"}).id != TESTBED.id


def test_a_document_has_an_entry_per_operation_and_reads_back_whole():
    measured = result(cells(schemes="rw13")[0], encrypt=[3, 1, 2])
    document = to_document([measured], TESTBED)
    by_operation = {m.operation: m for m in document.measurements}
    assert list(by_operation) == OPERATIONS
    assert (by_operation["encrypt"].time_ns, by_operation["setup"].peak_memory_bytes) == (
        2 * MS,
        1002,
    )
    assert [r.samples_ns for r in by_operation["encrypt"].rounds] == [[3 * MS], [MS], [2 * MS]]
    assert ResultsDocument.model_validate_json(document.model_dump_json()) == document


@pytest.mark.parametrize(("above", "below"), [(40, 41), (61, 60)])
def test_the_interval_of_a_ratio_agrees_with_resampling_both_sides_in_full(above, below):
    random = np.random.default_rng(1)
    sides = random.normal(200, 20, above), random.normal(100, 10, below)
    a, b = (np.median(random.choice(side, (20_000, len(side))), axis=1) for side in sides)
    expected = np.percentile(a / b, [2.5, 97.5])
    assert ratio_interval([(1, sides[0])], [(1, sides[1])]) == pytest.approx(expected, rel=0.007)


def test_equal_sides_are_still_resampled_apart():
    side = [(1, [98, 99, 100, 101, 102])]
    low, high = ratio_interval(side, side)
    assert low < 0.99 and high > 1.01


@pytest.mark.parametrize("lengths", [[3, 4, 1, 2], [500, *[1] * 40, 2]])
def test_the_medians_of_runs_are_those_of_each_run_alone(lengths):
    chance = np.random.default_rng(0)
    runs = [chance.random(length).tolist() for length in lengths]
    found = medians(np.concatenate(runs), np.array(lengths))
    assert found.tolist() == [median(run) for run in runs]


def test_measurements_summarised_together_get_the_figures_that_they_get_alone():
    chance = random.Random(1)

    def made_up_round():
        count = chance.randint(1, 6)
        optional = {"inner_yardsticks_ns": (90, 150), "preemption_ns": (0, 40)}
        return Samples(
            samples_ns=[chance.randint(900, 1100) for _ in range(count)],
            yardsticks_ns=[chance.randint(95, 125) for _ in range(count + 1)],
            **{
                name: [chance.randint(*span) for _ in range(count)]
                for name, span in optional.items()
                if chance.random() < 0.2
            },
        )

    measurements = [[made_up_round() for _ in range(chance.randint(1, 9))] for _ in range(100)]
    together = summarise_each([Rounds.of(own) for own in measurements], 100)
    assert together == [summarise(own, 100) for own in measurements]
    assert {timing.busy for timing in together} == {False, True}


@pytest.mark.parametrize("count", [1, 5, 9, 21])
def test_the_interval_of_an_odd_count_is_that_of_the_full_bootstrap(count):
    chance = random.Random(count)
    rounds = [chance.uniform(1, 2) for _ in range(count)]
    assert figure(rounds)[1:] == ratio_interval([(1, rounds)], [(1, [1.0])])
