/* Arithmetic modulo the group order, and randomness. The three arithmetics share it. */
#include <openssl/evp.h>

#include "arith/groups.h"

#define LIMBS ((mp_size_t)pb_order_limbs)

pb_scalar pb_order;
size_t pb_order_limbs;

/* The random stream is AES-256 in counter mode. RELIC's own is a system call or several SHA-256
 * blocks per scalar, which would be a large part of a tabled multiplication. */
static EVP_CIPHER_CTX *cipher;
static uint64_t stream[128];
static size_t drawn;

static EVP_MD *sha512;

void pb_start_scalars(void) {
    bn_t order;
    bn_new(order);
    pc_get_ord(order);
    pb_order_limbs = (size_t)order->used;
    mpn_copyi(pb_order.limb, order->dp, LIMBS);
    cipher = EVP_CIPHER_CTX_new();
    sha512 = EVP_MD_fetch(NULL, "SHA512", NULL);
    if (!cipher || !sha512) {
        pb_fail("OpenSSL did not start");
    }
    pb_seed(0);
}

void pb_seed(uint64_t seed) {
    const uint64_t key[4] = {seed};
    const uint8_t counter[16] = {0};
    if (!EVP_EncryptInit_ex(cipher, EVP_aes_256_ctr(), NULL, (const uint8_t *)key, counter)) {
        pb_fail("OpenSSL has no AES-256-CTR");
    }
    drawn = sizeof stream / sizeof *stream;
}

static uint64_t random_limb(void) {
    static const uint8_t zeros[sizeof stream];
    if (drawn == sizeof stream / sizeof *stream) {
        int written;
        if (!EVP_EncryptUpdate(cipher, (uint8_t *)stream, &written, zeros, sizeof zeros)) {
            pb_fail("OpenSSL gave no random bytes");
        }
        drawn = 0;
    }
    return stream[drawn++];
}

pb_scalar pb_scalar_random(void) {
    pb_scalar out = {0};
    do {
        for (mp_size_t i = 0; i < LIMBS; i++) {
            out.limb[i] = random_limb();
        }
        out.limb[LIMBS - 1] >>= __builtin_clzll(pb_order.limb[LIMBS - 1]);
    } while (mpn_cmp(out.limb, pb_order.limb, LIMBS) >= 0);
    return out;
}

static pb_scalar reduce(const uint64_t *limbs, mp_size_t count) {
    pb_scalar out = {0};
    uint64_t quotient[2 * PB_SCALAR_LIMBS];
    mpn_tdiv_qr(quotient, out.limb, 0, limbs, count, pb_order.limb, LIMBS);
    return out;
}

pb_scalar pb_scalar_from(int64_t value) {
    pb_scalar magnitude = {{value < 0 ? -(uint64_t)value : (uint64_t)value}};
    return value < 0 ? pb_scalar_negate(&magnitude) : magnitude;
}

pb_scalar pb_scalar_add(const pb_scalar *a, const pb_scalar *b) {
    pb_scalar out = {0};
    if (mpn_add_n(out.limb, a->limb, b->limb, LIMBS) ||
        mpn_cmp(out.limb, pb_order.limb, LIMBS) >= 0) {
        mpn_sub_n(out.limb, out.limb, pb_order.limb, LIMBS);
    }
    return out;
}

pb_scalar pb_scalar_sub(const pb_scalar *a, const pb_scalar *b) {
    pb_scalar out = {0};
    if (mpn_sub_n(out.limb, a->limb, b->limb, LIMBS)) {
        mpn_add_n(out.limb, out.limb, pb_order.limb, LIMBS);
    }
    return out;
}

pb_scalar pb_scalar_negate(const pb_scalar *a) {
    return pb_scalar_sub(&(pb_scalar){0}, a);
}

pb_scalar pb_scalar_mul(const pb_scalar *a, const pb_scalar *b) {
    uint64_t product[2 * PB_SCALAR_LIMBS];
    mpn_mul_n(product, a->limb, b->limb, LIMBS);
    return reduce(product, 2 * LIMBS);
}

pb_scalar pb_scalar_invert(const pb_scalar *a) {
    pb_scalar out = {0};
    mpz_t value, order, inverse;
    mpz_init(inverse);
    if (!mpz_invert(inverse, mpz_roinit_n(value, a->limb, LIMBS),
                    mpz_roinit_n(order, pb_order.limb, LIMBS))) {
        pb_fail("division by zero");
    }
    mpn_copyi(out.limb, mpz_limbs_read(inverse), (mp_size_t)mpz_size(inverse));
    mpz_clear(inverse);
    return out;
}

void pb_to_bn(bn_t out, const pb_scalar *scalar) {
    bn_new(out);
    bn_read_raw(out, scalar->limb, (int)pb_order_limbs);
}

pb_name pb_encode_scalar(const pb_scalar *scalar) {
    size_t length = pb_order_limbs * sizeof(dig_t);
    uint8_t *bytes = PB_NEW(uint8_t, length);
    bn_t number;
    pb_to_bn(number, scalar);
    bn_write_bin(bytes, (int)length, number);
    return (pb_name){length, bytes};
}

size_t pb_common_length(size_t a, size_t b) {
    if (a != b && a != 1 && b != 1) {
        pb_fail("a vector of %zu meets one of %zu", a, b);
    }
    return a == 1 ? b : a;
}

static pb_scalars elementwise(pb_scalar operation(const pb_scalar *, const pb_scalar *),
                              pb_scalars a, pb_scalars b) {
    size_t count = pb_common_length(a.count, b.count);
    pb_scalar *out = PB_NEW(pb_scalar, count);
    for (size_t i = 0; i < count; i++) {
        out[i] = operation(pb_scalar_at(a, i), pb_scalar_at(b, i));
    }
    return (pb_scalars){count, out};
}

pb_scalars pb_add(pb_scalars a, pb_scalars b) {
    return elementwise(pb_scalar_add, a, b);
}

pb_scalars pb_sub(pb_scalars a, pb_scalars b) {
    return elementwise(pb_scalar_sub, a, b);
}

pb_scalars pb_mul(pb_scalars a, pb_scalars b) {
    return elementwise(pb_scalar_mul, a, b);
}

pb_scalars pb_random(size_t count) {
    pb_scalar *out = PB_NEW(pb_scalar, count);
    for (size_t i = 0; i < count; i++) {
        out[i] = pb_scalar_random();
    }
    return (pb_scalars){count, out};
}

pb_scalars pb_pick_scalars(pb_scalars from, pb_indices which) {
    pb_scalar *out = PB_NEW(pb_scalar, which.count);
    for (size_t i = 0; i < which.count; i++) {
        out[i] = from.at[which.at[i]];
    }
    return (pb_scalars){which.count, out};
}

pb_scalars pb_hash_to_scalars(pb_names names, pb_indices which) {
    pb_scalar *out = PB_NEW(pb_scalar, which.count);
    for (size_t i = 0; i < which.count; i++) {
        pb_name name = names.at[which.at[i]];
        uint64_t digest[512 / 64];
        if (!EVP_Digest(name.bytes, name.length, (uint8_t *)digest, NULL, sha512, NULL)) {
            pb_fail("OpenSSL gave no digest");
        }
        out[i] = reduce(digest, sizeof digest / sizeof *digest);
    }
    return (pb_scalars){which.count, out};
}
