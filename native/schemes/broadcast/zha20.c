/* Zha20, section 9.3, in T blocks of n users and n instances. K is 32 bytes. A header picks one
 * instance z, and masks K with the hash of each block's key. */
#include <openssl/sha.h>
#include <string.h>

#include "families/broadcast/zhandry.h"

enum { KEY_BYTES = SHA256_DIGEST_LENGTH };

typedef struct {
    uint8_t z[sizeof(uint32_t)];
    uint8_t masks[][KEY_BYTES];
} header_bytes;

static pb_zha_shape shape_of(const pb_setting *in) {
    return (pb_zha_shape){
        .n = in->block, .T = pb_block_count(in->users, in->block), .I = in->block};
}

static void setup(pb_scalars *msk, pb_elements *pk, const pb_setting *in) {
    pb_zha_setup(msk, pk, shape_of(in), in);
}

static void keygen(pb_elements *key, const pb_scalars *msk, uint32_t u, const pb_setting *in) {
    pb_zha_keygen(key, msk, u, shape_of(in), in);
}

/* out = bytes xor SHA-256(K_j) */
static void mask(uint8_t *out, const uint8_t *bytes, pb_gt K_j) {
    pb_name encoded = pb_encode_gt(K_j, false);
    SHA256(encoded.bytes, encoded.length, out);
    for (size_t i = 0; i < KEY_BYTES; i++) {
        out[i] ^= bytes[i];
    }
}

/* The blocks before `first` get random masks. */
static pb_session_key encrypt_in(pb_elements *ct, const pb_elements *pk, pb_indices S,
                                 pb_zha_shape shape, uint32_t z, size_t first) {
    size_t length = sizeof(header_bytes) + shape.T * KEY_BYTES;
    header_bytes *header = pb_allocate(1, length);
    uint8_t *K = PB_NEW(uint8_t, KEY_BYTES);
    pb_random_bytes(K, KEY_BYTES);
    pb_gt_vector K_j = pb_zha_encrypt(ct, pk, S, shape, z);
    memcpy(header->z, &z, sizeof z);
    for (size_t j = 0; j < shape.T; j++) {
        if (j < first) {
            pb_random_bytes(header->masks[j], KEY_BYTES);
        } else {
            mask(header->masks[j], K, K_j.at[j]);
        }
    }
    ct->bytes = (pb_name){length, (const uint8_t *)header};
    return (pb_session_key){.bytes = {KEY_BYTES, K}};
}

static pb_session_key encrypt(pb_elements *ct, const pb_elements *pk, pb_indices S,
                              const pb_setting *in) {
    pb_zha_shape shape = shape_of(in);
    return encrypt_in(ct, pk, S, shape, (uint32_t)(pb_scalar_random().limb[0] % shape.I), 0);
}

static pb_session_key decrypt(const pb_elements *ct, const pb_receiver *me) {
    pb_zha_shape shape = shape_of(me->in);
    const header_bytes *header = (const header_bytes *)ct->bytes.bytes;
    uint32_t z;
    memcpy(&z, header->z, sizeof z);
    if (z >= shape.I) {
        pb_fail("the header names an instance that does not exist");
    }
    uint8_t *K = PB_NEW(uint8_t, KEY_BYTES);
    mask(K, header->masks[me->user / shape.n], pb_zha_decrypt(ct, me, shape, z));
    return (pb_session_key){.bytes = {KEY_BYTES, K}};
}

/* Keys of earlier blocks open neither probe of block j, and keys of later blocks open both. So only
 * the key at i* of block j can open (0, 1) and not (1, 1). */
static pb_indices trace(pb_decoder *decoder, const pb_scalars *msk, const pb_elements *pk,
                        pb_indices S, const pb_setting *in) {
    pb_zha_shape shape = shape_of(in);
    pb_indices accused = pb_range(0, 0);
    for (uint32_t z = 0; z < shape.I; z++) {
        for (size_t j = 0; j < shape.T; j++) {
            bool opens[2];
            for (int y_1 = 0; y_1 < 2; y_1++) {
                pb_mark before = pb_here();
                pb_elements ct = {0};
                pb_session_key K = encrypt_in(&ct, pk, S, shape, z, j);
                pb_zha_make_probe(&ct, msk, j, y_1);
                opens[y_1] = pb_opens(decoder, &ct, K);
                pb_release(before);
            }
            if (opens[0] && !opens[1]) {
                accused = pb_with(accused, pb_zha_special(msk, shape, z, j));
            }
        }
    }
    return accused;
}

static bool traceable(const pb_scalars *msk, uint32_t user, const pb_setting *in) {
    pb_zha_shape shape = shape_of(in);
    for (size_t z = 0; z < shape.I; z++) {
        if (user == pb_zha_special(msk, shape, z, user / shape.n)) {
            return true;
        }
    }
    return false;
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
