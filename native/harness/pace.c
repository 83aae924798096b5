#include "harness/pace.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>

#include "harness/clock.h"
#include "harness/yardstick.h"

enum {
    WARM_UP_YARDSTICKS = 20,
    MOST_TRIES = 2000,
    MOST_INNER_TRIES = 4,
    KEPT_COSTS = 255,
    OVERHEAD_TRIALS = 15,
    SHORTEST_NS = 10,
    /* The assumed cost until one has been measured. It is typical of virtual machines. */
    USUAL_PREEMPTION_NS = 10000,
};

/* The cost of reading the clock and the preemption count. It is subtracted from every run. */
static uint64_t overhead_ns;
static uint64_t costs_ns[KEPT_COSTS];
static size_t cost_count;

/* The timer's handler adds to these. */
static volatile struct {
    uint64_t ns, preemptions;
    size_t count;
    double speeds;
} inner;

static int ascending(const void *a, const void *b) {
    uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
    return (x > y) - (x < y);
}

static uint64_t median(uint64_t *values, size_t count) {
    qsort(values, count, sizeof *values, ascending);
    return values[count / 2];
}

/* Reading CPU time often makes the kernel switch processes on the way back. With the count read
 * first at both ends, such a switch is either both timed and counted, or neither. */
static pb_span span_of(void (*run)(void)) {
    uint64_t preemptions = pb_preemptions(), start = pb_clock_ns();
    run();
    preemptions = pb_preemptions() - preemptions;
    return (pb_span){.ns = pb_clock_ns() - start, .preemptions = preemptions};
}

/* Times one uninterrupted yardstick, or returns 0. Interrupted tries give the cost of a preemption.
 */
static uint64_t try_yardstick(int tries) {
    pb_span interrupted = {0};
    while (tries-- > 0) {
        pb_span span = span_of(pb_run_yardstick);
        if (span.preemptions > 0) {
            interrupted = span;
        } else if (span.ns > 0) {
            if (interrupted.ns > span.ns) {
                costs_ns[cost_count++ % KEPT_COSTS] =
                    (interrupted.ns - span.ns) / interrupted.preemptions;
            }
            return span.ns;
        }
    }
    return 0;
}

uint64_t pb_yardstick_ns(void) {
    uint64_t ns = try_yardstick(MOST_TRIES);
    if (ns == 0) {
        pb_refuse_host("another process takes the CPU so often that no yardstick runs undisturbed");
    }
    return ns;
}

uint64_t pb_preemption_cost_ns(void) {
    size_t kept = cost_count < KEPT_COSTS ? cost_count : KEPT_COSTS;
    return kept ? median(costs_ns, kept) : USUAL_PREEMPTION_NS;
}

static void run_inner_yardstick(int signal) {
    (void)signal;
    uint64_t preemptions = pb_preemptions(), start = pb_clock_ns();
    uint64_t ns = try_yardstick(MOST_INNER_TRIES);
    if (ns > 0) {
        inner.count++;
        inner.speeds += 1.0 / (double)ns;
    }
    inner.preemptions += pb_preemptions() - preemptions;
    inner.ns += pb_clock_ns() - start;
}

uint64_t pb_now_ns(void) {
    for (;;) {
        uint64_t taken = inner.ns, now = pb_clock_ns();
        if (taken == inner.ns) {
            return now - taken;
        }
    }
}

/* A timer on CPU time fires at a tick that the kernel takes anyway. 0 stops it. */
static void set_timer(uint64_t interval_ns) {
    struct timeval interval = {.tv_usec = (suseconds_t)(interval_ns / 1000)};
    setitimer(ITIMER_PROF, &(struct itimerval){interval, interval}, NULL);
}

static bool warmed_up;

static pb_span span_with_inner_yardsticks(void (*run)(void)) {
    inner.count = inner.preemptions = 0;
    inner.speeds = 0;
    uint64_t preemptions = pb_preemptions(), start = pb_now_ns();
    set_timer(PB_INNER_INTERVAL_NS);
    run();
    set_timer(0);
    preemptions = pb_preemptions() - preemptions - inner.preemptions;
    return (pb_span){pb_now_ns() - start, preemptions, inner.count, inner.speeds};
}

pb_span pb_time_run(void (*run)(void), bool with_inner_yardsticks) {
    pb_span span =
        with_inner_yardsticks && warmed_up ? span_with_inner_yardsticks(run) : span_of(run);
    span.ns = span.ns > overhead_ns + SHORTEST_NS ? span.ns - overhead_ns : SHORTEST_NS;
    return span;
}

static void do_nothing(void) {}

void pb_warm_up(void) {
    pb_choose_clock();
    for (int i = 0; i < WARM_UP_YARDSTICKS; i++) {
        pb_yardstick_ns();
    }
    uint64_t empty_ns[OVERHEAD_TRIALS];
    for (int i = 0; i < OVERHEAD_TRIALS; i++) {
        empty_ns[i] = span_of(do_nothing).ns;
    }
    qsort(empty_ns, OVERHEAD_TRIALS, sizeof *empty_ns, ascending);
    overhead_ns = empty_ns[0];
    struct sigaction action = {.sa_handler = run_inner_yardstick, .sa_flags = SA_RESTART};
    warmed_up = sigaction(SIGPROF, &action, NULL) == 0;
}
