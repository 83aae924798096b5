#include "arith/tuned/curve/batch_affine.h"

/* Long enough that the inversion is under 3 % of a block, short enough to stay in the cache. */
enum { BLOCK = 384, PREFETCH_AHEAD = 6 };

typedef enum { DONE, SUM, DIFFERENCE, DOUBLING } kind;

/* Writes the denominator of the slope, or completes an addition that needs no slope. No point is
 * negated: (+-a) + (+-b) is computed as a + b or a - b, and keeps a's sign. */
static kind slope_denominator(const pb_field *f, dig_t *denominator, const pb_addition *addition) {
    const dig_t *a = addition->sum->point, *b = addition->addend.point;
    if (!a || !b) {
        *addition->sum = a ? *addition->sum : addition->addend;
        return DONE;
    }
    bool same_sign = addition->sum->negated == addition->addend.negated;
    if (a[0] != b[0] || mpn_cmp(a, b, (mp_size_t)f->limbs) != 0) {
        f->sub(denominator, same_sign ? b : a, same_sign ? a : b);
        return same_sign ? SUM : DIFFERENCE;
    }
    /* The same x. The two y add up to 2y for a doubling, and to 0 for opposite points. */
    (same_sign ? f->add : f->sub)(denominator, a + f->limbs, b + f->limbs);
    if (pb_is_zero(denominator, f->limbs)) {
        addition->sum->point = NULL;
        return DONE;
    }
    return DOUBLING;
}

/* The chord-and-tangent rule, given the inverse of the slope's denominator. */
static void finish_addition(const pb_field *f, const pb_addition *addition, kind how,
                            const dig_t *inverse) {
    const dig_t *ax = addition->sum->point, *ay = ax + f->limbs;
    const dig_t *bx = addition->addend.point, *by = bx + f->limbs;
    pb_element slope, x, t;
    if (how == DOUBLING) {
        f->sqr(t, ax);
        f->add(slope, t, t);
        f->add(slope, slope, t);
    } else {
        (how == SUM ? f->sub : f->add)(slope, by, ay);
    }
    f->mul(slope, slope, inverse);

    /* x = slope^2 - ax - bx,  y = slope (ax - x) - ay */
    f->sqr(x, slope);
    f->sub(x, x, bx);
    f->sub(t, ax, x);
    f->add(t, t, ax);
    f->sub(addition->space, x, ax);
    f->mul(t, t, slope);
    f->sub(addition->space + f->limbs, t, ay);
    addition->sum->point = addition->space;
}

static void add_block(const pb_field *f, const pb_addition *additions, size_t count) {
    pb_mark mark = pb_here();
    dig_t *denominators = PB_NEW(dig_t, count * f->limbs);
    kind *kinds = PB_NEW(kind, count);
    size_t slopes = 0, point_bytes = 2 * f->limbs * sizeof(dig_t);
    for (size_t i = 0; i < count; i++) {
        if (i + PREFETCH_AHEAD < count) {
            pb_prefetch(additions[i + PREFETCH_AHEAD].sum->point, point_bytes);
            pb_prefetch(additions[i + PREFETCH_AHEAD].addend.point, point_bytes);
        }
        kinds[i] = slope_denominator(f, denominators + slopes * f->limbs, &additions[i]);
        slopes += kinds[i] != DONE;
    }
    f->invert_all(denominators, slopes);
    for (size_t i = 0; i < count; i++) {
        if (kinds[i] != DONE) {
            finish_addition(f, &additions[i], kinds[i], denominators);
            denominators += f->limbs;
        }
    }
    pb_release(mark);
}

void pb_batch_add(const pb_field *f, const pb_addition *additions, size_t count) {
    size_t blocks = (count + BLOCK - 1) / BLOCK;
    for (size_t i = 0; i < blocks; i++) {
        size_t start = count * i / blocks;
        add_block(f, additions + start, count * (i + 1) / blocks - start);
    }
}

/* Each run is a binary tree, and each level of all the trees is one batch. */
void pb_add_runs(const pb_field *f, pb_ref *out, pb_ref *refs, const size_t *ends, size_t runs) {
    /* Only a ref at an even offset in its run accumulates, and it reuses one space throughout. */
    size_t total = pb_start_of(ends, runs);
    dig_t *spaces = pb_new_points(f, total / 2);
    pb_mark mark = pb_here();
    pb_addition *additions = PB_NEW(pb_addition, total / 2);
    for (size_t step = 1, count = 1; count > 0; step *= 2) {
        count = 0;
        for (size_t run = 0; run < runs; run++) {
            for (size_t i = pb_start_of(ends, run); i + step < ends[run]; i += 2 * step) {
                dig_t *space = spaces + i / 2 * 2 * f->limbs;
                additions[count++] = (pb_addition){&refs[i], refs[i + step], space};
            }
        }
        pb_batch_add(f, additions, count);
    }
    pb_release(mark);
    for (size_t run = 0; run < runs; run++) {
        size_t start = pb_start_of(ends, run);
        out[run] = start < ends[run] ? refs[start] : (pb_ref){0};
    }
}

/* Groups the entries by key with a counting sort, then adds each group. */
pb_ref *pb_add_by_key(const pb_field *f, const pb_keyed *entries, size_t count, size_t keys) {
    size_t *next = PB_ZEROS(size_t, keys + 1);
    for (size_t i = 0; i < count; i++) {
        next[entries[i].key + 1]++;
    }
    for (size_t key = 0; key < keys; key++) {
        next[key + 1] += next[key];
    }
    pb_ref *refs = PB_NEW(pb_ref, count), *totals = PB_NEW(pb_ref, keys);
    for (size_t i = 0; i < count; i++) {
        refs[next[entries[i].key]++] = entries[i].ref;
    }
    pb_add_runs(f, totals, refs, next, keys);
    return totals;
}

pb_ref pb_endomorphism(const pb_field *f, pb_ref point) {
    if (point.point) {
        dig_t *image = pb_new_points(f, 1);
        f->endomorphism(image, point.point);
        point.point = image;
    }
    return point;
}

void pb_write_affine(const pb_field *f, dig_t *out, pb_ref point) {
    if (!point.point) {
        memset(out, 0, 2 * f->limbs * sizeof *out);
        return;
    }
    pb_field_copy(f, out, point.point);
    (point.negated ? pb_field_neg : pb_field_copy)(f, out + f->limbs, point.point + f->limbs);
}
