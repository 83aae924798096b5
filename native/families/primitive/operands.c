#include "families/primitive/operands.h"

#include <string.h>

#include "sharing/sharing.h"

/* A run starts at one of this many places in the pools. */
enum { POOL_OFFSETS = 61, NAME_BYTES = 16, SHORT_BITS = 64 };

static size_t batch, offset;
static pb_kept kept;
static pb_known pools[2];
static uint8_t *pool_bytes[2];
static pb_known_target targets[POOL_OFFSETS];
static pb_indices positions;
static pb_scalars eps;

static pb_known random_points(pb_group group, size_t count) {
    pb_scalars logs = pb_random(count);
    return (pb_known){pb_lift(group, logs), logs};
}

static pb_known_target random_target(void) {
    pb_scalars log = pb_random(1);
    pb_gt element = pb_gt_lift(log);
    uint8_t *bytes = PB_NEW(uint8_t, pb_gt_bytes());
    pb_write_gt(bytes, element);
    return (pb_known_target){element, log, bytes};
}

static pb_scalars tree_coefficients(pb_indices all) {
    pb_node *leaves = PB_ZEROS(pb_node, all.count);
    for (uint32_t row = 0; row < all.count; row++) {
        leaves[row].row = row;
    }
    pb_node root = {.threshold = all.count, .child_count = all.count, .children = leaves};
    pb_policy policy = pb_new_policy(PB_TREE, &root, all, all.count);
    pb_solution used;
    pb_solve(&used, &policy, all);
    return used.eps;
}

const pb_kept *pb_start_operands(size_t size) {
    batch = size;
    positions = pb_range(0, 2 * batch + POOL_OFFSETS);
    for (pb_group group = PB_G1; group <= PB_G2; group++) {
        pools[group] = random_points(group, positions.count);
        pool_bytes[group] = PB_NEW(uint8_t, positions.count *pb_point_bytes(group));
        pb_write_points(pool_bytes[group], pools[group].points);
        kept.base[group] = random_points(group, 1);
        kept.universe[group] = random_points(group, batch);
    }
    for (size_t i = 0; i < POOL_OFFSETS; i++) {
        targets[i] = random_target();
    }
    kept.key = random_points(PB_G2, batch);
    kept.target = random_target();
    eps = tree_coefficients(pb_range(0, batch));
    return &kept;
}

pb_operands pb_new_operands(pb_group group) {
    pb_name *names = PB_NEW(pb_name, batch);
    uint8_t *text = PB_NEW(uint8_t, batch *NAME_BYTES);
    for (size_t i = 0; i < batch; i++) {
        names[i] = (pb_name){NAME_BYTES, text + i * NAME_BYTES};
    }
    pb_operands operands = {
        .group = group,
        .kept = &kept,
        .s = {batch, PB_NEW(pb_scalar, batch)},
        .t = {batch, PB_NEW(pb_scalar, batch)},
        .short_s = {batch, PB_NEW(pb_scalar, batch)},
        .eps = eps,
        .names = {batch, names},
        .all = {batch, positions.at},
    };
    pb_refresh_operands(&operands);
    return operands;
}

static pb_known from_pool(pb_group group, size_t start, size_t count) {
    const pb_known *pool = &pools[group];
    return (pb_known){{pool->points.store, count, positions.at + start},
                      {count, pool->logs.at + start}};
}

static void overwrite(pb_scalars old, pb_scalars fresh) {
    memcpy((pb_scalar *)old.at, fresh.at, old.count * sizeof(pb_scalar));
}

void pb_refresh_operands(pb_operands *operands) {
    pb_mark mark = pb_here();
    overwrite(operands->s, pb_random(batch));
    overwrite(operands->t, pb_random(batch));
    overwrite(operands->short_s, pb_random_bits(batch, SHORT_BITS));
    pb_random_bytes((uint8_t *)operands->names.at[0].bytes, batch * NAME_BYTES);
    pb_release(mark);

    pb_group group = operands->group;
    offset = (offset + 1) % POOL_OFFSETS;
    operands->P = from_pool(group, offset, batch);
    operands->Q = from_pool(group, offset + batch, batch);
    operands->summands = from_pool(group, offset, batch + 1);
    operands->partners = from_pool(group == PB_G1 ? PB_G2 : PB_G1, offset, batch);
    operands->bytes = pool_bytes[group] + offset * pb_point_bytes(group);
    operands->T = targets[offset];
}
