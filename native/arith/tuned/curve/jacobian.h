/* Jacobian coordinates, for batches too small to amortise an inversion at each doubling.
 * (x, y, z) is (x / z^2, y / z^3), and z = 0 is infinity. The curves have a = 0. The formulas are
 * from "Efficient Elliptic Curve Exponentiation Using Mixed Coordinates". */
#ifndef PB_TUNED_JACOBIAN_H
#define PB_TUNED_JACOBIAN_H

#include "arith/tuned/curve/batch_affine.h"

typedef struct {
    pb_element x, y, z;
} pb_jacobian;

void pb_jacobian_double(const pb_field *f, pb_jacobian *p);
void pb_jacobian_add(const pb_field *f, pb_jacobian *p, pb_ref addend);
void pb_to_affine(const pb_field *f, pb_ref *out, const pb_jacobian *points, size_t count);

/* Left-to-right double-and-add. For each chain, computes the sum over the positions of
 * 2^position addends[chain * positions + position]. */
void pb_double_and_add(const pb_field *f, pb_ref *out, const pb_ref *addends, size_t chains,
                       size_t positions);

#endif
