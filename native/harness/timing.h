/* Sampling one operation. */
#ifndef PB_TIMING_H
#define PB_TIMING_H

#include "arith/control.h"

typedef struct {
    size_t least, most;
    uint64_t enough_ns, limit_ns;
    uint64_t quiet_ns; /* the slowest yardstick that counts as quiet */
} pb_sampling;

typedef struct {
    const char *name;
    void (*run)(void);
    void (*check)(void); /* not timed; after every run; may be NULL */
} pb_operation;

typedef struct {
    const char *name;
    size_t samples;
    uint64_t *samples_ns;
    uint64_t *yardsticks_ns;       /* one more: sample i lies between i and i + 1 */
    uint64_t *inner_yardsticks_ns; /* their mean over a long sample, with both ends; else 0 */
    uint64_t *preemption_ns;       /* the part of each sample that went into switching processes */
    uint64_t counts[PB_COUNTER_COUNT];
} pb_timing;

/* A run this long gains nothing from a warm-up, so even the first is a sample. */
#define PB_LONG_NS UINT64_C(2000000000)

/* Runs the operation once to warm up and to count, then samples it. Each run's results replace the
 * last one's, so those that remain, and go on to be checked, come from a timed run. */
pb_timing pb_time(pb_operation operation, pb_sampling sampling);

/* Reduces sample i to `ns`, and its cost of preemption in proportion. */
void pb_shorten_sample(pb_timing *timing, size_t i, uint64_t ns);

#endif
