/* Sums and decoding with no batching: one element at a time, by the backend's own routines. */
#include "arith/arithmetic.h"

/* A long sum is added up in pieces, which bounds the scratch memory. */
enum { MOST_PARTS = 4096 };

/* Multiplies each term and adds the results. `carried` is a further point to add, or NULL. */
static void add_up(const pb_group_ops *group, dig_t *out, const dig_t *carried,
                   const pb_product *products, size_t count) {
    pb_mark mark = pb_here();
    const dig_t **parts = PB_NEW(const dig_t *, count + 1);
    for (size_t i = 0; i < count; i++) {
        parts[i] = products[i].point;
        if (!pb_is_one(products[i].scalar)) {
            dig_t *multiple = PB_NEW(dig_t, group->limbs);
            pb_counts[PB_G1_VARIABLE_MULS + group->id]++;
            group->multiply(multiple, &products[i]);
            parts[i] = multiple;
        }
    }
    parts[count] = carried;
    group->add_all(out, parts, count + (carried != NULL));
    pb_release(mark);
}

void pb_naive_sum(const pb_group_ops *group, dig_t *out, pb_sums sums) {
    for (size_t s = 0; s < sums.count; s++, out += group->limbs) {
        size_t start = pb_start_of(sums.ends, s);
        for (size_t at = start; at < sums.ends[s]; at += MOST_PARTS) {
            add_up(group, out, at > start ? out : NULL, sums.products + at,
                   PB_MIN(sums.ends[s] - at, MOST_PARTS));
        }
    }
}

bool pb_naive_read(const pb_group_ops *group, dig_t *out, const uint8_t *bytes, size_t count) {
    if (!pb_decompress(group, out, bytes, count, group->root)) {
        return false;
    }
    for (size_t i = 0; i < count; i++, out += group->limbs) {
        if (!pb_is_zero(out, group->limbs) && !group->in_subgroup(out)) {
            return false;
        }
    }
    return true;
}
