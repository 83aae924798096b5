/* Short forms over arith.h that several broadcast schemes need. */
#ifndef PB_BROADCAST_VECTORS_H
#define PB_BROADCAST_VECTORS_H

#include "arith/arith.h"

static inline pb_group pb_opposite_of(pb_group group) {
    return group == PB_G1 ? PB_G2 : PB_G1;
}

static inline pb_scalars pb_entry(pb_scalars from, size_t i) {
    return pb_slice_scalars(from, i, 1);
}

/* a[i] + b[i] for each i. */
pb_points pb_plus(pb_points a, pb_points b);

/* The sum of from[i] over the set. */
pb_points pb_sum_over(pb_points from, pb_indices set);

/* With count 3 and times 2, these are 0 0 1 1 2 2 and 0 1 2 0 1 2. */
pb_indices pb_each_repeated(size_t count, size_t times);
pb_indices pb_all_repeated(size_t count, size_t times);

/* offset + numbers[i] for each i. */
pb_scalars pb_as_scalars(pb_indices numbers, size_t offset);

/* first, first x, first x^2, and so on. */
pb_scalars pb_progression(pb_scalars first, pb_scalars x, size_t count);

pb_scalars pb_raised(pb_scalars x, size_t exponent);

/* r v[j] for each j, with `extra` added to entry i. */
pb_scalars pb_scaled_but_one(pb_scalars v, pb_scalars r, size_t i, pb_scalars extra);

/* A pseudorandom function with the key kappa. */
pb_scalars pb_prf(pb_scalars kappa, pb_scalar input);

/* As integers. */
bool pb_exceeds(const pb_scalar *a, const pb_scalar *b);

#endif
