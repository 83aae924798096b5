/* The determinant trick of "Software Implementation of an Attribute-Based Encryption Scheme". The
 * least common denominator stands in for the determinant, which is a multiple of it and, for one
 * wide gate, thousands of bits long. */
#include <gmp.h>

#include "sharing/sharing.h"

_Static_assert(PB_SHORT_BITS == GMP_NUMB_BITS, "a short number is one limb");

static bool is_one_limb(pb_scalar a) {
    return mpn_zero_p(a.limb + 1, PB_SCALAR_LIMBS - 1);
}

static bool is_short(pb_scalar a) {
    return is_one_limb(a) || is_one_limb(pb_scalar_negate(&a));
}

/* Rational reconstruction: the d of a = n / d in lowest terms, or 0 unless both are short. The
 * fraction is unique, since the order is far above 2^129, and the extended Euclidean algorithm on
 * the order and a finds it. */
static uint64_t denominator_of(pb_scalar a) {
    pb_scalar minus_one = pb_scalar_from(-1);
    mpz_t view, n, d, earlier_n, earlier_d, quotient;
    mpz_inits(n, d, earlier_n, earlier_d, quotient, NULL);
    mpz_add_ui(earlier_n, mpz_roinit_n(view, minus_one.limb, PB_SCALAR_LIMBS), 1);
    mpz_set(n, mpz_roinit_n(view, a.limb, PB_SCALAR_LIMBS));
    mpz_set_ui(d, 1);
    while (mpz_size(n) > 1 && mpz_size(d) <= 1) {
        mpz_tdiv_qr(quotient, earlier_n, earlier_n, n);
        mpz_submul(earlier_d, quotient, d);
        mpz_swap(n, earlier_n);
        mpz_swap(d, earlier_d);
    }
    uint64_t denominator = mpz_size(d) <= 1 ? mpz_getlimbn(d, 0) : 0;
    mpz_clears(n, d, earlier_n, earlier_d, quotient, NULL);
    return denominator;
}

pb_integral pb_clear_denominators(pb_scalars eps) {
    pb_integral unchanged = {pb_constant(1), eps, false};
    uint64_t delta = 1;
    for (size_t i = 0; i < eps.count; i++) {
        pb_scalar scaled = delta > 1 ? pb_scalar_mul(&eps.at[i], &(pb_scalar){{delta}}) : eps.at[i];
        uint64_t denominator = is_short(scaled) ? 1 : denominator_of(scaled);
        if (denominator == 0 || __builtin_mul_overflow(delta, denominator, &delta)) {
            return unchanged;
        }
    }
    if (delta == 1) {
        return unchanged;
    }
    pb_scalar *common = PB_ZEROS(pb_scalar, 1);
    common->limb[0] = delta;
    pb_integral out = {.delta = {1, common}, .scaled = true};
    out.omega = pb_mul(out.delta, eps);
    for (size_t i = 0; i < eps.count; i++) {
        if (!is_short(out.omega.at[i])) {
            return unchanged;
        }
    }
    return out;
}
