/* Jacobian points, for chains of doublings that are too few side by side to share an inversion.
 * (x, y, z) is (x / z^2, y / z^3), and z = 0 is infinity. The curves have a = 0. */
#ifndef PB_TUNED_JACOBIAN_H
#define PB_TUNED_JACOBIAN_H

#include "arith/tuned/curve/batch_affine.h"

typedef struct {
    pb_element x, y, z;
} pb_jacobian;

void pb_jacobian_double(const pb_field *f, pb_jacobian *p);
void pb_jacobian_add(const pb_field *f, pb_jacobian *p, pb_ref addend);
void pb_to_affine(const pb_field *f, pb_ref *out, const pb_jacobian *points, size_t count);

/* For each chain, the sum of 2^position addends[chain * positions + position]. */
void pb_double_and_add(const pb_field *f, pb_ref *out, const pb_ref *addends, size_t chains,
                       size_t positions);

#endif
