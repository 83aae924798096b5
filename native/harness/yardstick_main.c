/* Prints a second of yardsticks, from which a testbed's nominal speed is taken. */
#include <inttypes.h>
#include <stdio.h>

#include "harness/yardstick.h"

int main(void) {
    pb_settle();
    uint64_t end = pb_now_ns() + 1000000000;
    printf("{\"version\": %d, \"yardsticks_ns\": [%" PRIu64, PB_YARDSTICK_VERSION,
           pb_yardstick_ns());
    while (pb_now_ns() < end) {
        printf(", %" PRIu64, pb_yardstick_ns());
    }
    puts("]}");
    return 0;
}
