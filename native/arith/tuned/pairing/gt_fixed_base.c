/* Fixed-base exponentiation in GT, from a window table laid out as in curve/fixed_base.c. The GLS
 * endomorphism is Frobenius, and an inverse is a conjugate. */
#include <stdlib.h>

#include "arith/tuned/curve/glv_gls.h"
#include "arith/tuned/tuned.h"

/* An entry costs eight times one of G1 to make, and an encryption uses the table once. */
enum { WINDOW = 8, COLUMNS = 1 << (WINDOW - 1) };

static size_t entry_count(void) {
    return (size_t)pb_window_count(PB_G2, WINDOW) * COLUMNS;
}

static size_t table_bytes(void) {
    return entry_count() * sizeof(gt_t);
}

static void make_table(void *table, pb_gt base) {
    gt_t *entries = table;
    gt_copy(entries[0], base->value);
    base->table = table;
    for (size_t i = 1; i < entry_count(); i++) {
        size_t first = i / COLUMNS * COLUMNS, multiple = i - first + 1;
        if (multiple == 1) {
            PB_GT_FIELD(sqr_cyc)(entries[i], entries[i - 1]);
        } else if (multiple % 2 == 0) {
            PB_GT_FIELD(sqr_cyc)(entries[i], entries[first + multiple / 2 - 1]);
        } else {
            gt_mul(entries[i], entries[i - 1], entries[first]);
        }
    }
}

const pb_target_tables pb_gt_window_tables = {table_bytes, make_table};

void pb_tuned_power(pb_gt out, const struct pb_target *base, const pb_scalar *exponent) {
    if (!base->table) {
        pb_power_without_table(out, base, exponent);
        return;
    }
    const gt_t *entries = base->table;
    pb_signed parts[PB_MOST_DIMENSIONS];
    pb_glv_decompose(parts, PB_G2, exponent);
    gt_set_unity(out->value);
    for (int d = pb_glv_dimensions(PB_G2) - 1; d >= 0; d--) {
        int digits[PB_MOST_WINDOWS];
        pb_window_digits(digits, PB_G2, &parts[d], WINDOW);
        PB_GT_FIELD(frb)(out->value, out->value, 1);
        for (int row = 0; row < pb_window_count(PB_G2, WINDOW); row++) {
            if (digits[row]) {
                gt_t entry;
                (digits[row] < 0 ? PB_GT_FIELD(inv_cyc) : PB_GT_FIELD(copy))(
                    entry, entries[row * COLUMNS + abs(digits[row]) - 1]);
                gt_mul(out->value, out->value, entry);
            }
        }
    }
}
