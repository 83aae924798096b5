/* Polynomial multiplication by Kronecker substitution, and a product tree on top of it. Evaluated
 * at a large power of two, a polynomial is an integer with its coefficients side by side, so one
 * GMP multiplication gives all the coefficients of a product. */
#include "arith/arithmetic.h"

/* Up to this many roots, one factor at a time is faster. */
enum { FEW_ROOTS = 4 };

static dig_t *pack(pb_scalars f, size_t slot) {
    dig_t *out = PB_ZEROS(dig_t, f.count * slot);
    for (size_t i = 0; i < f.count; i++) {
        mpn_copyi(out + i * slot, f.at[i].limb, (mp_size_t)pb_order_limbs);
    }
    return out;
}

/* The output may overlap the factors. */
static void multiply(pb_scalar *out, pb_scalars a, pb_scalars b) {
    if (a.count < b.count) {
        multiply(out, b, a);
        return;
    }
    /* A coefficient is below b.count r^2 before it is reduced. */
    size_t bits = 2 * mpn_sizeinbase(pb_order.limb, (mp_size_t)pb_order_limbs, 2) +
                  (size_t)(64 - __builtin_clzll(b.count));
    size_t slot = (bits + 63) / 64, padding = slot - pb_order_limbs;
    pb_mark mark = pb_here();
    dig_t *product = PB_NEW(dig_t, (a.count + b.count) * slot);
    size_t a_limbs = a.count * slot - padding, b_limbs = b.count * slot - padding;
    mpn_zero(product + a_limbs + b_limbs, (mp_size_t)(2 * padding));
    mpn_mul(product, pack(a, slot), (mp_size_t)a_limbs, pack(b, slot), (mp_size_t)b_limbs);
    for (size_t i = 0; i < a.count + b.count - 1; i++) {
        out[i] = pb_reduce(product + i * slot, slot);
    }
    pb_release(mark);
}

/* A balanced tree of products. */
static void from_roots(pb_scalar *out, pb_scalars roots) {
    if (roots.count <= FEW_ROOTS) {
        pb_schoolbook.from_roots(out, roots);
        return;
    }
    pb_mark mark = pb_here();
    size_t low = roots.count / 2, high = roots.count - low;
    pb_scalar *other = PB_NEW(pb_scalar, high + 1);
    from_roots(out, pb_slice_scalars(roots, 0, low));
    from_roots(other, pb_slice_scalars(roots, low, high));
    multiply(out, (pb_scalars){low + 1, out}, (pb_scalars){high + 1, other});
    pb_release(mark);
}

const pb_polynomials pb_product_tree = {from_roots, multiply};
