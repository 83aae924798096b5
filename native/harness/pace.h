/* Times one run, and measures the machine's speed during it with yardsticks. */
#ifndef PB_PACE_H
#define PB_PACE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A run longer than this has yardsticks inside it, this far apart. */
#define PB_INNER_INTERVAL_NS UINT64_C(4000000)

typedef struct {
    uint64_t ns, preemptions;
    size_t inner_yardsticks;
    double inner_speeds; /* the sum of their reciprocals */
} pb_span;

/* Chooses the clock and warms up the CPU. Call it before any timing. */
void pb_warm_up(void);

/* The clock, less the time of yardsticks inside runs. */
uint64_t pb_now_ns(void);

pb_span pb_time_run(void (*run)(void), bool with_inner_yardsticks);

/* The time of a yardstick that no other process interrupted. It exits if there is none. */
uint64_t pb_yardstick_ns(void);

/* What one preemption adds to CPU time, judged by the yardsticks that were interrupted. */
uint64_t pb_preemption_cost_ns(void);

#endif
