/* Precomputation: which tables are made, within the budget. */
#include "arith/arithmetic.h"

static size_t table_bytes(const struct pb_store *store, int window) {
    return pb_chosen->base_tables->bytes(pb_source_of(store->group), window);
}

size_t pb_make_tables(struct pb_store *store, int window) {
    store->table_bytes = table_bytes(store, window);
    store->tables = pb_allocate(store->count, store->table_bytes);
    pb_counts[PB_G1_TABLES + store->group] += store->count;
    pb_chosen->base_tables->make(pb_source_of(store->group), store->tables, store->points,
                                 store->count, window);
    return store->count * store->table_bytes;
}

static size_t bytes_needed(pb_parts parts, int window) {
    size_t bytes = 0;
    for (size_t i = 0; i < parts.count; i++) {
        const struct pb_store *store = parts.points[i].store;
        bytes += store ? store->count * table_bytes(store, window) : 0;
    }
    return bytes;
}

/* Gives every base the widest window that keeps the total within `limit`, or none a table: tables
 * for some would favour the attributes that happen to come first. */
static void fit_tables(pb_tables *tables, pb_parts parts, size_t limit) {
    const pb_base_tables *kind = pb_chosen->base_tables;
    int window = kind->widest;
    while (window >= kind->narrowest && tables->bytes + bytes_needed(parts, window) > limit) {
        window--;
    }
    if (window < kind->narrowest) {
        tables->budget = PB_BUDGET_EXHAUSTED;
        return;
    }
    if (window < kind->widest && tables->budget == PB_BUDGET_AMPLE) {
        tables->budget = PB_BUDGET_NARROWED;
    }
    for (size_t i = 0; i < parts.count; i++) {
        if (parts.points[i].store) {
            tables->bytes += pb_make_tables(parts.points[i].store, window);
        }
    }
}

pb_tables pb_prepare_public(pb_parts bases, pb_parts per_attribute, pb_gt target) {
    pb_tables tables = {0};
    if (pb_chosen->target_tables) {
        tables.bytes = pb_chosen->target_tables->bytes();
        void *table = pb_allocate(1, tables.bytes);
        pb_counts[PB_GT_TABLES]++;
        pb_chosen->target_tables->make(table, target->value);
        target->table = table;
    }
    if (!pb_chosen->base_tables) {
        return tables;
    }
    pb_points *few = PB_NEW(pb_points, bases.count + 2);
    few[0] = pb_view_of(pb_generator(PB_G1));
    few[1] = pb_view_of(pb_generator(PB_G2));
    memcpy(few + 2, bases.points, bases.count * sizeof *few);

    /* The universe gets what it could use, up to two thirds. The few bases come first otherwise. */
    bool universe = pb_chosen->base_tables->for_universe;
    size_t wanted = universe ? bytes_needed(per_attribute, pb_chosen->base_tables->widest) : 0;
    size_t reserved = RLC_MIN(wanted, (size_t)PB_TABLE_BUDGET / 3 * 2);
    fit_tables(&tables, (pb_parts){few, bases.count + 2}, PB_TABLE_BUDGET - reserved);
    if (universe) {
        fit_tables(&tables, per_attribute, PB_TABLE_BUDGET);
    }
    return tables;
}

pb_tables pb_prepare_key(pb_parts key) {
    pb_tables tables = {0};
    const pb_line_tables *kind = pb_chosen->line_tables;
    for (size_t i = 0; kind && i < key.count; i++) {
        struct pb_store *store = key.points[i].store;
        if (!store || store->group != PB_G2) {
            continue;
        }
        store->lined = RLC_MIN(store->count, (PB_TABLE_BUDGET - tables.bytes) / kind->bytes());
        store->lines = pb_allocate(store->lined, kind->bytes());
        pb_counts[PB_LINE_TABLES] += store->lined;
        kind->make(store->lines, store->points, store->lined);
        tables.bytes += store->lined * kind->bytes();
        if (store->lined < store->count) {
            tables.budget = PB_BUDGET_EXHAUSTED;
        }
    }
    return tables;
}
