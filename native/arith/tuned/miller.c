/* A product of pairings: one Miller loop whose squarings all the pairings share, and one final
 * exponentiation. Fp12 is Fp6[w] with w^2 = v, and Fp6 is Fp2[v] with v^3 = xi. */
#include "arith/tuned/lines.h"
#include "arith/tuned/tuned.h"

#include <relic_fp_low.h>
#include <relic_fpx_low.h>

/* With fewer points than this to share an inversion, RELIC's projective steps are cheaper. */
enum { FEWEST_AFFINE = 3 };

/* The G1 point (x, y) as lines want it. Dividing a line by y leaves it with a coefficient of 1, and
 * the final exponentiation removes the factor. */
typedef struct {
    fp_t minus_x_over_y, one_over_y;
} argument;

/* The pairings whose lines are affine: first those that are stored, then those that are walked. */
typedef struct {
    size_t stored, count;
    argument *arguments;
    const pb_line **lines;
    pb_walk walk;
} affine_pairings;

typedef struct {
    const dig_t *q;
    g1_t p, scaled_p; /* RELIC's doubling step takes (3x, -y) */
    g2_t t;
} projective_pairing;

/* a (l[0] + l[1] v) in five multiplications of Fp2, reducing only the results. l[2] is the sum. */
static void multiply_sparse(fp6_t out, fp6_t a, fp2_t l[3]) {
    dv2_t low, middle, other, scaled;
    fp2_t sum;
    fp2_muln_low(low, a[0], l[0]);
    fp2_muln_low(middle, a[1], l[1]);

    fp2_addm_low(sum, a[0], a[1]);
    fp2_muln_low(other, sum, l[2]);
    fp2_subc_low(other, other, low);
    fp2_subc_low(other, other, middle);
    fp2_rdcn_low(out[1], other);

    fp2_muln_low(other, a[2], l[1]);
    fp2_nord_low(scaled, other);
    fp2_addc_low(scaled, scaled, low);
    fp2_rdcn_low(out[0], scaled);

    fp2_muln_low(other, a[2], l[0]);
    fp2_addc_low(other, other, middle);
    fp2_rdcn_low(out[2], other);
}

/* Up to a factor that the final exponentiation removes, the line at P is
 *     1 + w (a + b v) on a D twist,   v^2 + w (b + a v) on an M twist,
 * where a = -slope x / y and b = offset / y. */
static void multiply_by_line(fp12_t f, const pb_line *line, const argument *p, bool m_twist) {
    fp2_t l[3], shifted;
    for (int i = 0; i < 2; i++) {
        fp_mulm_low(l[m_twist][i], line->slope[i], p->minus_x_over_y);
        fp_mulm_low(l[!m_twist][i], line->offset[i], p->one_over_y);
    }
    fp2_addm_low(l[2], l[0], l[1]);

    /* With e = 1 or v^2:  (f0 + f1 w)(e + l w) = (e f0 + v f1 l) + (e f1 + f0 l) w */
    fp6_t f0_l, f1_l;
    multiply_sparse(f0_l, f[0], l);
    multiply_sparse(f1_l, f[1], l);
    fp2_norm_low(shifted, f1_l[2]);
    fp_t *const cross[2][3] = {{shifted, f1_l[0], f1_l[1]}, {f0_l[0], f0_l[1], f0_l[2]}};
    for (int half = 0; half < 2; half++) {
        fp2_t *c = f[half];
        if (m_twist) {
            /* v^2 (c0 + c1 v + c2 v^2) = xi c1 + xi c2 v + c0 v^2 */
            fp2_t xi_c1, xi_c2;
            fp2_norm_low(xi_c1, c[1]);
            fp2_norm_low(xi_c2, c[2]);
            fp2_addm_low(c[2], c[0], cross[half][2]);
            fp2_addm_low(c[0], xi_c1, cross[half][0]);
            fp2_addm_low(c[1], xi_c2, cross[half][1]);
        } else {
            for (int i = 0; i < 3; i++) {
                fp2_addm_low(c[i], c[i], cross[half][i]);
            }
        }
    }
}

static affine_pairings start_affine(const pb_pairing *pairings, size_t stored, size_t count) {
    affine_pairings out = {.stored = stored, .count = count};
    out.arguments = PB_NEW(argument, count);
    out.lines = PB_NEW(const pb_line *, stored);
    const dig_t **walked = PB_NEW(const dig_t *, count - stored);
    fp_t *inverses = PB_NEW(fp_t, count);
    for (size_t i = 0; i < count; i++) {
        fp_copy(inverses[i], pairings[i].g1 + RLC_FP_DIGS);
        if (i < stored) {
            out.lines[i] = pairings[i].lines;
        } else {
            walked[i - stored] = pairings[i].g2;
        }
    }
    pb_fields[PB_G1].invert_all((dig_t *)inverses, count);
    for (size_t i = 0; i < count; i++) {
        argument *p = &out.arguments[i];
        fp_copy(p->one_over_y, inverses[i]);
        fp_mul(p->minus_x_over_y, pairings[i].g1, inverses[i]);
        fp_neg(p->minus_x_over_y, p->minus_x_over_y);
    }
    out.walk = pb_start_walk(walked, count - stored);
    return out;
}

static void step_affine(fp12_t f, affine_pairings *all, size_t step) {
    pb_mark mark = pb_here();
    pb_line *walked = PB_NEW(pb_line, all->walk.count);
    pb_take_step(&all->walk, pb_steps[step], walked, 1);
    bool m_twist = ep2_curve_is_twist() == RLC_EP_MTYPE;
    for (size_t i = 0; i < all->count; i++) {
        if (i + 1 < all->stored) {
            pb_prefetch(&all->lines[i + 1][step], sizeof(pb_line));
        }
        const pb_line *line = i < all->stored ? &all->lines[i][step] : &walked[i - all->stored];
        multiply_by_line(f, line, &all->arguments[i], m_twist);
    }
    pb_release(mark);
}

static void load_addend(g2_t out, pb_step step, const dig_t *q) {
    dig_t addend[PB_G2_LIMBS];
    pb_addend_of(addend, step, q);
    pb_g2_load(out, addend);
}

static void start_projective(projective_pairing *out, const pb_pairing *pairing) {
    out->q = pairing->g2;
    load_addend(out->t, pb_first_step, out->q);
    pb_g1_load(out->p, pairing->g1);
    g1_neg(out->scaled_p, out->p);
    fp_dbl(out->scaled_p->x, out->p->x);
    fp_add(out->scaled_p->x, out->scaled_p->x, out->p->x);
}

static void step_projective(fp12_t f, projective_pairing *pairing, pb_step step) {
    fp12_t line = {0};
    if (step == PB_DOUBLE) {
        pp_dbl_k12(line, pairing->t, pairing->t, pairing->scaled_p);
    } else {
        g2_t addend;
        load_addend(addend, step, pairing->q);
        pp_add_k12(line, pairing->t, addend, pairing->p);
    }
    fp12_mul_dxs(f, f, line);
}

void pb_tuned_pair(gt_t out, const pb_pairing *pairings, size_t count) {
    pb_mark mark = pb_here();
    pb_pairing *sorted = PB_NEW(pb_pairing, count);
    size_t stored = 0;
    for (size_t i = 0, last = count; i < count; i++) {
        sorted[pairings[i].lines ? stored++ : --last] = pairings[i];
    }
    size_t few = count - stored < FEWEST_AFFINE ? count - stored : 0;
    affine_pairings affine = start_affine(sorted, stored, count - few);
    projective_pairing projective[FEWEST_AFFINE - 1];
    for (size_t i = 0; i < few; i++) {
        start_projective(&projective[i], &sorted[stored + i]);
    }

    gt_set_unity(out);
    for (size_t step = 0; step < pb_step_count; step++) {
        if (step > 0 && pb_steps[step] == PB_DOUBLE) {
            fp12_sqr(out, out);
        }
        step_affine(out, &affine, step);
        for (size_t i = 0; i < few; i++) {
            step_projective(out, &projective[i], pb_steps[step]);
        }
    }
    if (count > 0) {
        pb_counts[PB_FINAL_EXPS]++;
        pp_exp_k12(out, out);
    }
    pb_release(mark);
}
