/* Elements of GT. */
#include "arith/arithmetic.h"

pb_gt pb_gt_power(pb_gt base, pb_scalars exponent) {
    pb_gt out = PB_ZEROS(struct pb_target, 1);
    pb_counts[base->table ? PB_GT_FIXED_EXPS : PB_GT_VARIABLE_EXPS]++;
    pb_chosen->power(out->value, base, exponent.at);
    return out;
}

pb_gt pb_gt_lift(pb_scalars exponent) {
    struct pb_target generator = {0};
    gt_get_gen(generator.value);
    return pb_gt_power(&generator, exponent);
}

pb_gt pb_gt_multiply(pb_gt a, pb_gt b) {
    pb_gt out = PB_ZEROS(struct pb_target, 1);
    gt_mul(out->value, a->value, b->value);
    return out;
}

pb_gt pb_gt_divide(pb_gt a, pb_gt b) {
    struct pb_target inverse = {0};
    gt_inv(inverse.value, b->value);
    return pb_gt_multiply(a, &inverse);
}

bool pb_gt_equal(pb_gt a, pb_gt b) {
    return gt_cmp(a->value, b->value) == RLC_EQ;
}

pb_name pb_encode_gt(pb_gt element, bool compressed) {
    int length = gt_size_bin(element->value, compressed);
    uint8_t *bytes = PB_NEW(uint8_t, (size_t)length);
    gt_write_bin(bytes, length, element->value, compressed);
    return (pb_name){(size_t)length, bytes};
}
