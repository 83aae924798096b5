#include "harness/yardstick.h"

#include <gmp.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { LIMBS = 6, SLICES = 5, MULTIPLICATIONS_PER_SLICE = 600, SETTLING_YARDSTICKS = 20 };

static clockid_t own_clock = CLOCK_THREAD_CPUTIME_ID;

static uint64_t read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

uint64_t pb_now_ns(void) {
    return read_clock(own_clock);
}

static uint64_t slice_ns(void) {
    /* Aligned, so that the time does not depend on where the linker put it. */
    static _Alignas(4096) mp_limb_t limbs[3][16];
    for (int i = 0; i < 2 * LIMBS; i++) {
        limbs[0][i] = limbs[2][i] = 0x9e3779b97f4a7c15 * (mp_limb_t)(2 * i + 1);
    }
    uint64_t start = read_clock(CLOCK_MONOTONIC);
    /* Each product's middle limbs are the next one's operand. */
    for (int i = 0; i < MULTIPLICATIONS_PER_SLICE; i++) {
        mpn_mul_n(limbs[(i + 1) % 2], limbs[i % 2] + LIMBS / 2, limbs[2], LIMBS);
    }
    return read_clock(CLOCK_MONOTONIC) - start;
}

/* The median slice stands for all. One pause of a few milliseconds would otherwise make the machine
 * look thirty times slower, and so the samples beside it thirty times faster. */
uint64_t pb_yardstick_ns(void) {
    uint64_t sorted[SLICES];
    for (int count = 0; count < SLICES; count++) {
        uint64_t slice = slice_ns();
        int place = count;
        for (; place > 0 && sorted[place - 1] > slice; place--) {
            sorted[place] = sorted[place - 1];
        }
        sorted[place] = slice;
    }
    return SLICES * sorted[SLICES / 2];
}

static int pin(void) {
    cpu_set_t cpus;
    if (sched_getaffinity(0, sizeof cpus, &cpus) != 0) {
        return -1;
    }
    int last = CPU_SETSIZE - 1;
    while (!CPU_ISSET(last, &cpus)) {
        last--;
    }
    CPU_ZERO(&cpus);
    CPU_SET(last, &cpus);
    return sched_setaffinity(0, sizeof cpus, &cpus);
}

void pb_settle(void) {
    if (pin() != 0) {
        perror("cannot pin the process to one CPU");
        exit(1);
    }
    for (int i = 0; i < SETTLING_YARDSTICKS; i++) {
        uint64_t before = pb_now_ns();
        pb_yardstick_ns();
        /* Sandboxed kernels may count CPU time in ticks, which are longer than most samples. */
        if (pb_now_ns() == before) {
            own_clock = CLOCK_MONOTONIC;
        }
    }
}
