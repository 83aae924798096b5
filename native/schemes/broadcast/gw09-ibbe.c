/* GW09, section 4.1: identity-based and adaptively secure. The header carries a tag polynomial F.
 */
#include "families/broadcast/gentry_waters.h"

/* A_j = alpha^j from j = 1, in the header's group and in the key's. */
enum { A_ct = PB_GW_PARTS, A_key };

static void setup(pb_scalars *msk, pb_elements *pk, const pb_setting *in) {
    pb_scalars top = pb_gw_setup(msk, pk, in);
    pb_scalars A = pb_progression(msk[alpha], msk[alpha], in->bound);
    pk->at[A_ct] = pb_lift(in->ct[C1], A);
    pk->at[A_key] = pb_lift(in->key[h], pb_slice_scalars(A, 0, in->bound - 2));
    /* Z = beta gamma alpha^(L-1) */
    pk->gt = PB_GT_VECTOR(pb_gt_lift(pb_mul(top, msk[gamma_])));
}

/* f(alpha). The generator stands for A_0. */
static pb_points at_alpha(pb_scalars f, pb_points A) {
    pb_points rest = pb_total(pb_slice_scalars(f, 1, f.count - 1), pb_slice(A, 0, f.count - 1));
    return pb_plus(pb_lift(pb_group_of(A), pb_entry(f, 0)), rest);
}

static pb_session_key encrypt(pb_elements *ct, const pb_elements *pk, pb_indices S,
                              const pb_setting *in) {
    size_t L = in->bound;
    pb_scalars t = pb_random(1), Pad = pb_gw_padding(S, in), one = pb_constant(1);
    /* F = 1 + R Pad, for a random R with k coefficients */
    pb_scalars F = pb_scaled_but_one(pb_multiply_polynomials(pb_random(S.count), Pad), one, 0, one);
    pb_scalars t_F = pb_mul(t, F);

    /* C3 = t F(alpha),  C4 = (t alpha F(alpha)).(beta alpha^(L-2)),  K = t Z */
    pb_gw_encrypt(ct, pk, S, Pad, t);
    ct->scalars = F;
    ct->at[C3] = at_alpha(t_F, pk->at[A_ct]);
    ct->gt = PB_GT_VECTOR(
        PB_PAIR({+1, PB_ONES, pb_total(t_F, pk->at[A_ct]), pb_slice(pk->at[B_key], L - 2, 1)}));
    return (pb_session_key){.gt = pb_gt_power(pk->gt.at[0], t)};
}

/* c = -r / F(id),  G(X) = (F(X) - F(id)) / (X - id)
 * K = C1.(h + c G(alpha)) + (C2 + c C3).(beta Q(alpha)) - c C4 */
static pb_session_key decrypt(const pb_elements *ct, const pb_receiver *me) {
    pb_scalars id = pb_identity(me->user), F = ct->scalars;
    pb_scalars minus_c = pb_mul(me->key->scalars, pb_inverse(pb_evaluate(F, id)));
    pb_scalars c = pb_negative(minus_c);
    pb_points c_G = at_alpha(pb_mul(c, pb_divide_linear(F, id)), me->pk->at[A_key]);
    pb_points mixed = PB_COMBINE({pb_constant(1), ct->at[C2]}, {c, ct->at[C3]});
    pb_gt paired = PB_PAIR({+1, PB_ONES, ct->at[C1], pb_plus(me->key->at[h], c_G)},
                           {+1, PB_ONES, mixed, pb_gw_quotient(me, id)});
    return (pb_session_key){.gt = pb_gt_multiply(paired, pb_gt_power(ct->gt.at[0], minus_c))};
}

const pb_broadcast pb_scheme = {
    .key = {"h"},
    .ct = {"C1", "C2", "C3"},
    .public_use = {[Gamma] = PB_FIXED_BASES, [B_ct] = PB_GROWING_BASES, [A_ct] = PB_GROWING_BASES},
    .setup = setup,
    .keygen = pb_gw_keygen,
    .encrypt = encrypt,
    .decrypt = decrypt,
};
