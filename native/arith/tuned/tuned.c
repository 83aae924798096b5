/* `tuned`: our algorithms on RELIC's field arithmetic.
 *
 *   field/    one interface to Fp, Fp2 and Fp4; batch inversion; square roots
 *   curve/    MSM by Straus with wNAF, by Pippenger and from fixed-base tables; GLV and GLS;
 *             hash to curve; cofactor clearing and subgroup membership
 *   pairing/  the multi-Miller loop, precomputed lines, fixed-base exponentiation in GT */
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
