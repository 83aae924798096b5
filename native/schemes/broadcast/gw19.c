/* GW19, section 3.1, without revocation: identity-based, with a constant header. y holds the
 * coefficients of the product of (X - id) over the recipients. */
#include "families/broadcast/identities.h"
#include "harness/families/broadcast.h"

/* alpha_i and w_i hold a value for each of i = 1 and 2. A name in _1 is followed by its twin. */
enum { alpha_i, w_i, u_1, u_2 };
enum { B, W, U, W_i, U_1, U_2 };
enum { D_1, D_2, D_3, E_1, E_2 };
enum { C1, C2, C3 };

static void setup(pb_scalars *msk, pb_elements *pk, const pb_setting *in) {
    pb_scalars b = pb_random(1), one_and_b = PB_JOIN_SCALARS(pb_constant(1), b);
    msk[alpha_i] = pb_random(2);
    msk[w_i] = pb_random(2);
    msk[u_1] = pb_random(in->bound + 1);
    msk[u_2] = pb_random(in->bound + 1);

    /* B = b,  W = w_1 + b w_2,  U_j = u_1j + b u_2j,  Z = alpha_1 + b alpha_2 */
    pk->at[B] = pb_lift(in->ct[C2], b);
    pk->at[W] = pb_lift(in->ct[C3], pb_total_scalars(pb_mul(one_and_b, msk[w_i])));
    pk->at[U] = pb_lift(in->ct[C3], pb_add(msk[u_1], pb_mul(b, msk[u_2])));
    pk->gt = PB_GT_VECTOR(pb_gt_lift(pb_total_scalars(pb_mul(one_and_b, msk[alpha_i]))));
    pk->at[W_i] = pb_lift(in->key[D_1], msk[w_i]);
    pk->at[U_1] = pb_lift(in->key[E_1], msk[u_1]);
    pk->at[U_2] = pb_lift(in->key[E_2], msk[u_2]);
}

/* D_i = alpha_i + r w_i,  D_3 = r,  E_ij = r (g_j w_i + u_ij - id^j u_i0) for j from 1 */
static void keygen(pb_elements *key, const pb_scalars *msk, uint32_t user, const pb_setting *in) {
    size_t L = in->bound;
    pb_scalars id = pb_identity(user), r = pb_random(1), g = pb_random(L);
    for (size_t i = 0; i < 2; i++) {
        pb_scalars w = pb_entry(msk[w_i], i), u = msk[u_1 + i];
        pb_scalars tagged = pb_add(pb_mul(g, w), pb_slice_scalars(u, 1, L));
        pb_scalars E = pb_mul(r, pb_sub(tagged, pb_progression(pb_mul(id, pb_entry(u, 0)), id, L)));
        key->at[D_1 + i] = pb_lift(in->key[D_1], pb_add(pb_entry(msk[alpha_i], i), pb_mul(r, w)));
        key->at[E_1 + i] = pb_lift(in->key[E_1], E);
    }
    key->at[D_3] = pb_lift(in->key[D_3], r);
    key->scalars = g;
}

/* C1 = s,  C2 = s B,  C3 = s (c W + sum of y_j U_j),  K = s Z */
static pb_session_key encrypt(pb_elements *ct, const pb_elements *pk, pb_indices S,
                              const pb_setting *in) {
    pb_scalars s = pb_random(1), c = pb_random(1), y = pb_from_roots(pb_identities(S));
    pb_points sum = pb_total(pb_mul(s, y), pb_slice(pk->at[U], 0, y.count));
    ct->scalars = c;
    ct->at[C1] = pb_lift(in->ct[C1], s);
    ct->at[C2] = PB_COMBINE({s, pk->at[B]});
    ct->at[C3] = PB_COMBINE({pb_mul(s, c), pk->at[W]}, {pb_constant(1), sum});
    return (pb_session_key){.gt = pb_gt_power(pk->gt.at[0], s)};
}

/* theta = 1 / (sum of y_j g_j - c),  W_i = D_i - sum of theta y_j E_ij,  for j from 1
 * K = W_1.C1 + W_2.C2 + theta D_3.C3 */
static pb_session_key decrypt(const pb_elements *ct, const pb_receiver *me) {
    const pb_points *key = me->key->at;
    size_t k = me->S.count;
    pb_scalars y = pb_slice_scalars(pb_from_roots(pb_identities(me->S)), 1, k);
    pb_scalars g = pb_slice_scalars(me->key->scalars, 0, k);
    pb_scalars theta = pb_inverse(pb_sub(pb_total_scalars(pb_mul(y, g)), ct->scalars));
    pb_scalars weights = pb_mul(pb_negative(theta), y);
    pb_points W_1 = pb_plus(key[D_1], pb_total(weights, pb_slice(key[E_1], 0, k)));
    pb_points W_2 = pb_plus(key[D_2], pb_total(weights, pb_slice(key[E_2], 0, k)));
    return (pb_session_key){.gt = PB_PAIR({+1, PB_ONES, W_1, ct->at[C1]},
                                          {+1, PB_ONES, W_2, ct->at[C2]},
                                          {+1, theta, key[D_3], ct->at[C3]})};
}

const pb_broadcast pb_scheme = {
    .key = {"D_1", "D_2", "D_3", "E_1j", "E_2j"},
    .ct = {"C1", "C2", "C3"},
    .public_use = {[B] = PB_FIXED_BASES, [W] = PB_FIXED_BASES, [U] = PB_GROWING_BASES},
    .paired = {[D_3] = true},
    .setup = setup,
    .keygen = keygen,
    .encrypt = encrypt,
    .decrypt = decrypt,
};
