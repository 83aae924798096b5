/* Fixed-base multiplication from signed window tables. Row i holds 1 to 2^(w - 1) times 2^(w i) P,
 * so a multiplication adds one entry for each window and needs no doubling. One table serves every
 * GLV or GLS part of a scalar. */
#include <stdlib.h>

#include "arith/tuned/curve/glv_gls.h"
#include "arith/tuned/curve/jacobian.h"
#include "arith/tuned/tuned.h"

/* One bit wider would save 2 of 24 additions on BLS12-381, for twice the time to prepare. A
 * narrower table gains nothing over Straus's method. */
enum { WIDEST = 11, NARROWEST = 2 };

/* A table for one call is outside the budget. Any wider, and it would leave the cache. */
enum { WIDEST_FOR_ONE_CALL = 13 };

typedef struct {
    int window;
    _Alignas(PB_CACHE_LINE) dig_t entries[];
} window_table;

static size_t entry_count(pb_group group, int window) {
    return (size_t)pb_window_count(group, window) << (window - 1);
}

static size_t table_bytes(const pb_group_ops *group, int window) {
    size_t bytes = entry_count(group->id, window) * group->limbs * sizeof(dig_t);
    return sizeof(window_table) + RLC_CEIL(bytes, PB_CACHE_LINE) * PB_CACHE_LINE;
}

static void fill(const pb_field *f, window_table *table, pb_ref base) {
    size_t rows = (size_t)pb_window_count(f->group, table->window);
    size_t columns = (size_t)1 << (table->window - 1), limbs = 2 * f->limbs;

    pb_jacobian *powers = PB_ZEROS(pb_jacobian, rows);
    pb_jacobian_add(f, &powers[0], base);
    for (size_t row = 1; row < rows; row++) {
        powers[row] = powers[row - 1];
        for (int i = 0; i < table->window; i++) {
            pb_jacobian_double(f, &powers[row]);
        }
    }
    pb_ref *sums = PB_NEW(pb_ref, rows * columns);
    pb_to_affine(f, sums, powers, rows);
    for (size_t row = 0; row < rows; row++) {
        pb_write_affine(f, table->entries + row * columns * limbs, sums[row]);
    }

    /* Each round doubles the rows' length: (known + i) P = known P + i P. */
    pb_addition *additions = PB_NEW(pb_addition, rows * columns / 2);
    for (size_t known = 1; known < columns; known *= 2) {
        size_t count = 0;
        for (size_t row = 0; row < rows; row++) {
            dig_t *first = table->entries + row * columns * limbs;
            for (size_t i = 0; i < known; i++, count++) {
                sums[count] = (pb_ref){first + (known - 1) * limbs, false};
                additions[count] = (pb_addition){
                    &sums[count], {first + i * limbs, false}, first + (known + i) * limbs};
            }
        }
        pb_batch_add(f, additions, count);
    }
}

static void make_tables(const pb_group_ops *group, void *tables, const dig_t *points, size_t count,
                        int window) {
    const pb_field *f = pb_fields[group->id];
    for (size_t i = 0; i < count; i++) {
        window_table *table = (void *)((char *)tables + i * table_bytes(group, window));
        pb_ref base = pb_ref_to(f, points + i * group->limbs);
        table->window = window;
        /* A product with infinity is dropped before its table is read. */
        if (base.point) {
            pb_mark mark = pb_here();
            fill(f, table, base);
            pb_release(mark);
        }
    }
}

/* The cheapest window for so many multiplications, or 0 if Straus's method is cheaper. Costs are
 * in affine additions. A doubling costs about one, and wNAF adds about once for every five bits. */
static int cheapest_window(const pb_group_ops *group, size_t uses) {
    size_t bits = (size_t)pb_glv_part_bits(group->id), parts = (size_t)pb_glv_dimensions(group->id);
    size_t least = uses * (bits + parts * bits / 5);
    int best = 0;
    for (int window = NARROWEST; uses > 1 && window <= WIDEST_FOR_ONE_CALL; window++) {
        size_t making = bits + entry_count(group->id, window);
        size_t cost = making + uses * parts * (size_t)pb_window_count(group->id, window);
        if (cost < least) {
            least = cost;
            best = window;
        }
    }
    return best;
}

const pb_base_tables pb_window_tables = {
    .widest = WIDEST,
    .narrowest = NARROWEST,
    .for_universe = true,
    .bytes = table_bytes,
    .make = make_tables,
    .window_for = cheapest_window,
};

size_t pb_table_windows(const pb_field *f, const void *table) {
    return (size_t)pb_window_count(f->group, ((const window_table *)table)->window);
}

void pb_table_entries(const pb_field *f, pb_ref **ends, const pb_product *product) {
    const window_table *table = product->table;
    size_t rows = pb_table_windows(f, table);
    pb_signed parts[PB_MOST_DIMENSIONS];
    pb_glv_decompose(parts, f->group, product->scalar);
    for (int d = 0; d < pb_glv_dimensions(f->group); d++) {
        int digits[PB_MOST_WINDOWS];
        pb_window_digits(digits, f->group, &parts[d], table->window);
        for (size_t row = 0; row < rows; row++) {
            size_t entry = (row << (table->window - 1)) + (size_t)abs(digits[row]) - 1;
            *ends[d]++ = (pb_ref){digits[row] ? table->entries + entry * 2 * f->limbs : NULL,
                                  digits[row] < 0};
        }
    }
}
