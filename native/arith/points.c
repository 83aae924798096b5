/* Vectors of points: turns a scheme's request into one batch for the chosen arithmetic. */
#include "arith/arithmetic.h"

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
    static dig_t points[2][PB_G2_LIMBS];
    for (pb_group group = PB_G1; group <= PB_G2; group++) {
        pb_source_of(group)->generator(points[group]);
        generators[group] = (struct pb_store){.group = group, .count = 1, .points = points[group]};
    }
}

struct pb_store *pb_generator(pb_group group) {
    return &generators[group];
}

struct pb_store *pb_new_store(pb_group group, size_t count) {
    struct pb_store *store = PB_ZEROS(struct pb_store, 1);
    store->group = group;
    store->count = count;
    store->points = PB_NEW(dig_t, count * pb_source_of(group)->limbs);
    return store;
}

pb_group pb_group_of(pb_points points) {
    return points.store->group;
}

pb_name pb_encode_point(pb_points points, size_t i, bool compressed) {
    return pb_source_of(pb_group_of(points))->encode(pb_point_at(points, i), compressed);
}

pb_indices pb_pick_indices(pb_indices from, pb_indices which) {
    uint32_t *out = PB_NEW(uint32_t, which.count);
    for (size_t i = 0; i < which.count; i++) {
        out[i] = from.at[which.at[i]];
    }
    return (pb_indices){which.count, out};
}

pb_points pb_pick(pb_points from, pb_indices which) {
    if (from.index) {
        which = pb_pick_indices((pb_indices){from.count, from.index}, which);
    }
    return (pb_points){from.store, which.count, which.at};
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
    pb_chosen->hash(pb_source_of(group), store->points, (pb_names){count, distinct});
    return (pb_points){store, which.count, index};
}

void pb_sum(pb_group group, dig_t *out, pb_sums sums) {
    pb_counts[PB_G1_ADDITIONS + group] += pb_start_of(sums.ends, sums.count) - sums.count;
    pb_chosen->sum(pb_source_of(group), out, sums);
}

/* A base that is used many times before it has a table, as a generator is in setup, gets one for
 * the length of the call, and the call pays for it. */
static pb_points with_table(pb_points bases, size_t uses) {
    const pb_base_tables *tables = pb_chosen->base_tables;
    if (!tables || bases.store->tables || bases.store->count != 1 || bases.index) {
        return bases;
    }
    int window = tables->window_for(pb_source_of(pb_group_of(bases)), uses);
    if (window) {
        struct pb_store *copy = PB_NEW(struct pb_store, 1);
        *copy = *bases.store;
        pb_make_tables(copy, window);
        bases.store = copy;
    }
    return bases;
}

pb_points pb_combine(const pb_term *terms, size_t count) {
    pb_group group = pb_group_of(terms[0].bases);
    size_t length = 1;
    for (size_t t = 0; t < count; t++) {
        if (pb_group_of(terms[t].bases) != group) {
            pb_fail("the placement adds a point of G1 to one of G2");
        }
        length = pb_common_length(length, terms[t].scalars.count);
        length = pb_common_length(length, terms[t].bases.count);
    }
    struct pb_store *out = pb_new_store(group, length);

    pb_mark mark = pb_here();
    pb_product *products = PB_NEW(pb_product, length * count);
    size_t *ends = PB_NEW(size_t, length);
    for (size_t t = 0; t < count; t++) {
        pb_points bases = with_table(terms[t].bases, length);
        const struct pb_store *store = bases.store;
        for (size_t i = 0; i < length; i++) {
            size_t offset = pb_position(bases, i) * store->table_bytes;
            products[i * count + t] = (pb_product){
                .scalar = pb_scalar_at(terms[t].scalars, i),
                .point = pb_point_at(bases, i),
                .table = store->tables ? store->tables + offset : NULL,
            };
            ends[i] = (i + 1) * count;
        }
    }
    pb_sum(group, out->points, (pb_sums){length, ends, products});
    pb_release(mark);
    return pb_view_of(out);
}

pb_points pb_lift(pb_group group, pb_scalars scalars) {
    return PB_COMBINE({scalars, pb_view_of(pb_generator(group))});
}
