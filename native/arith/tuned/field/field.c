#include "arith/tuned/field/field.h"

#include <relic_fp_low.h>
#include <relic_fpx_low.h>

#include "arith/tuned/curve/glv_gls.h"

enum { N = RLC_FP_DIGS };

pb_element pb_one;

/* The cube root of unity in the GLV endomorphism phi(x, y) = (beta x, y). */
static fp_t beta;

/* Batch inversion by Montgomery's trick: one inversion, and 3M for each value. */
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

/* 1 / a = conjugate(a) / norm(a), so the batch is inverted in the field below. */
static void invert_by_norms(const pb_extension *e, dig_t *values, size_t count) {
    const pb_field *f = e->base;
    pb_mark mark = pb_here();
    dig_t *norms = PB_NEW(dig_t, count * f->limbs);
    for (size_t at = 0; at < count * f->limbs; at += f->limbs) {
        e->norm(norms + at, values + 2 * at);
    }
    f->invert_all(norms, count);
    for (size_t at = 0; at < count * f->limbs; at += f->limbs) {
        dig_t *a0 = values + 2 * at, *a1 = a0 + f->limbs;
        f->mul(a0, a0, norms + at);
        f->mul(a1, a1, norms + at);
        pb_field_neg(f, a1, a1);
    }
    pb_release(mark);
}

/* The GLS endomorphism psi: untwist, Frobenius, twist. Each Fp2 coefficient of x or y is
 * conjugated and scaled. Over Fp4, the two coefficients of a coordinate may swap places. */
static struct {
    fp2_t factor;
    size_t lands_at;
} psi[PB_G2_DEGREE];

static void g2_endomorphism(dig_t *out, const dig_t *point) {
    fp2_t conjugates[PB_G2_DEGREE];
    memcpy(conjugates, point, sizeof conjugates);
    for (int i = 0; i < PB_G2_DEGREE; i++) {
        fp_neg(conjugates[i][1], conjugates[i][1]);
        fp2_mulm_low(PB_FP2(out + psi[i].lands_at), conjugates[i], psi[i].factor);
    }
}

static const pb_field FP = {
    PB_G1,         N,
    fp_addm_low,   fp_subm_low,
    fp_mulm_low,   fp_sqrm_low,
    fp_invert_all, pb_fp_is_square,
    pb_fp_sqrt,    g1_endomorphism,
};

/* The endomorphism is only for the field that G2 lies over. */
#define EXTENSION(FIELD, name, BASE, limbs)                                                        \
    static const pb_extension name##_over = {&BASE, name##_norm};                                  \
    static void name##_invert_all(dig_t *values, size_t count) {                                   \
        invert_by_norms(&name##_over, values, count);                                              \
    }                                                                                              \
    static bool name##_is_square(const dig_t *a) {                                                 \
        return pb_extension_is_square(&name##_over, a);                                            \
    }                                                                                              \
    static bool name##_root(dig_t *out, const dig_t *a) {                                          \
        return pb_extension_sqrt(&name##_over, out, a);                                            \
    }                                                                                              \
    static const pb_field FIELD = {                                                                \
        PB_G2,        limbs,          name##_plus,       name##_minus,                             \
        name##_times, name##_square,  name##_invert_all, name##_is_square,                         \
        name##_root,  g2_endomorphism}

EXTENSION(FP2, fp2, FP, 2 * N);

#if PB_G2_DEGREE == 2
const pb_field *const pb_fields[2] = {&FP, &FP2};
#else
static void fp4_plus(dig_t *out, const dig_t *a, const dig_t *b) {
    fp2_plus(out, a, b);
    fp2_plus(out + 2 * N, a + 2 * N, b + 2 * N);
}

static void fp4_minus(dig_t *out, const dig_t *a, const dig_t *b) {
    fp2_minus(out, a, b);
    fp2_minus(out + 2 * N, a + 2 * N, b + 2 * N);
}

static void fp4_times(dig_t *out, const dig_t *a, const dig_t *b) {
    fp4_mul(PB_FP4(out), PB_FP4(a), PB_FP4(b));
}

static void fp4_square(dig_t *out, const dig_t *a) {
    fp4_sqr(PB_FP4(out), PB_FP4(a));
}

/* a0^2 - v^2 a1^2 */
static void fp4_norm(dig_t *out, const dig_t *a) {
    fp2_t square, scaled;
    fp2_sqrm_low(square, PB_FP2(a + 2 * N));
    fp2_norm_low(scaled, square);
    fp2_sqrm_low(square, PB_FP2(a));
    fp2_subm_low(PB_FP2(out), square, scaled);
}

EXTENSION(FP4, fp4, FP2, 4 * N);

const pb_field *const pb_fields[2] = {&FP, &FP4};
#endif

/* Finds one coefficient's factor and position in psi, from RELIC's image of a unit vector. */
static void start_psi(size_t part) {
    dig_t unit[PB_G2_LIMBS] = {0}, image[PB_G2_LIMBS];
    fp_set_dig(unit + part * 2 * N, 1);
    g2_t q;
    pb_g2_load(q, unit);
    g2_frb(q, q, 1);
    memcpy(image, q->x, sizeof q->x);
    memcpy(image + PB_G2_LIMBS / 2, q->y, sizeof q->y);
    while (pb_is_zero(image + psi[part].lands_at, 2 * N)) {
        psi[part].lands_at += 2 * N;
    }
    memcpy(psi[part].factor, image + psi[part].lands_at, sizeof(fp2_t));
}

void pb_start_fields(void) {
    fp_set_dig(pb_one, 1);
    for (size_t part = 0; part < PB_G2_DEGREE; part++) {
        start_psi(part);
    }

    /* beta = x(lambda G) / x(G) */
    dig_t generator[PB_G1_LIMBS], image[PB_G1_LIMBS];
    pb_scalar lambda = pb_g1_eigenvalue();
    pb_g1.generator(generator);
    pb_g1.multiply(image, &(pb_product){.scalar = &lambda, .point = generator});
    fp_inv(beta, generator);
    fp_mul(beta, beta, image);
}
