#include "harness/yardstick.h"

#include <gmp.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { LIMBS = 6, MULTIPLICATIONS = 3000, SETTLING_YARDSTICKS = 20 };

uint64_t pb_now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

uint64_t pb_yardstick_ns(void) {
    /* Aligned, so that the time does not depend on where the linker put it. */
    static _Alignas(4096) mp_limb_t limbs[3][16];
    for (int i = 0; i < 2 * LIMBS; i++) {
        limbs[0][i] = limbs[2][i] = 0x9e3779b97f4a7c15 * (mp_limb_t)(2 * i + 1);
    }
    uint64_t start = pb_now_ns();
    /* Each product's middle limbs are the next one's operand. */
    for (int i = 0; i < MULTIPLICATIONS; i++) {
        mpn_mul_n(limbs[(i + 1) % 2], limbs[i % 2] + LIMBS / 2, limbs[2], LIMBS);
    }
    return pb_now_ns() - start;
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
        pb_yardstick_ns();
    }
}
