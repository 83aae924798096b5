/* `plain`: each multiplication and each pairing on its own, with no tables. */
#include "arith/backends/relic/groups.h"

static void pair(pb_gt out, const pb_pairing *pairings, size_t count) {
    gt_set_unity(out->value);
    for (size_t i = 0; i < count; i++) {
        g1_t p;
        g2_t q;
        gt_t factor;
        pb_g1_load(p, pairings[i].g1);
        pb_g2_load(q, pairings[i].g2);
        pb_counts[PB_FINAL_EXPS]++;
        pc_map(factor, p, q);
        gt_mul(out->value, out->value, factor);
    }
}

const pb_arithmetic pb_plain = {
    .name = "plain",
    .sum = pb_naive_sum,
    .hash = pb_naive_hash,
    .read = pb_naive_read,
    .polynomials = &pb_schoolbook,
    .pair = pair,
    .power = pb_power_without_table,
};
