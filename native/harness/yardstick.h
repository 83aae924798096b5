/* The yardstick: a fixed piece of work, the same for every curve, timed around each sample to show
 * how fast the machine was at that moment. It calls no library. */
#ifndef PB_YARDSTICK_H
#define PB_YARDSTICK_H

/* Part of the testbed. Raise it with any change to the work. */
#define PB_YARDSTICK_VERSION 2

void pb_run_yardstick(void);

#endif
