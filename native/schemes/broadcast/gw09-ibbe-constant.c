/* GW09, section 4.3.1: the identity-based scheme with no tag, and so with a constant header. */
#include "families/broadcast/gentry_waters.h"

enum { Z, W };

/* Z = beta gamma alpha^(L-1),  W = beta alpha^(L-1) */
static void setup(pb_scalars *msk, pb_elements *pk, const pb_setting *in) {
    pb_scalars top = pb_gw_setup(msk, pk, in);
    pk->gt = PB_GT_VECTOR([Z] = pb_gt_lift(pb_mul(top, msk[gamma_])), [W] = pb_gt_lift(top));
}

/* C3 = t,  C4 = t W,  K = t Z */
static pb_session_key encrypt(pb_elements *ct, const pb_elements *pk, pb_indices S,
                              const pb_setting *in) {
    pb_scalars t = pb_random(1);
    pb_gw_encrypt(ct, pk, S, pb_gw_padding(S, in), t);
    ct->at[C3] = pb_lift(in->ct[C3], t);
    ct->gt = PB_GT_VECTOR(pb_gt_power(pk->gt.at[W], t));
    return (pb_session_key){.gt = pb_gt_power(pk->gt.at[Z], t)};
}

/* K = C1.h + (C2 - r C3).(beta Q(alpha)) + r C4 */
static pb_session_key decrypt(const pb_elements *ct, const pb_receiver *me) {
    pb_scalars r = me->key->scalars;
    pb_points mixed = PB_COMBINE({pb_constant(1), ct->at[C2]}, {pb_negative(r), ct->at[C3]});
    pb_gt paired = PB_PAIR({+1, PB_ONES, ct->at[C1], me->key->at[h]},
                           {+1, PB_ONES, mixed, pb_gw_quotient(me, pb_identity(me->user))});
    return (pb_session_key){.gt = pb_gt_multiply(paired, pb_gt_power(ct->gt.at[0], r))};
}

const pb_broadcast pb_scheme = {
    .key = {"h"},
    .ct = {"C1", "C2", "C3"},
    .public_use = {[Gamma] = PB_FIXED_BASES, [B_ct] = PB_GROWING_BASES},
    .paired = {[h] = true},
    .setup = setup,
    .keygen = pb_gw_keygen,
    .encrypt = encrypt,
    .decrypt = decrypt,
};
