#include "harness/clock.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

#include "harness/yardstick.h"

enum { CLOCK_TRIALS = 10 };
/* A clock that counts in ticks says little about a shorter span. */
#define COARSE_SPAN_NS UINT64_C(300000000)

static clockid_t chosen = CLOCK_THREAD_CPUTIME_ID;
static uint64_t elapsed_at_choice, cpu_at_choice;

static uint64_t read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

void pb_refuse_host(const char *cause) {
    fprintf(stderr, "The host is too busy to measure on: %s.\n", cause);
    exit(1);
}

void pb_pin(int cpu) {
    cpu_set_t cpus;
    if (cpu == PB_LAST_CPU && sched_getaffinity(0, sizeof cpus, &cpus) == 0) {
        for (cpu = CPU_SETSIZE - 1; !CPU_ISSET(cpu, &cpus); cpu--) {
        }
    }
    CPU_ZERO(&cpus);
    CPU_SET(cpu, &cpus);
    if (sched_setaffinity(0, sizeof cpus, &cpus) != 0) {
        perror("cannot pin the process to one CPU");
        exit(1);
    }
}

void pb_choose_clock(void) {
    int standstills = 0;
    for (int i = 0; i < CLOCK_TRIALS; i++) {
        uint64_t before = read_clock(CLOCK_THREAD_CPUTIME_ID);
        pb_run_yardstick();
        standstills += read_clock(CLOCK_THREAD_CPUTIME_ID) == before;
    }
    if (standstills > CLOCK_TRIALS / 2) {
        chosen = CLOCK_MONOTONIC;
        elapsed_at_choice = read_clock(CLOCK_MONOTONIC);
        cpu_at_choice = read_clock(CLOCK_THREAD_CPUTIME_ID);
    }
}

void pb_check_clock(void) {
    if (chosen == CLOCK_MONOTONIC) {
        uint64_t elapsed = read_clock(CLOCK_MONOTONIC) - elapsed_at_choice;
        uint64_t own = read_clock(CLOCK_THREAD_CPUTIME_ID) - cpu_at_choice;
        if (elapsed > COARSE_SPAN_NS && own < elapsed / 100 * 85) {
            pb_refuse_host("another process shares the CPU, and this kernel counts CPU time too "
                           "coarsely to leave it out");
        }
    }
}

uint64_t pb_clock_ns(void) {
    return read_clock(chosen);
}

uint64_t pb_preemptions(void) {
    struct rusage usage;
    getrusage(RUSAGE_THREAD, &usage);
    return (uint64_t)usage.ru_nivcsw;
}
