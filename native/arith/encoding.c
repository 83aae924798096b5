/* Serialisation of points and scalars. */
#include "arith/arithmetic.h"

pb_name pb_encode_scalar(const pb_scalar *scalar) {
    size_t length = pb_order_limbs * sizeof *scalar->limb;
    uint8_t *bytes = PB_NEW(uint8_t, length);
    for (size_t i = 0; i < length; i++) {
        bytes[length - 1 - i] = (uint8_t)(scalar->limb[i / 8] >> i % 8 * 8);
    }
    return (pb_name){length, bytes};
}

size_t pb_scalar_bytes(void) {
    return mpn_sizeinbase(pb_order.limb, (mp_size_t)pb_order_limbs, 256);
}

size_t pb_point_bytes(pb_group group) {
    return pb_ops_of(group)->compressed_bytes;
}

pb_name pb_encode_point(pb_points points, size_t i, bool compressed) {
    const pb_group_ops *group = pb_ops_of(pb_group_of(points));
    if (pb_is_zero(pb_point_at(points, i), group->limbs)) {
        return (pb_name){1, PB_ZEROS(uint8_t, 1)};
    }
    size_t length = compressed ? group->compressed_bytes : 2 * group->compressed_bytes - 1;
    uint8_t *bytes = PB_NEW(uint8_t, length);
    group->encode(bytes, pb_point_at(points, i), compressed);
    return (pb_name){length, bytes};
}

void pb_write_points(uint8_t *out, pb_points points) {
    for (size_t i = 0; i < points.count; i++) {
        const pb_group_ops *group = pb_ops_of(pb_group_of(points));
        if (pb_is_zero(pb_point_at(points, i), group->limbs)) {
            memset(out, 0, group->compressed_bytes);
        } else {
            group->encode(out, pb_point_at(points, i), true);
        }
        out += group->compressed_bytes;
    }
}

static bool all_zero(const uint8_t *bytes, size_t length) {
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, length - 1) == 0;
}

bool pb_decompress(const pb_group_ops *group, dig_t *out, const uint8_t *bytes, size_t count,
                   pb_square_root *root) {
    for (size_t i = 0; i < count; i++, bytes += group->compressed_bytes, out += group->limbs) {
        if (all_zero(bytes, group->compressed_bytes)) {
            memset(out, 0, group->limbs * sizeof *out);
        } else if (!group->decompress(out, bytes, root)) {
            return false;
        }
    }
    return true;
}

bool pb_read_points(pb_points *out, pb_group group, const uint8_t *bytes, size_t count) {
    *out = pb_view_of(pb_new_store(group, count));
    pb_counts[PB_G1_DECODES + group] += count;
    return pb_chosen->read(pb_ops_of(group), out->store->points, bytes, count);
}
