/* The equations count positions from 1, and the code from 0. */
#include "families/broadcast/bgw.h"

enum { alpha, gamma_a };
/* Whatever the placement, the powers up to B are needed in both groups, and those from B + 2 to 2B
 * in the key's. The power B + 1 would open every header. */
enum { X_low, X_high, Y, V };
enum { d };
enum { C0, C_a };

static pb_points low_powers(const pb_elements *pk, pb_group group) {
    return pk->at[pb_group_of(pk->at[Y]) == group ? Y : X_low];
}

void pb_bgw_setup(pb_scalars *msk, pb_elements *pk, size_t A, size_t B, const pb_setting *in) {
    msk[alpha] = pb_random(1);
    msk[gamma_a] = pb_random(A);
    pb_scalars low = pb_progression(msk[alpha], msk[alpha], B);
    pb_scalars high = pb_progression(pb_raised(msk[alpha], B + 2), msk[alpha], B - 1);

    /* X_j = Y_j = alpha^j,  V_a = gamma_a,  Z = alpha^(B+1) */
    pk->at[X_low] = pb_lift(in->key[d], low);
    pk->at[X_high] = pb_lift(in->key[d], high);
    pk->at[Y] = pb_lift(in->ct[C0], low);
    pk->at[V] = pb_lift(in->ct[C_a], msk[gamma_a]);
    pk->gt = PB_GT_VECTOR(pb_gt_lift(pb_raised(msk[alpha], B + 1)));
}

/* d = gamma_a alpha^b */
void pb_bgw_keygen(pb_elements *key, const pb_scalars *msk, size_t a, size_t b,
                   const pb_setting *in) {
    pb_scalars exponent = pb_mul(pb_entry(msk[gamma_a], a), pb_raised(msk[alpha], b + 1));
    key->at[d] = pb_lift(in->key[d], exponent);
}

/* top - j for each j */
static pb_indices reflected(pb_indices positions, size_t top) {
    uint32_t *out = PB_NEW(uint32_t, positions.count);
    for (size_t i = 0; i < positions.count; i++) {
        out[i] = (uint32_t)(top - positions.at[i]);
    }
    return (pb_indices){positions.count, out};
}

pb_session_key pb_bgw_encrypt(pb_elements *ct, const pb_elements *pk, pb_blocks S,
                              const pb_setting *in) {
    pb_scalars t = pb_random(1);
    pb_points X = low_powers(pk, in->ct[C_a]);
    pb_points sums =
        pb_total_runs(PB_ONES, pb_pick(X, reflected(S.positions, X.count - 1)), S.ends);

    /* C0 = t,  C_a = t (V_a + sum over S_a of X_(B+1-j)),  K = t Z */
    ct->at[C0] = pb_lift(in->ct[C0], t);
    ct->at[C_a] = PB_COMBINE({t, pb_plus(pk->at[V], sums)});
    return (pb_session_key){.gt = pb_gt_power(pk->gt.at[0], t)};
}

/* K = C_a.Y_b - (d + sum over S_a but b of X_(B+1-j+b)).C0 */
pb_session_key pb_bgw_decrypt(const pb_elements *ct, const pb_receiver *me, size_t a, size_t b,
                              pb_indices S_a) {
    const pb_elements *pk = me->pk;
    pb_indices others = pb_without(S_a, (uint32_t)b);
    pb_indices before = {pb_members_below(others, b), others.at};
    pb_indices after = {others.count - before.count, others.at + before.count};
    pb_points high = pb_sum_over(pk->at[X_high], reflected(before, b - 1));
    pb_points low = pb_sum_over(pk->at[X_low], reflected(after, pk->at[X_low].count + b));
    pb_points sum = pb_total(PB_ONES, PB_JOIN(me->key->at[d], high, low));
    pb_points Y_b = pb_slice(low_powers(pk, pb_opposite_of(me->in->ct[C_a])), b, 1);
    return (pb_session_key){.gt = PB_PAIR({+1, PB_ONES, pb_slice(ct->at[C_a], a, 1), Y_b},
                                          {-1, PB_ONES, sum, ct->at[C0]})};
}
