/* Square roots and tests for squares. RELIC's are slower: it tests for a square by computing the
 * root, and where p = 1 mod 4 it searches for a non-residue at each call. */
#include "arith/tuned/field/field.h"

enum { N = RLC_FP_DIGS };

/* p - 1 = 2^two_adicity (2 exponent + 1), and root_of_unity has order 2^two_adicity. */
static int two_adicity;
static bn_t exponent;
static fp_t root_of_unity;

/* A Jacobi symbol costs a tenth of a root. Montgomery's factor is a square, so it can stay. */
bool pb_fp_is_square(const dig_t *a) {
    mpz_t value, prime;
    return mpz_jacobi(mpz_roinit_n(value, a, N), mpz_roinit_n(prime, fp_prime_get(), N)) >= 0;
}

void pb_start_sqrt(void) {
    bn_new(exponent);
    bn_sub_dig(exponent, &core_get()->prime, 1);
    for (; bn_is_even(exponent); two_adicity++) {
        bn_hlv(exponent, exponent);
    }
    while (pb_fp_is_square(root_of_unity)) {
        fp_add_dig(root_of_unity, root_of_unity, 1);
    }
    fp_exp(root_of_unity, root_of_unity, exponent);
    bn_hlv(exponent, exponent);
}

/* Tonelli-Shanks. Throughout, root^2 = a error, and the order of `error` falls. */
bool pb_fp_sqrt(dig_t *out, const dig_t *a) {
    fp_t root, error, unity, power;
    fp_exp(power, a, exponent);
    fp_mul(root, power, a);
    fp_mul(error, power, root);
    fp_copy(unity, root_of_unity);
    for (int bound = two_adicity; !fp_is_zero(error) && fp_cmp(error, pb_one) != RLC_EQ;) {
        int order = 0;
        for (fp_copy(power, error); mpn_cmp(power, pb_one, N) != 0; order++) {
            fp_sqr(power, power);
        }
        if (order == bound) {
            return false;
        }
        for (; bound > order + 1; bound--) {
            fp_sqr(unity, unity);
        }
        fp_mul(root, root, unity);
        fp_sqr(unity, unity);
        fp_mul(error, error, unity);
        bound = order;
    }
    fp_copy(out, root);
    return true;
}

bool pb_extension_is_square(const pb_extension *e, const dig_t *a) {
    pb_element norm;
    e->norm(norm, a);
    return e->base->is_square(norm);
}

/* The complex method, from "Square Root Computation over Even Extension Fields". With n a root of
 * the norm, c0^2 is whichever of (a0 +- n) / 2 is a square, and c1 = a1 / 2 c0. */
bool pb_extension_sqrt(const pb_extension *e, dig_t *out, const dig_t *a) {
    const pb_field *f = e->base;
    pb_element n, c0, c1 = {0};
    if (pb_is_zero(a + f->limbs, f->limbs)) {
        if (f->is_square(a)) {
            pb_field_copy(f, out + f->limbs, c1);
            return f->root(out, a);
        }
        /* c0 = 0 and c1^2 = a0 / u^2, where u is the adjoined root and its norm is -u^2. */
        pb_element u = {0};
        pb_field_copy(f, u + f->limbs, pb_one);
        e->norm(n, u);
        pb_field_neg(f, n, n);
        f->invert_all(n, 1);
        f->mul(n, n, a);
        pb_field_copy(f, out, c1);
        return f->root(out + f->limbs, n);
    }
    e->norm(n, a);
    if (!f->root(n, n)) {
        return false;
    }
    f->add(c0, a, n);
    for (size_t at = 0; at < f->limbs; at += N) {
        fp_hlv(c0 + at, c0 + at);
    }
    if (!f->is_square(c0)) {
        f->sub(c0, c0, n);
    }
    f->root(c0, c0);
    f->add(c1, c0, c0);
    f->invert_all(c1, 1);
    f->mul(out + f->limbs, a + f->limbs, c1);
    pb_field_copy(f, out, c0);
    return true;
}
