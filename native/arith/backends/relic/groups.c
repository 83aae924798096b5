/* Start-up, and RELIC's routines behind one interface for G1 and G2. */
#include "arith/backends/relic/groups.h"

#define TEXT(token) #token
#define TEXT_OF(macro) TEXT(macro)

_Static_assert(sizeof(dig_t[PB_G2_LIMBS]) <= sizeof(dig_t[PB_MOST_LIMBS]), "every point fits");
_Static_assert(RLC_DIG == 64 && GMP_NUMB_BITS == 64, "limbs are shared between RELIC and GMP");
_Static_assert(sizeof(fp_t) == RLC_FP_DIGS * sizeof(dig_t), "field elements lie side by side");

void pb_to_bn(bn_t out, const pb_scalar *scalar) {
    bn_new(out);
    bn_read_raw(out, scalar->limb, (int)pb_order_limbs);
}

void pb_write_coordinates(uint8_t *out, const dig_t *coordinates, size_t count) {
    for (size_t i = 0; i < count; i++) {
        fp_write_bin(out + i * RLC_FP_BYTES, RLC_FP_BYTES, coordinates + i * RLC_FP_DIGS);
    }
}

bool pb_read_coordinates(dig_t *out, const uint8_t *bytes, size_t count) {
    bn_t number;
    bn_new(number);
    for (size_t i = 0; i < count; i++) {
        bn_read_bin(number, bytes + i * RLC_FP_BYTES, RLC_FP_BYTES);
        if (bn_cmp(number, &core_get()->prime) != RLC_LT) {
            return false;
        }
        fp_read_bin(out + i * RLC_FP_DIGS, bytes + i * RLC_FP_BYTES, RLC_FP_BYTES);
    }
    return true;
}

bool pb_sign_of_y(const dig_t *y, size_t degree) {
    while (degree > 1 && fp_is_zero(y + (degree - 1) * RLC_FP_DIGS)) {
        degree--;
    }
    bn_t twice;
    bn_new(twice);
    fp_prime_back(twice, y + (degree - 1) * RLC_FP_DIGS);
    bn_dbl(twice, twice);
    return bn_cmp(twice, &core_get()->prime) == RLC_GT;
}

#define ID PB_G1
#define DEGREE 1
#define CURVE(name) ep_##name
#define FIELD(name) fp_##name
#define LIMBS PB_G1_LIMBS
#define GROUP_OPS pb_g1
#define RELIC(name) g1_##name
#define OWN(name) pb_g1_##name
#include "arith/backends/relic/group_template.h"

#define ID PB_G2
#define DEGREE PB_G2_DEGREE
#define CURVE(name) PB_G2_CURVE(name)
#define FIELD(name) PB_G2_FIELD(name)
#define LIMBS PB_G2_LIMBS
#define GROUP_OPS pb_g2
#define RELIC(name) g2_##name
#define OWN(name) pb_g2_##name
#include "arith/backends/relic/group_template.h"

const pb_group_ops *const pb_ops_by_group[2] = {&pb_g1, &pb_g2};

void pb_start(void) {
    if (core_init() != RLC_OK || pc_param_set_any() != RLC_OK) {
        pb_fail("RELIC did not start");
    }
    /* Two curves can share a field size, and differ in one build option. */
    if (ep_param_get() != PB_CURVE) {
        pb_fail("RELIC was built for another curve than " TEXT_OF(PB_CURVE));
    }
    bn_t order;
    bn_new(order);
    pc_get_ord(order);
    pb_start_scalars(order->dp, (size_t)order->used);
    pb_start_random();
}
