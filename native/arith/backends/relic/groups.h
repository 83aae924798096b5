/* The pairing groups, in RELIC's types. */
#ifndef PB_RELIC_GROUPS_H
#define PB_RELIC_GROUPS_H

#include <relic.h>

#include "arith/arithmetic.h"

/* G2 lies over Fp2 where the embedding degree is 12, and over Fp4 where it is 24. */
#if FP_PRIME == 315 || FP_PRIME == 509
#define PB_G2_DEGREE 4
#define PB_G2_FIELD(name) fp4_##name
#else
#define PB_G2_DEGREE 2
#define PB_G2_FIELD(name) fp2_##name
#endif
#define PB_G2_CURVE(name) RLC_CAT(RLC_G2_LOWER, name)
#define PB_GT_FIELD(name) RLC_CAT(RLC_GT_LOWER, name)

enum { PB_G1_LIMBS = 2 * RLC_FP_DIGS, PB_G2_LIMBS = PB_G2_DEGREE * PB_G1_LIMBS };

struct pb_target {
    gt_t value;
    const void *table;
};

extern const pb_group_ops pb_g1, pb_g2;

void pb_to_bn(bn_t out, const pb_scalar *scalar);
void pb_g1_load(g1_t out, const dig_t *point);
void pb_g2_load(g2_t out, const dig_t *point);
void pb_g1_save(dig_t *out, g1_t point);
void pb_g2_save(dig_t *out, g2_t point);

/* Elements of Fp, side by side. Reading is false if one is not below p. */
void pb_write_coordinates(uint8_t *out, const dig_t *coordinates, size_t count);
bool pb_read_coordinates(dig_t *out, const uint8_t *bytes, size_t count);

/* The sign of y: whether its last coordinate that is not zero is above p / 2. */
bool pb_sign_of_y(const dig_t *y, size_t degree);

/* fallbacks.c */
void pb_naive_hash(const pb_group_ops *group, dig_t *out, pb_names names);
void pb_power_without_table(pb_gt out, const struct pb_target *base, const pb_scalar *exponent);

#endif
