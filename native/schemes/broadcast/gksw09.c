/* GKSW09: private linear broadcast encryption. It traces, but has no recipient set. */
#include "families/broadcast/grid.h"

enum { D };

/* D = alpha_x + r_x c_y */
static void keygen(pb_elements *key, const pb_scalars *msk, uint32_t u, const pb_setting *in) {
    key->at[D] = pb_lift(in->key[D], pb_grid_secret(msk, u));
}

static pb_session_key encrypt_from(pb_elements *ct, const pb_elements *pk, pb_indices S, uint32_t v,
                                   const pb_setting *in) {
    (void)S;
    pb_scalars a;
    return pb_grid_encrypt(ct, &a, pk, v, in);
}

/* K = B_x + R_x.C_y - R'_x.C'_y - A_x.D */
static pb_session_key decrypt(const pb_elements *ct, const pb_receiver *me) {
    return pb_grid_decrypt(ct, me, me->key->at[D], NULL);
}

const pb_broadcast pb_scheme = {
    .key = {"D"},
    .ct = {"R_x", "R'_x", "C_y", "C'_y", "A_x"},
    .public_use = {[E_x] = PB_GROWING_BASES, [H_y] = PB_GROWING_BASES},
    .paired = {[D] = true},
    .to_all = true,
    .setup = pb_grid_setup,
    .keygen = keygen,
    .encrypt = pb_grid_encrypt_normally,
    .decrypt = decrypt,
    .encrypt_from = encrypt_from,
    .trace = pb_grid_trace,
};
