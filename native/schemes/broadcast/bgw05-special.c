/* BGW05, section 3.1: all users are in one block, so the header and a key are constant. */
#include "families/broadcast/bgw.h"

static void setup(pb_scalars *msk, pb_elements *pk, const pb_setting *in) {
    pb_bgw_setup(msk, pk, 1, in->users, in);
}

static void keygen(pb_elements *key, const pb_scalars *msk, uint32_t i, const pb_setting *in) {
    pb_bgw_keygen(key, msk, 0, i, in);
}

static pb_session_key encrypt(pb_elements *ct, const pb_elements *pk, pb_indices S,
                              const pb_setting *in) {
    return pb_bgw_encrypt(ct, pk, (pb_blocks){S, pb_range(S.count, 1)}, in);
}

static pb_session_key decrypt(const pb_elements *ct, const pb_receiver *me) {
    return pb_bgw_decrypt(ct, me, 0, me->user, me->S);
}

const pb_broadcast pb_scheme = {
    .key = {"d"},
    .ct = {"C0", "C1"},
    .setup = setup,
    .keygen = keygen,
    .encrypt = encrypt,
    .decrypt = decrypt,
};
