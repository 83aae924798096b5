"""The statistics on made-up rounds of a host that slows each kind of code by another factor."""

import numpy as np
import pytest

from pairbench.model.correction import correct, why_unsound
from pairbench.model.nominal import corrected, fastest_cluster, reported, settled, tally
from pairbench.model.results import Samples, summarise

NOMINAL, TRUE = 116_600, 1_600_000
YARDSTICK_SLOWDOWN = 1.93
SLOWDOWNS = {"pairing": 1.81, "g2": 1.72, "g1": 1.65, "hash": 1.61}
each_kind = pytest.mark.parametrize("slowdown", SLOWDOWNS.values(), ids=SLOWDOWNS)


def made_up_round(random, slowdown, busy_share, count=12):
    """The host changes its state now and then, also in the middle of a sample."""
    busy = np.repeat(random.random(count) < busy_share, 4)[random.integers(4) :][: count + 1]
    yardsticks = NOMINAL * np.where(busy, YARDSTICK_SLOWDOWN, 1) * random.normal(1, 0.01, count + 1)
    part = np.where(busy[1:] == busy[:-1], busy[1:], random.random(count))
    samples = TRUE * (1 + part * (slowdown - 1)) * random.normal(1, 0.01, count)
    return Samples(samples_ns=samples.astype(int), yardsticks_ns=yardsticks.astype(int))


def figures(slowdown, busy_share, rounds=9):
    random = np.random.default_rng(1)
    runs = (
        [made_up_round(random, slowdown, busy_share) for _ in range(rounds)] for _ in range(100)
    )
    return [summarise(run, NOMINAL) for run in runs]


def steady(time, yardstick, **more):
    return Samples(samples_ns=[time], yardsticks_ns=[yardstick] * 2, **more)


@each_kind
def test_a_host_that_is_mostly_busy_favours_no_kind_of_code(slowdown):
    timings = figures(slowdown, busy_share=0.7)
    assert np.quantile([abs(t.time_ns / TRUE - 1) for t in timings], 0.9) < 0.01
    assert np.mean([t.interval_ns[0] <= TRUE <= t.interval_ns[1] for t in timings]) >= 0.9


@each_kind
@pytest.mark.parametrize("busy_share", [0.9, 1])
def test_a_figure_that_is_out_is_marked_and_its_interval_holds_the_truth(slowdown, busy_share):
    wrong = [t for t in figures(slowdown, busy_share, 5) if abs(t.time_ns / TRUE - 1) > 0.03]
    assert wrong
    assert all(t.busy and t.noisy and t.interval_ns[0] < TRUE < t.interval_ns[1] for t in wrong)


def test_a_quiet_host_gives_no_mark():
    assert not any(timing.busy or timing.noisy for timing in figures(1, busy_share=0))


def test_quiet_rounds_replace_a_corrected_figure_however_many_busy_ones_there_are():
    busy = [steady(round(1.61 * TRUE), round(1.93 * NOMINAL))] * 50
    assert summarise(busy, NOMINAL).busy
    again = summarise(busy + [steady(TRUE, NOMINAL)] * 5, NOMINAL)
    assert (again.time_ns, again.interval_ns, again.noisy) == (TRUE, (TRUE, TRUE), False)


def test_only_yardsticks_decide_which_samples_count():
    raw = Samples(samples_ns=[9000, 1, 2, 500], yardsticks_ns=[100, 100, 200, 100, 100])
    assert correct(raw, 100).samples == [90, 5]


def test_a_busy_stretch_inside_a_long_sample_is_seen():
    timing = summarise([steady(1500 * 10**6, 100, inner_yardsticks_ns=[150])] * 5, 100)
    assert (timing.time_ns, timing.busy) == (10**9, True)


def test_switching_processes_is_taken_out_and_marked_unless_it_is_slight():
    often, seldom = (
        summarise([steady(TRUE + cost, NOMINAL, preemption_ns=[cost])] * 5, NOMINAL)
        for cost in (TRUE // 5, TRUE // 100)
    )
    assert [(each.time_ns, each.busy) for each in (often, seldom)] == [(TRUE, True), (TRUE, False)]
    assert often.interval_ns[0] < 0.92 * TRUE


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (steady(TRUE, 6 * NOMINAL), "6.0 times slower"),
        (steady(2 * TRUE, NOMINAL, preemption_ns=[TRUE]), "other processes"),
    ],
)
def test_a_host_past_all_correction_gives_no_figure_unless_it_had_quiet_rounds(raw, cause):
    rounds = [correct(raw, NOMINAL)] * 5
    assert cause in why_unsound(rounds)
    assert why_unsound(rounds + [correct(steady(TRUE, NOMINAL), NOMINAL)] * 2) is None


def test_stored_rounds_whose_yardsticks_alone_were_slowed_have_the_truth_in_their_interval():
    timing = summarise([steady(TRUE, 6 * NOMINAL)] * 5, NOMINAL)
    assert timing.busy and timing.interval_ns[1] == pytest.approx(TRUE, abs=1)


def cluster(middle, count, width=0.03, seed=0):
    return tally([np.random.default_rng(seed).normal(middle, width * middle, count).astype(int)])


@pytest.mark.parametrize("first_start", [169_485, 172_550, 217_904])
def test_one_small_quiet_job_corrects_a_long_busy_start(first_start):
    history = cluster(first_start, 500_000, width=0.06) + reported(first_start)
    assert settled(first_start, history) == first_start
    assert settled(first_start, history + cluster(NOMINAL, 400)) == pytest.approx(NOMINAL, rel=0.01)


def test_the_nominal_speed_settles_however_long_a_testbed_runs():
    nominal, history, seen = NOMINAL, tally([]), set()
    for day in range(50):
        history += cluster(NOMINAL, 20_000, seed=day) + cluster(1.6 * NOMINAL, 30_000, 0.1, day)
        seen.add(nominal := settled(nominal, history))
    assert seen == {NOMINAL}


def test_glitches_of_the_clock_set_no_speed():
    history = cluster(NOMINAL, 10**6) + cluster(NOMINAL / 2, 80)
    assert fastest_cluster(history) == pytest.approx(NOMINAL, rel=0.01)
    assert fastest_cluster(cluster(NOMINAL, 20)) is None


def test_a_document_keeps_its_nominal_speed_unless_its_yardsticks_are_clearly_faster():
    assert corrected(NOMINAL, cluster(0.96 * NOMINAL, 500)) == NOMINAL
    assert corrected(NOMINAL, cluster(1.9 * NOMINAL, 500)) == NOMINAL
    assert corrected(172_550, cluster(NOMINAL, 500)) == pytest.approx(NOMINAL, rel=0.01)
