/* R, R', C and C' hold a vector of two for each row or column, one after another. */
#include "families/broadcast/grid.h"

#include <math.h>

size_t pb_grid_side(const pb_setting *in) {
    return (size_t)ceil(sqrt((double)in->users));
}

/* E_x = r_x,  G_x = alpha_x in GT,  H_y = c_y */
void pb_grid_setup(pb_scalars *msk, pb_elements *pk, const pb_setting *in) {
    size_t m = pb_grid_side(in);
    for (int secret = r_x; secret <= c_y; secret++) {
        msk[secret] = pb_random(m);
    }
    pb_gt *G = PB_NEW(pb_gt, m);
    for (size_t x = 0; x < m; x++) {
        G[x] = pb_gt_lift(pb_entry(msk[alpha_x], x));
    }
    pk->gt = (pb_gt_vector){m, G};
    pk->at[E_x] = pb_lift(in->ct[R_x], msk[r_x]);
    pk->at[H_y] = pb_lift(in->ct[C_y], msk[c_y]);
}

pb_scalars pb_grid_secret(const pb_scalars *msk, uint32_t user) {
    size_t m = msk[r_x].count, x = user / m, y = user % m;
    return pb_add(pb_entry(msk[alpha_x], x), pb_mul(pb_entry(msk[r_x], x), pb_entry(msk[c_y], y)));
}

static pb_scalars copies_of(pb_scalars vector, size_t times) {
    return pb_pick_scalars(vector, pb_all_repeated(2, times));
}

/* Rows before i:  R_x = z,  R'_x = eta z,  B_x = b_x G_x,  with z, a_x and b_x at random.
 * Rows from i on: R_x = f_x E_x,  R'_x = eta f_x E_x,  B_x = K + a_x G_x,  with a_x = <f_x, q>.
 * f_i is at random, and each later f_x is a multiple of f. */
static pb_scalars encrypt_rows(pb_elements *ct, const pb_elements *pk, size_t i, pb_gt K,
                               pb_scalars eta, pb_scalars f, pb_scalars q) {
    size_t m = pk->gt.count;
    pb_scalars *f_x = PB_NEW(pb_scalars, m), *a_x = PB_NEW(pb_scalars, m);
    pb_gt *B = PB_NEW(pb_gt, m);
    for (size_t x = 0; x < i; x++) {
        a_x[x] = pb_random(1);
        B[x] = pb_gt_power(pk->gt.at[x], pb_random(1));
    }
    for (size_t x = i; x < m; x++) {
        f_x[x] = x == i ? pb_random(2) : pb_mul(pb_random(1), f);
        a_x[x] = pb_total_scalars(pb_mul(f_x[x], q));
        B[x] = pb_gt_multiply(K, pb_gt_power(pk->gt.at[x], a_x[x]));
    }
    pb_scalars z = pb_random(2 * i), all_f = pb_join_scalars(f_x + i, m - i);
    pb_points E = pb_pick(pb_slice(pk->at[E_x], i, m - i), pb_each_repeated(m - i, 2));
    pb_group rows = pb_group_of(E);
    ct->at[R_x] = PB_JOIN(pb_lift(rows, z), PB_COMBINE({all_f, E}));
    ct->at[R_prime] = PB_JOIN(pb_lift(rows, pb_mul(eta, z)), PB_COMBINE({pb_mul(eta, all_f), E}));
    ct->gt = (pb_gt_vector){m, B};
    return pb_join_scalars(a_x, m);
}

/* C_y = q_y H_y + eta w_y,  C'_y = w_y.  q_y is q from column j on. Before it, it is
 * q' = q + delta (-f_2, f_1), which only row i can tell from q. */
static void encrypt_columns(pb_elements *ct, const pb_elements *pk, size_t j, pb_scalars eta,
                            pb_scalars f, pb_scalars q) {
    size_t m = pk->gt.count;
    pb_scalars across_f = PB_JOIN_SCALARS(pb_negative(pb_entry(f, 1)), pb_entry(f, 0));
    pb_scalars q_prime = pb_add(q, pb_mul(pb_random(1), across_f));
    pb_scalars q_y = PB_JOIN_SCALARS(copies_of(q_prime, j), copies_of(q, m - j));
    pb_scalars w = pb_random(2 * m);
    pb_points H = pb_pick(pk->at[H_y], pb_each_repeated(m, 2));
    pb_group columns = pb_group_of(H);
    ct->at[C_y] = pb_plus(PB_COMBINE({q_y, H}), pb_lift(columns, pb_mul(eta, w)));
    ct->at[C_prime] = pb_lift(columns, w);
}

pb_session_key pb_grid_encrypt(pb_elements *ct, pb_scalars *a, const pb_elements *pk, uint32_t v,
                               const pb_setting *in) {
    size_t m = pk->gt.count;
    pb_gt K = pb_gt_power(pk->gt.at[0], pb_random(1));
    pb_scalars eta = pb_random(1), f = pb_random(2), q = pb_random(2);
    *a = encrypt_rows(ct, pk, v / m, K, eta, f, q);
    encrypt_columns(ct, pk, v % m, eta, f, q);
    ct->at[A_x] = pb_lift(in->ct[A_x], *a);
    return (pb_session_key){.gt = K};
}

pb_session_key pb_grid_decrypt(const pb_elements *ct, const pb_receiver *me, pb_points D,
                               const pb_pairings *own) {
    size_t m = ct->gt.count, x = me->user / m, y = me->user % m;
    const pb_pairings terms[] = {
        {+1, PB_ONES, pb_slice(ct->at[R_x], 2 * x, 2), pb_slice(ct->at[C_y], 2 * y, 2)},
        {-1, PB_ONES, pb_slice(ct->at[R_prime], 2 * x, 2), pb_slice(ct->at[C_prime], 2 * y, 2)},
        {-1, PB_ONES, D, pb_slice(ct->at[A_x], x, 1)},
        own ? *own : (pb_pairings){0},
    };
    return (pb_session_key){.gt = pb_gt_multiply(ct->gt.at[x], pb_pair(terms, own ? 4 : 3))};
}

pb_session_key pb_grid_encrypt_normally(pb_elements *ct, const pb_elements *pk, pb_indices S,
                                        const pb_setting *in) {
    return pb_scheme.encrypt_from(ct, pk, S, 0, in);
}

static bool opens_from(pb_decoder *decoder, const pb_elements *pk, pb_indices S, uint32_t v,
                       const pb_setting *in) {
    pb_mark mark = pb_here();
    pb_elements ct = {0};
    bool opens = pb_opens(decoder, &ct, pb_scheme.encrypt_from(&ct, pk, S, v, in));
    pb_release(mark);
    return opens;
}

/* Only user v's key tells index v from v + 1, so bisection ends at the decoder's highest key. */
pb_indices pb_grid_trace(pb_decoder *decoder, const pb_scalars *msk, const pb_elements *pk,
                         pb_indices S, const pb_setting *in) {
    (void)msk;
    uint32_t works = 0, fails = (uint32_t)in->users;
    if (!opens_from(decoder, pk, S, works, in)) {
        return pb_range(0, 0);
    }
    while (fails - works > 1) {
        uint32_t middle = (works + fails) / 2;
        *(opens_from(decoder, pk, S, middle, in) ? &works : &fails) = middle;
    }
    return pb_range(works, 1);
}
