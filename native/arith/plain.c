/* `plain`: each multiplication and each pairing on its own, with no tables. */
#include "arith/arithmetic.h"

static void sum(const pb_source *group, dig_t *out, pb_sums sums) {
    for (size_t s = 0; s < sums.count; s++) {
        pb_mark mark = pb_here();
        size_t start = pb_start_of(sums.ends, s), count = sums.ends[s] - start;
        dig_t *parts = PB_NEW(dig_t, count * group->limbs);
        for (size_t i = 0; i < count; i++) {
            const pb_product *product = &sums.products[start + i];
            if (pb_is_one(product->scalar)) {
                mpn_copyi(parts + i * group->limbs, product->point, (mp_size_t)group->limbs);
            } else {
                pb_counts[PB_G1_VARIABLE_MULS + group->id]++;
                group->multiply(parts + i * group->limbs, product);
            }
        }
        group->add_all(out + s * group->limbs, parts, count);
        pb_release(mark);
    }
}

void pb_hash_singly(const pb_source *group, dig_t *out, pb_names names) {
    for (size_t i = 0; i < names.count; i++) {
        group->hash(out + i * group->limbs, names.at[i]);
    }
}

static void pair(gt_t out, const pb_pairing *pairings, size_t count) {
    gt_set_unity(out);
    for (size_t i = 0; i < count; i++) {
        g1_t p;
        g2_t q;
        gt_t factor;
        pb_g1_load(p, pairings[i].g1);
        pb_g2_load(q, pairings[i].g2);
        pb_counts[PB_FINAL_EXPS]++;
        pc_map(factor, p, q);
        gt_mul(out, out, factor);
    }
}

void pb_power_without_table(gt_t out, const struct pb_target *base, const pb_scalar *exponent) {
    bn_t number;
    pb_to_bn(number, exponent);
    /* This is gt_exp without its turn to gt_exp_dig, whose loop bound RELIC mended after 0.6.0. */
    RLC_CAT(RLC_GT_LOWER, exp_cyc)(out, base->value, number);
}

const pb_arithmetic pb_plain = {
    .name = "plain",
    .sum = sum,
    .hash = pb_hash_singly,
    .pair = pair,
    .power = pb_power_without_table,
};
