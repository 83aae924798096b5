/* `tuned`: our algorithms on RELIC's fields. docs/arithmetic.md describes them. */
#include "arith/tuned/tuned.h"

#include "arith/tuned/curve/glv_gls.h"
#include "arith/tuned/pairing/lines.h"

static void start(void) {
    static bool started;
    if (!started) {
        pb_start_glv();
        pb_start_fields();
        pb_start_sqrt();
        pb_start_lines();
        started = true;
    }
}

const pb_arithmetic pb_tuned = {
    .name = "tuned",
    .start = start,
    .sum = pb_tuned_sum,
    .hash = pb_tuned_hash,
    .read = pb_tuned_read,
    .polynomials = &pb_product_tree,
    .pair = pb_tuned_pair,
    .power = pb_tuned_power,
    .base_tables = &pb_window_tables,
    .target_tables = &pb_gt_window_tables,
    .line_tables = &pb_stored_lines,
};
