#include "harness/timing.h"

#include <string.h>

#include "harness/clock.h"
#include "harness/pace.h"

/* A round waits for quiet moments for at most this share of the time that it has worked. */
enum { MOST_WAITING_PERCENT = 35 };
/* As in backend/pairbench/fairness/correction.py, which decides what a figure rests on. */
enum { QUIET_PREEMPTION_PERCENT = 2 };

static uint64_t waited_ns;

static bool can_wait(uint64_t ns) {
    static uint64_t origin_ns;
    if (origin_ns == 0) {
        origin_ns = pb_now_ns();
    }
    uint64_t worked_ns = pb_now_ns() - origin_ns - waited_ns;
    return (waited_ns + ns) * 100 <= worked_ns * MOST_WAITING_PERCENT;
}

/* Runs yardsticks until one is quiet or the waiting budget is spent, and returns the last. */
static uint64_t await_quiet(pb_sampling sampling) {
    uint64_t yardstick = pb_yardstick_ns();
    while (can_wait(yardstick) && yardstick > sampling.quiet_ns) {
        uint64_t start = pb_now_ns();
        yardstick = pb_yardstick_ns();
        waited_ns += pb_now_ns() - start;
    }
    return yardstick;
}

/* Closes the sample with a yardstick, and says whether the machine was quiet around it. */
static bool add_sample(pb_timing *timing, pb_span span, pb_sampling sampling) {
    size_t i = timing->samples++;
    uint64_t before = timing->yardsticks_ns[i], after = pb_yardstick_ns();
    uint64_t slowest = before > after ? before : after;
    timing->yardsticks_ns[i + 1] = after;
    timing->samples_ns[i] = span.ns;
    timing->inner_yardsticks_ns[i] = timing->preemption_ns[i] = 0;
    if (span.inner_yardsticks > 0) {
        /* The harmonic mean, since work done is speed times time. */
        double speeds = span.inner_speeds + 1.0 / (double)before + 1.0 / (double)after;
        slowest = (uint64_t)((double)(span.inner_yardsticks + 2) / speeds);
        timing->inner_yardsticks_ns[i] = slowest;
    }
    if (span.preemptions > 0) {
        uint64_t cost = span.preemptions * pb_preemption_cost_ns(), most = span.ns / 10 * 9;
        timing->preemption_ns[i] = cost < most ? cost : most;
    }
    return slowest <= sampling.quiet_ns &&
           timing->preemption_ns[i] * 100 <= span.ns * QUIET_PREEMPTION_PERCENT;
}

static bool wants_more(pb_sampling sampling, size_t samples, uint64_t spent_ns) {
    if (samples >= sampling.most || (samples > 0 && spent_ns >= sampling.limit_ns)) {
        return false;
    }
    return samples < sampling.least || spent_ns < sampling.enough_ns;
}

static void check(pb_operation operation) {
    if (operation.check) {
        operation.check();
    }
}

static bool sample(pb_timing *timing, pb_operation operation, pb_sampling sampling, pb_mark mark,
                   bool is_long) {
    pb_release(mark);
    bool quiet = add_sample(timing, pb_time_run(operation.run, is_long), sampling);
    check(operation);
    return quiet;
}

pb_timing pb_time(pb_operation operation, pb_sampling sampling) {
    pb_timing timing = {
        .name = operation.name,
        .samples_ns = PB_NEW(uint64_t, sampling.most),
        .yardsticks_ns = PB_NEW(uint64_t, sampling.most + 1),
        .inner_yardsticks_ns = PB_NEW(uint64_t, sampling.most),
        .preemption_ns = PB_NEW(uint64_t, sampling.most),
    };
    pb_mark mark = pb_here();
    memset(pb_counts, 0, sizeof pb_counts);
    timing.yardsticks_ns[0] = pb_yardstick_ns();
    uint64_t began = pb_now_ns();
    pb_span first = pb_time_run(operation.run, sampling.most > 0);
    memcpy(timing.counts, pb_counts, sizeof pb_counts);

    size_t quiet = 0;
    if (sampling.most > 0 && first.ns >= PB_LONG_NS) {
        quiet += add_sample(&timing, first, sampling);
        check(operation);
    } else {
        check(operation);
        timing.yardsticks_ns[0] = await_quiet(sampling);
        began = pb_now_ns();
    }
    bool is_long = first.ns >= PB_INNER_INTERVAL_NS;
    while (wants_more(sampling, timing.samples, pb_now_ns() - began)) {
        quiet += sample(&timing, operation, sampling, mark, is_long);
    }

    /* Samples on until half of the minimum number are quiet. These samples count as waiting. */
    size_t wanted = ((timing.samples < sampling.least ? timing.samples : sampling.least) + 1) / 2;
    while (quiet < wanted && timing.samples < sampling.most &&
           can_wait(timing.samples_ns[timing.samples - 1])) {
        uint64_t start = pb_now_ns();
        quiet += sample(&timing, operation, sampling, mark, is_long);
        waited_ns += pb_now_ns() - start;
    }
    pb_check_clock();
    return timing;
}

void pb_shorten_sample(pb_timing *timing, size_t i, uint64_t ns) {
    double kept = (double)ns / (double)timing->samples_ns[i];
    timing->preemption_ns[i] = (uint64_t)(kept * (double)timing->preemption_ns[i]);
    timing->samples_ns[i] = ns;
}
