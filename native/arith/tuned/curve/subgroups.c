/* Cofactor clearing and subgroup membership tests. Each applies to a batch of points a short
 * polynomial in the curve's parameter x and the endomorphism.
 *
 * Clearing in G2: "Faster Hashing to G2" (BN) and "Efficient Hash Maps to G2 on BLS Curves".
 * Membership: "Fast Subgroup Membership Testings for G1, G2 and GT on Pairing-Friendly Curves" (BN)
 * and "Co-factor Clearing and Subgroup Membership Testing on Pairing-Friendly Curves" (BLS). */
#include <stdlib.h>

#include "arith/tuned/curve/glv_gls.h"
#include "arith/tuned/tuned.h"

/* multiple * x^x_power * endomorphism^endomorphism_power. A multiple of 0 ends a polynomial. */
typedef struct {
    int multiple, x_power, endomorphism_power;
} term;

enum { MOST_TERMS = 11, MOST_POINTS = 12, MOST_X_POWER = 4 };

/* For G1 and G2. */
typedef struct {
    term cofactor[2][MOST_TERMS];
    /* Maps a point to infinity if and only if it is in the subgroup of order r. */
    term membership[2][MOST_TERMS];
} curve_formulas;

static const curve_formulas BN = {
    .cofactor = {{{1, 0, 0}}, {{1, 1, 0}, {3, 1, 1}, {1, 1, 2}, {1, 0, 3}}},
    .membership = {{{0}}, {{1, 1, 0}, {1, 0, 0}, {1, 1, 1}, {1, 1, 2}, {-2, 1, 3}}},
};

static const curve_formulas BLS12 = {
    .cofactor = {{{1, 0, 0}, {-1, 1, 0}},
                 {{1, 2, 0}, {-1, 1, 0}, {-1, 0, 0}, {1, 1, 1}, {-1, 0, 1}, {2, 0, 2}}},
    .membership = {{{1, 0, 1}, {1, 2, 0}}, {{1, 0, 1}, {-1, 1, 0}}},
};

static const curve_formulas BLS24 = {
    .cofactor = {{{1, 0, 0}, {-1, 1, 0}},
                 {{1, 4, 0},
                  {-1, 3, 0},
                  {-1, 0, 0},
                  {1, 3, 1},
                  {-1, 2, 1},
                  {1, 2, 2},
                  {-1, 1, 2},
                  {1, 1, 3},
                  {-1, 0, 3},
                  {2, 0, 4}}},
    .membership = {{{1, 0, 1}, {1, 4, 0}}, {{1, 0, 1}, {-1, 1, 0}}},
};

static const curve_formulas *formulas(void) {
    return ep_curve_is_pairf() == EP_BN ? &BN : PB_G2_DEGREE == 2 ? &BLS12 : &BLS24;
}

static dig_t *times_parameter(const pb_field *f, const dig_t *points, size_t count) {
    pb_scalar x = pb_curve_parameter();
    pb_product *products = PB_NEW(pb_product, count);
    size_t *ends = PB_NEW(size_t, count);
    for (size_t i = 0; i < count; i++) {
        products[i] = (pb_product){.scalar = &x, .point = points + i * 2 * f->limbs};
        ends[i] = i + 1;
    }
    pb_ref *results = PB_NEW(pb_ref, count);
    pb_straus(f, results, (pb_sums){count, ends, products});
    dig_t *out = pb_new_points(f, count);
    for (size_t i = 0; i < count; i++) {
        pb_write_affine(f, out + i * 2 * f->limbs, results[i]);
    }
    return out;
}

static pb_ref *apply(const pb_field *f, const term *polynomial, const dig_t *points, size_t count) {
    const dig_t *times_x[MOST_X_POWER + 1] = {points};
    for (const term *t = polynomial; t->multiple; t++) {
        for (int power = 1; power <= t->x_power; power++) {
            if (!times_x[power]) {
                times_x[power] = times_parameter(f, times_x[power - 1], count);
            }
        }
    }
    pb_ref *refs = PB_NEW(pb_ref, count * MOST_POINTS), *totals = PB_NEW(pb_ref, count);
    size_t *ends = PB_NEW(size_t, count), used = 0;
    for (size_t i = 0; i < count; i++) {
        for (const term *t = polynomial; t->multiple; t++) {
            pb_ref point = pb_ref_to(f, times_x[t->x_power] + i * 2 * f->limbs);
            for (int power = 0; power < t->endomorphism_power; power++) {
                point = pb_endomorphism(f, point);
            }
            for (int copy = 0; copy < abs(t->multiple); copy++) {
                refs[used++] = pb_negated_if(t->multiple < 0, point);
            }
        }
        ends[i] = used;
    }
    pb_add_runs(f, totals, refs, ends, count);
    return totals;
}

void pb_clear_cofactor(const pb_field *f, dig_t *out, const dig_t *points, size_t count) {
    pb_ref *totals = apply(f, formulas()->cofactor[f->group], points, count);
    for (size_t i = 0; i < count; i++) {
        pb_write_affine(f, out + i * 2 * f->limbs, totals[i]);
    }
}

bool pb_tuned_read(const pb_group_ops *group, dig_t *out, const uint8_t *bytes, size_t count) {
    const pb_field *f = pb_fields[group->id];
    bool valid = pb_decompress(group, out, bytes, count, f->root);
    for (size_t start = 0; valid && start < count; start += PB_CHUNK) {
        pb_mark mark = pb_here();
        size_t length = PB_MIN(count - start, PB_CHUNK);
        pb_ref *images =
            apply(f, formulas()->membership[f->group], out + start * group->limbs, length);
        for (size_t i = 0; i < length; i++) {
            valid = valid && !images[i].point;
        }
        pb_release(mark);
    }
    return valid;
}
