/* Zha20, section 9.3, risky: one block and one instance, so tracing can name one user alone. */
#include "families/broadcast/zhandry.h"

static pb_zha_shape shape_of(const pb_setting *in) {
    return (pb_zha_shape){.n = in->users, .T = 1, .I = 1};
}

static void setup(pb_scalars *msk, pb_elements *pk, const pb_setting *in) {
    pb_zha_setup(msk, pk, shape_of(in), in);
}

static void keygen(pb_elements *key, const pb_scalars *msk, uint32_t i, const pb_setting *in) {
    pb_zha_keygen(key, msk, i, shape_of(in), in);
}

static pb_session_key encrypt(pb_elements *ct, const pb_elements *pk, pb_indices S,
                              const pb_setting *in) {
    return (pb_session_key){.gt = pb_zha_encrypt(ct, pk, S, shape_of(in), 0).at[0]};
}

static pb_session_key decrypt(const pb_elements *ct, const pb_receiver *me) {
    return (pb_session_key){.gt = pb_zha_decrypt(ct, me, shape_of(me->in), 0)};
}

/* Members from i* on open the probe (0, 1), and members after i* the probe (1, 1). */
static pb_indices trace(pb_decoder *decoder, const pb_scalars *msk, const pb_elements *pk,
                        pb_indices S, const pb_setting *in) {
    bool opens[2];
    for (int y_1 = 0; y_1 < 2; y_1++) {
        pb_elements ct = {0};
        pb_session_key K = encrypt(&ct, pk, S, in);
        pb_zha_make_probe(&ct, msk, 0, y_1);
        opens[y_1] = pb_opens(decoder, &ct, K);
    }
    return pb_range(pb_zha_special(msk, shape_of(in), 0, 0), opens[0] && !opens[1]);
}

static bool traceable(const pb_scalars *msk, uint32_t user, const pb_setting *in) {
    return user == pb_zha_special(msk, shape_of(in), 0, 0);
}

const pb_broadcast pb_scheme = {
    .key = {"D"},
    .ct = {"C1", "C2"},
    .public_use = {[Y] = PB_FIXED_BASES, [X] = PB_GROWING_BASES},
    .paired = {[D] = true},
    .setup = setup,
    .keygen = keygen,
    .encrypt = encrypt,
    .decrypt = decrypt,
    .trace = trace,
    .traceable = traceable,
};
