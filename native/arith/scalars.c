/* Arithmetic modulo the group order. The three arithmetics share it. */
#include <openssl/evp.h>

#include "arith/groups.h"

#define LIMBS ((mp_size_t)pb_order_limbs)

pb_scalar pb_order;
size_t pb_order_limbs;

static EVP_MD *sha512;

void pb_start_scalars(const dig_t *order, size_t limbs) {
    pb_order_limbs = limbs;
    mpn_copyi(pb_order.limb, order, LIMBS);
    sha512 = EVP_MD_fetch(NULL, "SHA512", NULL);
    if (!sha512) {
        pb_fail("OpenSSL has no SHA-512");
    }
}

pb_scalar pb_reduce(const uint64_t *limbs, size_t count) {
    pb_scalar out = {0};
    uint64_t quotient[2 * PB_SCALAR_LIMBS];
    mpn_tdiv_qr(quotient, out.limb, 0, limbs, (mp_size_t)count, pb_order.limb, LIMBS);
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
    return pb_reduce(product, 2 * pb_order_limbs);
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

pb_scalars pb_constant(int64_t value) {
    pb_scalar *out = PB_NEW(pb_scalar, 1);
    *out = pb_scalar_from(value);
    return (pb_scalars){1, out};
}

pb_scalars pb_negative(pb_scalars a) {
    return pb_sub(pb_constant(0), a);
}

/* Batch inversion by Montgomery's trick. After the first pass, out[i] is the product of a[0..i). */
pb_scalars pb_inverse(pb_scalars a) {
    pb_scalar *out = PB_NEW(pb_scalar, a.count), product = {{1}};
    for (size_t i = 0; i < a.count; i++) {
        out[i] = product;
        product = pb_scalar_mul(&product, &a.at[i]);
    }
    pb_scalar inverse = pb_scalar_invert(&product);
    for (size_t i = a.count; i-- > 0;) {
        out[i] = pb_scalar_mul(&out[i], &inverse);
        inverse = pb_scalar_mul(&inverse, &a.at[i]);
    }
    return (pb_scalars){a.count, out};
}

pb_scalars pb_powers(pb_scalars x, size_t count) {
    pb_scalar *out = PB_NEW(pb_scalar, count);
    for (size_t i = 0; i < count; i++) {
        out[i] = i ? pb_scalar_mul(&out[i - 1], x.at) : pb_scalar_from(1);
    }
    return (pb_scalars){count, out};
}

pb_scalars pb_total_scalars(pb_scalars a) {
    pb_scalar *total = PB_ZEROS(pb_scalar, 1);
    for (size_t i = 0; i < a.count; i++) {
        *total = pb_scalar_add(total, &a.at[i]);
    }
    return (pb_scalars){1, total};
}

pb_scalars pb_hash_to_scalars(pb_names names, pb_indices which) {
    pb_scalar *out = PB_NEW(pb_scalar, which.count);
    for (size_t i = 0; i < which.count; i++) {
        pb_name name = names.at[which.at[i]];
        uint64_t digest[512 / 64];
        if (!EVP_Digest(name.bytes, name.length, (uint8_t *)digest, NULL, sha512, NULL)) {
            pb_fail("OpenSSL gave no digest");
        }
        out[i] = pb_reduce(digest, sizeof digest / sizeof *digest);
    }
    return (pb_scalars){which.count, out};
}
