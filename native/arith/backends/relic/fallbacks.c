/* RELIC's hash and exponentiation in GT, for the arithmetics that have none of their own. */
#include "arith/backends/relic/groups.h"

void pb_naive_hash(const pb_group_ops *group, dig_t *out, pb_names names) {
    for (size_t i = 0; i < names.count; i++) {
        group->hash(out + i * group->limbs, names.at[i]);
    }
}

void pb_power_without_table(pb_gt out, const struct pb_target *base, const pb_scalar *exponent) {
    bn_t number;
    pb_to_bn(number, exponent);
    /* gt_exp would call gt_exp_dig for short exponents, which has a wrong loop bound in 0.6.0. */
    PB_GT_FIELD(exp_cyc)(out->value, base->value, number);
}
