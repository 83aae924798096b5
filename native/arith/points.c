/* Vectors of points: turns a scheme's request into one batch for the chosen arithmetic. */
#include "arith/arithmetic.h"

/* Rows go to the arithmetic this many at a time, which bounds the scratch memory. */
enum { MOST_ROWS = 16384 };

uint64_t pb_counts[PB_COUNTER_COUNT];
const pb_arithmetic *pb_chosen;

static struct pb_store generators[2];

void pb_use_arithmetic(const char *name) {
    static const pb_arithmetic *const all[] = {&pb_plain, &pb_reference, &pb_tuned, NULL};
    const pb_arithmetic *const *found = all;
    while (*found && strcmp((*found)->name, name) != 0) {
        found++;
    }
    if (!*found) {
        pb_fail("there is no arithmetic '%s'", name);
    }
    pb_chosen = *found;
    if (pb_chosen->start) {
        pb_chosen->start();
    }
    static dig_t points[2][PB_MOST_LIMBS];
    for (pb_group group = PB_G1; group <= PB_G2 && pb_ops_by_group[group]; group++) {
        pb_ops_of(group)->generator(points[group]);
        generators[group] = (struct pb_store){.group = group, .count = 1, .points = points[group]};
    }
}

struct pb_store *pb_generator(pb_group group) {
    return &generators[pb_ops_of(group)->id];
}

pb_points pb_hash(pb_group group, pb_names names, pb_indices which) {
    uint32_t *index = PB_NEW(uint32_t, which.count);
    uint32_t *seen_as = PB_ZEROS(uint32_t, names.count); /* position plus one */
    pb_name *distinct = PB_NEW(pb_name, which.count);
    uint32_t count = 0;
    for (size_t i = 0; i < which.count; i++) {
        uint32_t name = which.at[i];
        if (!seen_as[name]) {
            distinct[count] = names.at[name];
            seen_as[name] = ++count;
        }
        index[i] = seen_as[name] - 1;
    }
    struct pb_store *store = pb_new_store(group, count);
    pb_counts[PB_G1_HASHES + group] += count;
    pb_chosen->hash(pb_ops_of(group), store->points, (pb_names){count, distinct});
    return (pb_points){store, which.count, index};
}

void pb_sum(pb_group group, dig_t *out, pb_sums sums) {
    pb_counts[PB_G1_ADDITIONS + group] += pb_start_of(sums.ends, sums.count) - sums.count;
    pb_chosen->sum(pb_ops_of(group), out, sums);
}

/* Builds a temporary table for a base that has none and is used many times, as a generator is in
 * setup. The table's cost is part of the call. */
static pb_points with_table(pb_points bases, size_t uses) {
    const pb_base_tables *tables = pb_chosen->base_tables;
    if (!tables || bases.count != 1 || bases.store->tables) {
        return bases;
    }
    int window = tables->window_for(pb_ops_of(pb_group_of(bases)), uses);
    if (window) {
        bases = PB_JOIN(bases);
        pb_make_tables(bases.store, window);
    }
    return bases;
}

static pb_product product_at(pb_scalars scalars, pb_points bases, size_t i) {
    const struct pb_store *store = bases.store;
    return (pb_product){
        .scalar = pb_coefficient_at(scalars, i),
        .point = pb_point_at(bases, i),
        .table = store->tables ? store->tables + pb_position(bases, i) * store->table_bytes : NULL,
    };
}

pb_points pb_combine(const pb_term *terms, size_t count) {
    pb_group group = pb_group_of(terms[0].bases);
    size_t length = 1;
    for (size_t t = 0; t < count; t++) {
        if (pb_group_of(terms[t].bases) != group) {
            pb_fail("the placement adds a point of G1 to one of G2");
        }
        length = pb_common_length(pb_rows_with(length, terms[t].scalars), terms[t].bases.count);
    }
    struct pb_store *out = pb_new_store(group, length);

    pb_mark mark = pb_here();
    pb_points *bases = PB_NEW(pb_points, count);
    for (size_t t = 0; t < count; t++) {
        bases[t] = with_table(terms[t].bases, terms[t].scalars.at ? length : 0);
    }
    pb_product *products = PB_NEW(pb_product, PB_MIN(length, MOST_ROWS) * count);
    size_t *ends = PB_NEW(size_t, PB_MIN(length, MOST_ROWS));
    for (size_t start = 0; start < length; start += MOST_ROWS) {
        size_t rows = PB_MIN(length - start, MOST_ROWS);
        for (size_t i = 0; i < rows; i++) {
            for (size_t t = 0; t < count; t++) {
                products[i * count + t] = product_at(terms[t].scalars, bases[t], start + i);
            }
            ends[i] = (i + 1) * count;
        }
        pb_sum(group, out->points + start * pb_ops_of(group)->limbs,
               (pb_sums){rows, ends, products});
    }
    pb_release(mark);
    return pb_view_of(out);
}

pb_points pb_total_runs(pb_scalars coefficients, pb_points points, pb_indices ends) {
    size_t rows = ends.count ? ends.at[ends.count - 1] : 0;
    size_t length = pb_rows_with(points.count, coefficients);
    pb_check_slice(length == 1 ? rows : length, 0, rows);
    pb_group group = pb_group_of(points);
    struct pb_store *out = pb_new_store(group, ends.count);

    pb_mark mark = pb_here();
    pb_product *products = PB_NEW(pb_product, rows);
    for (size_t i = 0; i < rows; i++) {
        products[i] = product_at(coefficients, points, i);
    }
    size_t *filled = PB_NEW(size_t, ends.count), count = 0;
    for (size_t run = 0; run < ends.count; run++) {
        if (ends.at[run] < pb_start_of(filled, count)) {
            pb_fail("run %zu ends before it starts", run);
        }
        if (ends.at[run] > pb_start_of(filled, count)) {
            filled[count++] = ends.at[run];
        }
    }
    pb_sum(group, out->points, (pb_sums){count, filled, products});
    pb_release(mark);

    /* Moves each total to its run's position, and writes infinity for the empty runs. */
    size_t limbs = pb_ops_of(group)->limbs, bytes = limbs * sizeof(dig_t);
    for (size_t run = ends.count; run-- > 0;) {
        if (ends.at[run] > (run ? ends.at[run - 1] : 0)) {
            memmove(out->points + run * limbs, out->points + --count * limbs, bytes);
        } else {
            memset(out->points + run * limbs, 0, bytes);
        }
    }
    return pb_view_of(out);
}

pb_points pb_total(pb_scalars coefficients, pb_points points) {
    uint32_t end = (uint32_t)pb_rows_with(points.count, coefficients);
    return pb_total_runs(coefficients, points, (pb_indices){1, &end});
}

pb_points pb_generator_of(pb_group group) {
    return pb_view_of(pb_generator(group));
}

pb_points pb_lift(pb_group group, pb_scalars scalars) {
    return PB_COMBINE({scalars, pb_generator_of(group)});
}
