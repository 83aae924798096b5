#ifndef PB_TEST_CHECK_H
#define PB_TEST_CHECK_H

#include <stdio.h>

#include "arith/control.h"

#define CHECK(condition)                                                                           \
    ((condition) ? (void)0 : pb_fail("%s:%d: %s: %s", __FILE__, __LINE__, __func__, #condition))

/* Runs a test from a fixed seed, and names it for the caller. */
#define RUN(test)                                                                                  \
    do {                                                                                           \
        pb_mark mark = pb_here();                                                                  \
        pb_seed(__LINE__);                                                                         \
        test;                                                                                      \
        pb_release(mark);                                                                          \
        puts("ok " #test);                                                                         \
    } while (0)

static inline size_t below(size_t bound) {
    return pb_scalar_random().limb[0] % bound;
}

#endif
