#include "families/broadcast/vectors.h"

pb_points pb_plus(pb_points a, pb_points b) {
    pb_scalars one = pb_constant(1);
    return PB_COMBINE({one, a}, {one, b});
}

pb_points pb_sum_over(pb_points from, pb_indices set) {
    return pb_total(PB_ONES, pb_pick(from, set));
}

pb_indices pb_each_repeated(size_t count, size_t times) {
    uint32_t *out = PB_NEW(uint32_t, count *times);
    for (size_t i = 0; i < count * times; i++) {
        out[i] = (uint32_t)(i / times);
    }
    return (pb_indices){count * times, out};
}

pb_indices pb_all_repeated(size_t count, size_t times) {
    uint32_t *out = PB_NEW(uint32_t, count *times);
    for (size_t i = 0; i < count * times; i++) {
        out[i] = (uint32_t)(i % count);
    }
    return (pb_indices){count * times, out};
}

pb_scalars pb_as_scalars(pb_indices numbers, size_t offset) {
    pb_scalar *out = PB_NEW(pb_scalar, numbers.count);
    for (size_t i = 0; i < numbers.count; i++) {
        out[i] = pb_scalar_from((int64_t)(offset + numbers.at[i]));
    }
    return (pb_scalars){numbers.count, out};
}

pb_scalars pb_progression(pb_scalars first, pb_scalars x, size_t count) {
    pb_scalar *out = PB_NEW(pb_scalar, count);
    for (size_t j = 0; j < count; j++) {
        out[j] = j ? pb_scalar_mul(&out[j - 1], x.at) : *first.at;
    }
    return (pb_scalars){count, out};
}

pb_scalars pb_raised(pb_scalars x, size_t exponent) {
    if (exponent == 0) {
        return pb_constant(1);
    }
    pb_scalars even = pb_raised(pb_mul(x, x), exponent / 2);
    return exponent % 2 ? pb_mul(even, x) : even;
}

pb_scalars pb_scaled_but_one(pb_scalars v, pb_scalars r, size_t i, pb_scalars extra) {
    pb_scalar *out = PB_NEW(pb_scalar, v.count);
    for (size_t j = 0; j < v.count; j++) {
        out[j] = pb_scalar_mul(&v.at[j], r.at);
    }
    out[i] = pb_scalar_add(&out[i], extra.at);
    return (pb_scalars){v.count, out};
}

pb_scalars pb_prf(pb_scalars kappa, pb_scalar input) {
    const pb_scalar both[] = {*kappa.at, input};
    const pb_name name = {sizeof both, (const uint8_t *)both};
    return pb_hash_to_scalars((pb_names){1, &name}, pb_range(0, 1));
}

bool pb_exceeds(const pb_scalar *a, const pb_scalar *b) {
    size_t i = PB_SCALAR_LIMBS - 1;
    while (i > 0 && a->limb[i] == b->limb[i]) {
        i--;
    }
    return a->limb[i] > b->limb[i];
}
