/* GKSW10, section 5.2: GKSW09 with a recipient set. S_x holds the columns of row x's own members:
 * with one set for all rows, an outsider in any member's column would decrypt. */
#include "families/broadcast/grid.h"

enum { u_y = PB_GRID_SECRETS };
enum { U_y = PB_GRID_PARTS };
enum { D_l, D_prime };
enum { T_x = PB_GRID_HEADER_PARTS };

static void setup(pb_scalars *msk, pb_elements *pk, const pb_setting *in) {
    pb_grid_setup(msk, pk, in);
    msk[u_y] = pb_random(pb_grid_side(in));
    pk->at[U_y] = pb_lift(in->ct[T_x], msk[u_y]);
}

/* D_y = alpha_x + r_x c_y + d u_y,  D_l = d u_l in the other columns,  D' = d */
static void keygen(pb_elements *key, const pb_scalars *msk, uint32_t u, const pb_setting *in) {
    pb_scalars d = pb_random(1);
    size_t y = u % pb_grid_side(in);
    key->at[D_l] = pb_lift(in->key[D_l], pb_scaled_but_one(msk[u_y], d, y, pb_grid_secret(msk, u)));
    key->at[D_prime] = pb_lift(in->key[D_prime], d);
}

/* T_x = a_x (sum over S_x of U_l) */
static pb_session_key encrypt_from(pb_elements *ct, const pb_elements *pk, pb_indices S, uint32_t v,
                                   const pb_setting *in) {
    size_t m = pb_grid_side(in);
    pb_blocks rows = pb_into_blocks(S, m, m);
    pb_points sums = pb_total_runs(PB_ONES, pb_pick(pk->at[U_y], rows.positions), rows.ends);
    pb_scalars a;
    pb_session_key K = pb_grid_encrypt(ct, &a, pk, v, in);
    ct->at[T_x] = PB_COMBINE({a, sums});
    return K;
}

/* K = B_x + R_x.C_y - R'_x.C'_y - A_x.(D_y + sum over S_x but y of D_l) + T_x.D' */
static pb_session_key decrypt(const pb_elements *ct, const pb_receiver *me) {
    size_t m = pb_grid_side(me->in), x = me->user / m, y = me->user % m;
    pb_indices columns = pb_with(pb_positions_beside(me->S, me->user, m), (uint32_t)y);
    pb_pairings own = {+1, PB_ONES, me->key->at[D_prime], pb_slice(ct->at[T_x], x, 1)};
    return pb_grid_decrypt(ct, me, pb_sum_over(me->key->at[D_l], columns), &own);
}

const pb_broadcast pb_scheme = {
    .key = {"D_l", "D'"},
    .ct = {"R_x", "R'_x", "C_y", "C'_y", "A_x", "T_x"},
    .public_use = {[E_x] = PB_GROWING_BASES, [H_y] = PB_GROWING_BASES},
    .paired = {[D_prime] = true},
    .setup = setup,
    .keygen = keygen,
    .encrypt = pb_grid_encrypt_normally,
    .decrypt = decrypt,
    .encrypt_from = encrypt_from,
    .trace = pb_grid_trace,
};
