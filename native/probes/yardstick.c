/* yardstick [CPU]: prints a second of yardsticks, for a first idea of a testbed's nominal speed. */
#include "harness/yardstick.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "harness/clock.h"
#include "harness/pace.h"

int main(int count, char **words) {
    pb_pin(count > 1 ? atoi(words[1]) : PB_LAST_CPU);
    pb_warm_up();
    uint64_t end = pb_now_ns() + 1000000000;
    printf("{\"version\": %d, \"yardsticks_ns\": [%" PRIu64, PB_YARDSTICK_VERSION,
           pb_yardstick_ns());
    while (pb_now_ns() < end) {
        printf(", %" PRIu64, pb_yardstick_ns());
    }
    puts("]}");
    return 0;
}
