#include "arith/tuned/field.h"

#include <relic_fp_low.h>
#include <relic_fpx_low.h>

#include "arith/tuned/split.h"

enum { N = RLC_FP_DIGS };

pb_element pb_one;

/* The cube root of unity for which (beta x, y) has the eigenvalue that split.c uses. */
static fp_t beta;

/* Montgomery's trick: three multiplications for each value. */
static void fp_invert_all(dig_t *values, size_t count) {
    if (count == 0) {
        return;
    }
    pb_mark mark = pb_here();
    fp_t *products = PB_NEW(fp_t, count), inverse, own;
    fp_copy(products[0], values);
    for (size_t i = 1; i < count; i++) {
        fp_mulm_low(products[i], products[i - 1], values + i * N);
    }
    fp_inv(inverse, products[count - 1]);
    for (size_t i = count - 1; i > 0; i--) {
        fp_mulm_low(own, inverse, products[i - 1]);
        fp_mulm_low(inverse, inverse, values + i * N);
        memcpy(values + i * N, own, sizeof own);
    }
    fp_copy(values, inverse);
    pb_release(mark);
}

/* A Jacobi symbol costs a tenth of a square root. Montgomery's factor is a square, so it can stay.
 */
static bool fp_is_square(const dig_t *a) {
    mpz_t value, prime;
    return mpz_jacobi(mpz_roinit_n(value, a, N), mpz_roinit_n(prime, fp_prime_get(), N)) >= 0;
}

static void fp_root(dig_t *out, const dig_t *square) {
    fp_srt(out, square);
}

static void g1_endomorphism(dig_t *out, const dig_t *point) {
    fp_mulm_low(out, point, beta);
    memmove(out + N, point + N, sizeof(fp_t));
}

static void fp2_plus(dig_t *out, const dig_t *a, const dig_t *b) {
    fp2_addm_low(PB_FP2(out), PB_FP2(a), PB_FP2(b));
}

static void fp2_minus(dig_t *out, const dig_t *a, const dig_t *b) {
    fp2_subm_low(PB_FP2(out), PB_FP2(a), PB_FP2(b));
}

static void fp2_times(dig_t *out, const dig_t *a, const dig_t *b) {
    fp2_mulm_low(PB_FP2(out), PB_FP2(a), PB_FP2(b));
}

static void fp2_square(dig_t *out, const dig_t *a) {
    fp2_sqrm_low(PB_FP2(out), PB_FP2(a));
}

/* a0^2 - u^2 a1^2, where u^2 is a small negative integer. */
static void fp2_norm(dig_t *out, const dig_t *a) {
    dv_t sum, square;
    fp_sqrn_low(sum, a);
    fp_sqrn_low(square, a + N);
    for (int i = fp_prime_get_qnr(); i < 0; i++) {
        fp_addc_low(sum, sum, square);
    }
    fp_rdcn_low(out, sum);
}

/* 1 / a = conjugate(a) / norm(a), so the batch is inverted in Fp. */
static void fp2_invert_all(dig_t *values, size_t count) {
    pb_mark mark = pb_here();
    dig_t *norms = PB_NEW(dig_t, count * N);
    for (size_t i = 0; i < count; i++) {
        fp2_norm(norms + i * N, values + 2 * i * N);
    }
    fp_invert_all(norms, count);
    for (size_t i = 0; i < count; i++) {
        dig_t *a = values + 2 * i * N;
        fp_mulm_low(a, a, norms + i * N);
        fp_mulm_low(a + N, a + N, norms + i * N);
        fp_neg(a + N, a + N);
    }
    pb_release(mark);
}

static bool fp2_is_square(const dig_t *a) {
    fp_t norm;
    fp2_norm(norm, a);
    return fp_is_square(norm);
}

static void fp2_root(dig_t *out, const dig_t *square) {
    fp2_t root;
    fp2_srt(root, PB_FP2(square));
    memcpy(out, root, sizeof root);
}

/* Untwist, Frobenius, twist: each coordinate is conjugated and scaled. */
static void g2_endomorphism(dig_t *out, const dig_t *point) {
    for (int i = 0; i < 2; i++) {
        fp2_t conjugate;
        fp_copy(conjugate[0], point + 2 * i * N);
        fp_neg(conjugate[1], point + (2 * i + 1) * N);
        fp2_mulm_low(PB_FP2(out + 2 * i * N), conjugate, core_get()->ep2_frb[i]);
    }
}

const pb_field pb_fields[2] = {
    {PB_G1, N, fp_addm_low, fp_subm_low, fp_mulm_low, fp_sqrm_low, fp_invert_all, fp_is_square,
     fp_root, g1_endomorphism},
    {PB_G2, 2 * N, fp2_plus, fp2_minus, fp2_times, fp2_square, fp2_invert_all, fp2_is_square,
     fp2_root, g2_endomorphism},
};

void pb_start_fields(void) {
    fp_set_dig(pb_one, 1);

    /* beta = x(lambda G) / x(G) */
    dig_t generator[PB_G1_LIMBS], image[PB_G1_LIMBS];
    pb_scalar lambda = pb_g1_eigenvalue();
    pb_g1.generator(generator);
    pb_g1.multiply(image, &(pb_product){.scalar = &lambda, .point = generator});
    fp_inv(beta, generator);
    fp_mul(beta, beta, image);
}
