/* BGW05, section 3.2: blocks of B users share the powers of alpha, and each adds to the header. */
#include "families/broadcast/bgw.h"

static void setup(pb_scalars *msk, pb_elements *pk, const pb_setting *in) {
    pb_bgw_setup(msk, pk, pb_block_count(in->users, in->block), in->block, in);
}

static void keygen(pb_elements *key, const pb_scalars *msk, uint32_t i, const pb_setting *in) {
    pb_bgw_keygen(key, msk, i / in->block, i % in->block, in);
}

static pb_session_key encrypt(pb_elements *ct, const pb_elements *pk, pb_indices S,
                              const pb_setting *in) {
    size_t A = pb_block_count(in->users, in->block);
    return pb_bgw_encrypt(ct, pk, pb_into_blocks(S, in->block, A), in);
}

static pb_session_key decrypt(const pb_elements *ct, const pb_receiver *me) {
    size_t B = me->in->block;
    pb_indices S_a = pb_positions_beside(me->S, me->user, B);
    return pb_bgw_decrypt(ct, me, me->user / B, me->user % B, S_a);
}

const pb_broadcast pb_scheme = {
    .key = {"d"},
    .ct = {"C0", "C_a"},
    .setup = setup,
    .keygen = keygen,
    .encrypt = encrypt,
    .decrypt = decrypt,
};
