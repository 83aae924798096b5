/* Picking, slicing, copying and comparing vectors, which is the same under every arithmetic. */
#include "arith/groups.h"

size_t pb_common_length(size_t a, size_t b) {
    if (a != b && a != 1 && b != 1) {
        pb_fail("a vector of %zu meets one of %zu", a, b);
    }
    return a == 1 ? b : a;
}

void pb_check_slice(size_t length, size_t start, size_t count) {
    if (start > length || count > length - start) {
        pb_fail("a vector of %zu has no slice of %zu from %zu on", length, count, start);
    }
}

pb_indices pb_range(size_t start, size_t count) {
    uint32_t *out = PB_NEW(uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        out[i] = (uint32_t)(start + i);
    }
    return (pb_indices){count, out};
}

pb_scalars pb_pick_scalars(pb_scalars from, pb_indices which) {
    pb_scalar *out = PB_NEW(pb_scalar, which.count);
    for (size_t i = 0; i < which.count; i++) {
        out[i] = from.at[which.at[i]];
    }
    return (pb_scalars){which.count, out};
}

pb_scalars pb_slice_scalars(pb_scalars from, size_t start, size_t count) {
    pb_check_slice(from.count, start, count);
    return (pb_scalars){count, from.at ? from.at + start : PB_NEW(pb_scalar, 0)};
}

pb_scalars pb_join_scalars(const pb_scalars *parts, size_t count) {
    size_t length = 0;
    for (size_t p = 0; p < count; p++) {
        length += parts[p].count;
    }
    pb_scalar *out = PB_NEW(pb_scalar, length), *next = out;
    for (size_t p = 0; p < count; p++) {
        for (size_t i = 0; i < parts[p].count; i++) {
            *next++ = parts[p].at[i];
        }
    }
    return (pb_scalars){length, out};
}

struct pb_store *pb_new_store(pb_group group, size_t count) {
    struct pb_store *store = PB_ZEROS(struct pb_store, 1);
    store->group = group;
    store->count = count;
    store->points = PB_NEW(dig_t, count * pb_ops_of(group)->limbs);
    return store;
}

pb_group pb_group_of(pb_points points) {
    return points.store->group;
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

pb_points pb_slice(pb_points from, size_t start, size_t count) {
    pb_check_slice(from.count, start, count);
    if (from.index) {
        return (pb_points){from.store, count, from.index + start};
    }
    return (pb_points){from.store, count, start ? pb_range(start, count).at : NULL};
}

pb_points pb_join(const pb_points *parts, size_t count) {
    const struct pb_store *any = NULL;
    size_t length = 0;
    for (size_t p = 0; p < count; p++) {
        if (any && parts[p].store && parts[p].store->group != any->group) {
            pb_fail("the placement joins a point of G1 to one of G2");
        }
        any = any ? any : parts[p].store;
        length += parts[p].count;
    }
    if (!any) {
        return (pb_points){0};
    }
    struct pb_store *out = pb_new_store(any->group, length);
    size_t limbs = pb_ops_of(any->group)->limbs;
    dig_t *next = out->points;
    for (size_t p = 0; p < count; p++) {
        for (size_t i = 0; i < parts[p].count; i++, next += limbs) {
            memcpy(next, pb_point_at(parts[p], i), limbs * sizeof *next);
        }
    }
    return pb_view_of(out);
}

pb_points pb_negate(pb_points points) {
    pb_points out = PB_JOIN(points);
    for (size_t i = 0; i < out.count; i++) {
        pb_ops_of(pb_group_of(out))->negate((dig_t *)pb_point_at(out, i));
    }
    return out;
}

void pb_overwrite(pb_points into, pb_points from) {
    if (pb_common_length(into.count, from.count) != into.count) {
        pb_fail("a vector of %zu is written over one of %zu", from.count, into.count);
    }
    for (size_t i = 0; i < into.count; i++) {
        if (into.store->tables || into.store->lined || pb_group_of(into) != pb_group_of(from)) {
            pb_fail("the points to overwrite have tables, or are of another group");
        }
        memmove((dig_t *)pb_point_at(into, i), pb_point_at(from, i),
                pb_ops_of(pb_group_of(into))->limbs * sizeof(dig_t));
    }
}

bool pb_points_equal(pb_points a, pb_points b) {
    size_t count = pb_common_length(a.count, b.count);
    if (count > 0 && pb_group_of(a) != pb_group_of(b)) {
        pb_fail("the placement compares a point of G1 with one of G2");
    }
    for (size_t i = 0; i < count; i++) {
        size_t bytes = pb_ops_of(pb_group_of(a))->limbs * sizeof(dig_t);
        if (memcmp(pb_point_at(a, i), pb_point_at(b, i), bytes) != 0) {
            return false;
        }
    }
    return true;
}

bool pb_any_infinity(pb_points points) {
    for (size_t i = 0; i < points.count; i++) {
        if (pb_is_zero(pb_point_at(points, i), pb_ops_of(pb_group_of(points))->limbs)) {
            return true;
        }
    }
    return false;
}
