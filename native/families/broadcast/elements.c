#include "families/broadcast/elements.h"

#include <string.h>

#include "families/broadcast/vectors.h"

pb_gt_vector pb_gt_vector_of(const pb_gt *list, size_t count) {
    return (pb_gt_vector){count, memcpy(PB_NEW(pb_gt, count), list, count * sizeof *list)};
}

static size_t bytes_of(pb_points points) {
    return points.count * pb_point_bytes(pb_group_of(points));
}

pb_output pb_size_of(const pb_elements *elements) {
    pb_output size = {.gt = elements->gt.count, .scalars = elements->scalars.count};
    size.bytes = size.scalars * pb_scalar_bytes() + elements->bytes.length;
    size.bytes += size.gt ? size.gt * pb_gt_bytes() : 0;
    for (const pb_points *part = elements->at; part < elements->at + PB_MOST_PARTS; part++) {
        if (part->count > 0) {
            size.points[pb_group_of(*part)] += part->count;
            size.bytes += bytes_of(*part);
        }
    }
    return size;
}

/* In the order of pb_elements. A scalar is its low bytes, least significant first. */
pb_name pb_write_elements(const pb_elements *elements) {
    size_t length = pb_size_of(elements).bytes;
    uint8_t *bytes = PB_NEW(uint8_t, length), *next = bytes;
    for (const pb_points *part = elements->at; part < elements->at + PB_MOST_PARTS; part++) {
        if (part->count > 0) {
            pb_write_points(next, *part);
            next += bytes_of(*part);
        }
    }
    for (size_t i = 0; i < elements->gt.count; i++, next += pb_gt_bytes()) {
        pb_write_gt(next, elements->gt.at[i]);
    }
    for (size_t i = 0; i < elements->scalars.count; i++, next += pb_scalar_bytes()) {
        memcpy(next, elements->scalars.at[i].limb, pb_scalar_bytes());
    }
    if (elements->bytes.length > 0) {
        memcpy(next, elements->bytes.bytes, elements->bytes.length);
    }
    return (pb_name){length, bytes};
}

bool pb_read_elements(pb_elements *out, const pb_elements *shape, pb_name bytes) {
    if (bytes.length != pb_size_of(shape).bytes) {
        return false;
    }
    pb_gt *gt = PB_NEW(pb_gt, shape->gt.count);
    pb_scalar *scalars = PB_ZEROS(pb_scalar, shape->scalars.count), largest = pb_scalar_from(-1);
    *out = (pb_elements){.gt = {shape->gt.count, gt}, .scalars = {shape->scalars.count, scalars}};

    const uint8_t *next = bytes.bytes;
    bool valid = true;
    for (size_t i = 0; i < PB_MOST_PARTS; i++) {
        pb_points part = shape->at[i];
        if (part.count > 0) {
            valid &= pb_read_points(&out->at[i], pb_group_of(part), next, part.count);
            next += bytes_of(part);
        }
    }
    for (size_t i = 0; i < shape->gt.count; i++, next += pb_gt_bytes()) {
        valid &= pb_read_gt(&gt[i], next);
    }
    for (size_t i = 0; i < shape->scalars.count; i++, next += pb_scalar_bytes()) {
        memcpy(scalars[i].limb, next, pb_scalar_bytes());
        valid &= !pb_exceeds(&scalars[i], &largest);
    }
    out->bytes = (pb_name){shape->bytes.length, next};
    return valid;
}

bool pb_same_session_key(pb_session_key a, pb_session_key b) {
    if (a.gt) {
        return pb_gt_equal(a.gt, b.gt);
    }
    if (a.point.count > 0) {
        return pb_points_equal(a.point, b.point);
    }
    return memcmp(a.bytes.bytes, b.bytes.bytes, a.bytes.length) == 0;
}
