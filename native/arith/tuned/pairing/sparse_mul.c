/* Sparse multiplication of the Miller accumulator by a line, with Karatsuba's method and lazy
 * reduction ("Faster Explicit Formulas for Computing Pairings over Ordinary Curves").
 *
 * With K the field of G2, that of GT is K[w] with w^6 = xi. An element is f0 + f1 w, where f0 and
 * f1 have three coefficients each, in v = w^2. */
#include "arith/tuned/pairing/lines.h"

#include <relic_fp_low.h>
#include <relic_fpx_low.h>

/* An element of K, and a product not yet reduced, by their parts in Fp2. */
enum { PARTS = PB_G2_DEGREE / 2 };
typedef fp2_t element[PARTS];
typedef dv2_t wide[PARTS];

#define EACH(operation, out, a, b)                                                                 \
    for (int part = 0; part < PARTS; part++) {                                                     \
        operation((out)[part], (a)[part], (b)[part]);                                              \
    }

/* RELIC's Fp12 is quadratic over Fp6, and its Fp24 cubic over Fp8. */
#if PB_G2_DEGREE == 2
#define COEFFICIENT(f, power) (&(f)[(power) % 2][(power) / 2])
#define MULTIPLY(out, a, b) fp2_muln_low((out)[0], (a)[0], (b)[0])
#else
#define COEFFICIENT(f, power) ((f)[(power) % 3][(power) / 3])
#define MULTIPLY fp4_mul_unr
#endif

/* Fp4 is Fp2 with a root of its xi, and that root is the xi of Fp4. */
static void times_xi(element out, element a) {
    fp2_norm_low(out[0], a[PARTS - 1]);
    memcpy(out + 1, a, (PARTS - 1) * sizeof *a);
}

static void wide_times_xi(wide out, wide a) {
    fp2_nord_low(out[0], a[PARTS - 1]);
    memcpy(out + 1, a, (PARTS - 1) * sizeof *a);
}

static void reduce(element out, wide a) {
    for (int part = 0; part < PARTS; part++) {
        fp2_rdcn_low(out[part], a[part]);
    }
}

/* a (l[0] + l[1] v) in five multiplications of K, reducing only the results. l[2] is the sum. */
static void multiply_sparse(element out[3], fp2_t *const a[3], element l[3]) {
    wide low, middle, other, scaled;
    element sum;
    MULTIPLY(low, a[0], l[0]);
    MULTIPLY(middle, a[1], l[1]);

    EACH(fp2_addm_low, sum, a[0], a[1]);
    MULTIPLY(other, sum, l[2]);
    EACH(fp2_subc_low, other, other, low);
    EACH(fp2_subc_low, other, other, middle);
    reduce(out[1], other);

    MULTIPLY(other, a[2], l[1]);
    wide_times_xi(scaled, other);
    EACH(fp2_addc_low, scaled, scaled, low);
    reduce(out[0], scaled);

    MULTIPLY(other, a[2], l[0]);
    EACH(fp2_addc_low, other, other, middle);
    reduce(out[2], other);
}

/* Up to a factor that the final exponentiation removes, the line at P is
 *     1 + w (a + b v) on a D twist,   v^2 + w (b + a v) on an M twist,
 * where a = -slope x / y and b = offset / y. */
void pb_multiply_by_line(gt_t f, const pb_line *line, const pb_line_argument *p, bool m_twist) {
    element l[3], shifted;
    for (size_t at = 0; at < PB_G2_LIMBS / 2; at += RLC_FP_DIGS) {
        fp_mulm_low((dig_t *)l[m_twist] + at, (const dig_t *)line->slope + at, p->minus_x_over_y);
        fp_mulm_low((dig_t *)l[!m_twist] + at, (const dig_t *)line->offset + at, p->one_over_y);
    }
    EACH(fp2_addm_low, l[2], l[0], l[1]);

    /* With e = 1 or v^2:  (f0 + f1 w)(e + l w) = (e f0 + v f1 l) + (e f1 + f0 l) w */
    fp2_t *const halves[2][3] = {{COEFFICIENT(f, 0), COEFFICIENT(f, 2), COEFFICIENT(f, 4)},
                                 {COEFFICIENT(f, 1), COEFFICIENT(f, 3), COEFFICIENT(f, 5)}};
    element f0_l[3], f1_l[3];
    multiply_sparse(f0_l, halves[0], l);
    multiply_sparse(f1_l, halves[1], l);
    times_xi(shifted, f1_l[2]);
    fp2_t *const cross[2][3] = {{shifted, f1_l[0], f1_l[1]}, {f0_l[0], f0_l[1], f0_l[2]}};
    for (int half = 0; half < 2; half++) {
        fp2_t *const *c = halves[half];
        if (m_twist) {
            /* v^2 (c0 + c1 v + c2 v^2) = xi c1 + xi c2 v + c0 v^2 */
            element xi_c1, xi_c2;
            times_xi(xi_c1, c[1]);
            times_xi(xi_c2, c[2]);
            EACH(fp2_addm_low, c[2], c[0], cross[half][2]);
            EACH(fp2_addm_low, c[0], xi_c1, cross[half][0]);
            EACH(fp2_addm_low, c[1], xi_c2, cross[half][1]);
        } else {
            for (int i = 0; i < 3; i++) {
                EACH(fp2_addm_low, c[i], c[i], cross[half][i]);
            }
        }
    }
}
