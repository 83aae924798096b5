/* A multi-pairing: one Miller loop whose squarings all the pairings share, and one final
 * exponentiation. See "On Computing Products of Pairings". */
#include "arith/tuned/pairing/lines.h"
#include "arith/tuned/tuned.h"

#if PB_G2_DEGREE == 2
#define DOUBLING_STEP pp_dbl_k12
#define ADDITION_STEP pp_add_k12
#else
#define DOUBLING_STEP pp_dbl_k24
#define ADDITION_STEP pp_add_k24
#endif

/* With fewer points than this to share an inversion, RELIC's projective steps are cheaper. */
enum { FEWEST_AFFINE = 3 };

/* The pairings with affine lines: first those with precomputed lines, then the others. */
typedef struct {
    size_t stored, count;
    pb_line_argument *arguments;
    const pb_line **lines;
    pb_miller_points running;
} affine_pairings;

typedef struct {
    const dig_t *q;
    g1_t p, scaled_p; /* RELIC's doubling step takes (3x, -y) */
    g2_t t;
} projective_pairing;

static affine_pairings start_affine(const pb_pairing *pairings, size_t stored, size_t count) {
    affine_pairings out = {.stored = stored, .count = count};
    out.arguments = PB_NEW(pb_line_argument, count);
    out.lines = PB_NEW(const pb_line *, stored);
    const dig_t **computed = PB_NEW(const dig_t *, count - stored);
    fp_t *inverses = PB_NEW(fp_t, count);
    for (size_t i = 0; i < count; i++) {
        fp_copy(inverses[i], pairings[i].g1 + RLC_FP_DIGS);
        if (i < stored) {
            out.lines[i] = pairings[i].lines;
        } else {
            computed[i - stored] = pairings[i].g2;
        }
    }
    pb_fields[PB_G1]->invert_all((dig_t *)inverses, count);
    for (size_t i = 0; i < count; i++) {
        pb_line_argument *p = &out.arguments[i];
        fp_copy(p->one_over_y, inverses[i]);
        fp_mul(p->minus_x_over_y, pairings[i].g1, inverses[i]);
        fp_neg(p->minus_x_over_y, p->minus_x_over_y);
    }
    out.running = pb_start_miller_points(computed, count - stored);
    return out;
}

static void step_affine(gt_t f, affine_pairings *all, size_t step) {
    pb_mark mark = pb_here();
    pb_line *computed = PB_NEW(pb_line, all->running.count);
    pb_miller_step(&all->running, pb_steps[step], computed, 1);
    bool m_twist = PB_G2_CURVE(curve_is_twist)() == RLC_EP_MTYPE;
    for (size_t i = 0; i < all->count; i++) {
        if (i + 1 < all->stored) {
            pb_prefetch(&all->lines[i + 1][step], sizeof(pb_line));
        }
        const pb_line *line = i < all->stored ? &all->lines[i][step] : &computed[i - all->stored];
        pb_multiply_by_line(f, line, &all->arguments[i], m_twist);
    }
    pb_release(mark);
}

static void load_addend(g2_t out, pb_step_kind step, const dig_t *q) {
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

static void step_projective(gt_t f, projective_pairing *pairing, pb_step_kind step) {
    gt_t line = {0};
    if (step == PB_DOUBLE) {
        DOUBLING_STEP(line, pairing->t, pairing->t, pairing->scaled_p);
    } else {
        g2_t addend;
        load_addend(addend, step, pairing->q);
        ADDITION_STEP(line, pairing->t, addend, pairing->p);
    }
    PB_GT_FIELD(mul_dxs)(f, f, line);
}

void pb_tuned_pair(pb_gt result, const pb_pairing *pairings, size_t count) {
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

    gt_t out;
    gt_set_unity(out);
    for (size_t step = 0; step < pb_step_count; step++) {
        if (step > 0 && pb_steps[step] == PB_DOUBLE) {
            gt_sqr(out, out);
        }
        step_affine(out, &affine, step);
        for (size_t i = 0; i < few; i++) {
            step_projective(out, &projective[i], pb_steps[step]);
        }
    }
    if (count > 0) {
        pb_counts[PB_FINAL_EXPS]++;
        pc_exp(out, out);
    }
    gt_copy(result->value, out);
    pb_release(mark);
}
