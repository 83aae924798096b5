/* The yardstick: a fixed piece of work, the same for every curve, timed around each sample to show
 * how fast the machine was at that moment. */
#ifndef PB_YARDSTICK_H
#define PB_YARDSTICK_H

#include <stdint.h>

/* Part of the testbed. Raise it with any change to the work. */
#define PB_YARDSTICK_VERSION 1

/* The CPU time of this process. It stands still while another has the CPU, which no yardstick
 * could correct for. */
uint64_t pb_now_ns(void);

uint64_t pb_yardstick_ns(void);

/* Pins the process to the last CPU that it may use, and runs until that CPU is up to speed. */
void pb_settle(void);

#endif
