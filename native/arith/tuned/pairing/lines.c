#include "arith/tuned/pairing/lines.h"

#include "arith/tuned/tuned.h"

enum { Y = PB_G2_LIMBS / 2 };

static const pb_field *f;

pb_step_kind pb_first_step, pb_steps[2 * RLC_FP_BITS];
size_t pb_step_count;

/* The loop runs over x on a BLS curve, and over 6x + 2 with two more lines on a BN curve. For
 * a negative count it starts from -Q, which saves the conjugation at the end. */
void pb_start_lines(void) {
    f = pb_fields[PB_G2];
    bn_t count;
    bn_new(count);
    fp_prime_get_par(count);
    bool bn = ep_curve_is_pairf() == EP_BN;
    if (bn) {
        bn_mul_dig(count, count, 6);
        bn_add_dig(count, count, 2);
    }
    int8_t digits[RLC_FP_BITS + 1];
    int length = sizeof digits;
    bn_rec_naf(digits, &length, count, 2);
    /* Rewrites a NAF that starts 1 0 -1 as 1 1, which saves a doubling. */
    if (digits[length - 3] < 0) {
        digits[length - 3] = digits[length - 2] = 1;
        length--;
    }
    bool negative = bn_sign(count) == RLC_NEG;
    pb_first_step = negative ? PB_SUBTRACT_Q : PB_ADD_Q;
    for (int i = length - 2; i >= 0; i--) {
        pb_steps[pb_step_count++] = PB_DOUBLE;
        if (digits[i]) {
            pb_steps[pb_step_count++] = (digits[i] < 0) != negative ? PB_SUBTRACT_Q : PB_ADD_Q;
        }
    }
    if (bn) {
        pb_steps[pb_step_count++] = PB_ADD_PSI_Q;
        pb_steps[pb_step_count++] = PB_SUBTRACT_PSI2_Q;
    }
}

void pb_addend_of(dig_t *out, pb_step_kind step, const dig_t *q) {
    pb_write_affine(f, out, (pb_ref){q, step == PB_SUBTRACT_Q || step == PB_SUBTRACT_PSI2_Q});
    for (int power = step == PB_SUBTRACT_PSI2_Q ? 2 : step == PB_ADD_PSI_Q; power > 0; power--) {
        f->endomorphism(out, out);
    }
}

pb_miller_points pb_start_miller_points(const dig_t *const *q, size_t count) {
    pb_miller_points running = {count, q, pb_new_points(f, count)};
    for (size_t i = 0; i < count; i++) {
        pb_addend_of(running.t + i * PB_G2_LIMBS, pb_first_step, q[i]);
    }
    return running;
}

/* Q has prime order and the loop is shorter, so T is never infinity nor plus or minus its addend.
 */
void pb_miller_step(pb_miller_points *running, pb_step_kind step, pb_line *lines, size_t stride) {
    pb_mark mark = pb_here();
    bool doubling = step == PB_DOUBLE;
    dig_t *inverses = PB_NEW(dig_t, running->count * f->limbs);
    dig_t *addends = doubling ? running->t : pb_new_points(f, running->count);
    for (size_t i = 0; i < running->count; i++) {
        dig_t *t = running->t + i * PB_G2_LIMBS, *addend = addends + i * PB_G2_LIMBS;
        if (doubling) {
            f->add(inverses + i * f->limbs, t + Y, t + Y);
        } else {
            pb_addend_of(addend, step, running->q[i]);
            f->sub(inverses + i * f->limbs, addend, t);
        }
    }
    f->invert_all(inverses, running->count);
    for (size_t i = 0; i < running->count; i++) {
        dig_t *t = running->t + i * PB_G2_LIMBS, *addend = addends + i * PB_G2_LIMBS;
        dig_t *slope = (dig_t *)&lines[i * stride].slope;
        dig_t *offset = (dig_t *)&lines[i * stride].offset;
        pb_element scratch;
        if (doubling) {
            f->sqr(scratch, t);
            f->add(slope, scratch, scratch);
            f->add(slope, slope, scratch);
        } else {
            f->sub(slope, addend + Y, t + Y);
        }
        f->mul(slope, slope, inverses + i * f->limbs);
        f->mul(offset, slope, t);
        f->sub(offset, offset, t + Y);

        /* x' = slope^2 - x - x(addend),  y' = offset - slope x' */
        f->sqr(scratch, slope);
        f->sub(scratch, scratch, addend);
        f->sub(t, scratch, t);
        f->mul(scratch, slope, t);
        f->sub(t + Y, offset, scratch);
    }
    pb_release(mark);
}

static size_t lines_bytes(void) {
    return pb_step_count * sizeof(pb_line);
}

static void store_lines(void *tables, const dig_t *points, size_t count) {
    pb_mark mark = pb_here();
    dig_t generator[PB_G2_LIMBS];
    pb_g2.generator(generator);
    const dig_t **q = PB_NEW(const dig_t *, count);
    for (size_t i = 0; i < count; i++) {
        /* Infinity is never paired, and would spoil the shared inversion. */
        const dig_t *point = points + i * PB_G2_LIMBS;
        q[i] = pb_is_zero(point, PB_G2_LIMBS) ? generator : point;
    }
    pb_miller_points running = pb_start_miller_points(q, count);
    for (size_t step = 0; count > 0 && step < pb_step_count; step++) {
        pb_miller_step(&running, pb_steps[step], (pb_line *)tables + step, pb_step_count);
    }
    pb_release(mark);
}

const pb_line_tables pb_stored_lines = {lines_bytes, store_lines};
