/* The one clock of samples and yardsticks, and the CPU that they run on. */
#ifndef PB_CLOCK_H
#define PB_CLOCK_H

#include <stdint.h>

enum { PB_LAST_CPU = -1 };

/* Pins the process to that CPU, or to the last that it may use. */
void pb_pin(int cpu);

/* Falls back on elapsed time where the kernel counts CPU time in ticks, as sandboxes may. */
void pb_choose_clock(void);

/* Exits if elapsed time is the clock and other processes have had a share of it. */
void pb_check_clock(void);

/* CPU time, which stands still while another process has the CPU. */
uint64_t pb_clock_ns(void);

/* How often the kernel has given the CPU to another process. */
uint64_t pb_preemptions(void);

/* Exits, saying what keeps this host from giving a sound figure. */
_Noreturn void pb_refuse_host(const char *cause);

#endif
