/* Wire labels, and the hash that garbles them: fixed-key AES-128, as in "Efficient and Secure
 * Multiparty Computation from Fixed-Key Block Ciphers". It is inline, since a gate is little else.
 * Where the compiler offers no AES-NI, libcrypto gives the same bytes, more slowly. */
#ifndef PB_LABELS_H
#define PB_LABELS_H

#include <string.h>

#include "families/key_exchange/digest.h"

enum { PB_LABEL_BYTES = 16 };

typedef long long pb_label __attribute__((vector_size(PB_LABEL_BYTES)));

static inline pb_label pb_load_label(const uint8_t *bytes) {
    pb_label label;
    memcpy(&label, bytes, sizeof label);
    return label;
}

static inline bool pb_labels_equal(pb_label a, pb_label b) {
    return a[0] == b[0] && a[1] == b[1];
}

#ifdef __AES__
#include <wmmintrin.h>

enum { PB_AES_ROUNDS = 10 };

typedef struct {
    __m128i keys[PB_AES_ROUNDS + 1];
} pb_cipher;

static inline pb_cipher pb_new_cipher(const uint8_t *key) {
    static const uint8_t constants[PB_AES_ROUNDS] = {1, 2, 4, 8, 16, 32, 64, 128, 0x1b, 0x36};
    pb_cipher pi = {{pb_load_label(key)}};
    for (size_t round = 0; round < PB_AES_ROUNDS; round++) {
        __m128i last = pi.keys[round];
        __m128i turned = _mm_shuffle_epi32(_mm_aeskeygenassist_si128(last, 0), 0xff);
        last ^= _mm_slli_si128(last, 4);
        last ^= _mm_slli_si128(last, 8);
        pi.keys[round + 1] = last ^ turned ^ _mm_set1_epi32(constants[round]);
    }
    return pi;
}

static inline pb_label pb_permute(const pb_cipher *pi, pb_label y) {
    y ^= pi->keys[0];
    for (size_t round = 1; round < PB_AES_ROUNDS; round++) {
        y = _mm_aesenc_si128(y, pi->keys[round]);
    }
    return _mm_aesenclast_si128(y, pi->keys[PB_AES_ROUNDS]);
}

#else
#include <openssl/evp.h>

typedef struct {
    EVP_CIPHER_CTX *context;
} pb_cipher;

static inline pb_cipher pb_new_cipher(const uint8_t *key) {
    pb_cipher pi = {EVP_CIPHER_CTX_new()};
    if (!pi.context || !EVP_EncryptInit_ex(pi.context, EVP_aes_128_ecb(), NULL, key, NULL)) {
        pb_fail("libcrypto could not start AES");
    }
    return pi;
}

static inline pb_label pb_permute(const pb_cipher *pi, pb_label y) {
    int length;
    if (!EVP_EncryptUpdate(pi->context, (uint8_t *)&y, &length, (uint8_t *)&y, sizeof y)) {
        pb_fail("libcrypto could not compute AES");
    }
    return y;
}

#endif

/* pi, under the public key SHA16("abke/aes"). */
static inline const pb_cipher *pb_fixed_cipher(void) {
    static pb_cipher pi;
    static bool started;
    if (!started) {
        pb_digest key = PB_SHA(PB_TEXT("abke/aes"));
        pi = pb_new_cipher(key.bytes);
        started = true;
    }
    return &pi;
}

/* H(y, i) = pi(pi(y) + i) + pi(y) */
static inline pb_label pb_hash_label(const pb_cipher *pi, pb_label y, size_t i) {
    pb_label once = pb_permute(pi, y);
    return pb_permute(pi, once ^ (pb_label){(long long)i, 0}) ^ once;
}

#endif
