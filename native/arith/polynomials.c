/* Polynomials modulo r, and the schoolbook methods of `plain` and `reference`. */
#include "arith/arithmetic.h"

/* a x + b */
static pb_scalar multiply_add(const pb_scalar *a, const pb_scalar *x, const pb_scalar *b) {
    pb_scalar product = pb_scalar_mul(a, x);
    return pb_scalar_add(&product, b);
}

/* One factor at a time. */
static void from_roots(pb_scalar *out, pb_scalars roots) {
    out[0] = pb_scalar_from(1);
    for (size_t degree = 0; degree < roots.count; degree++) {
        pb_scalar constant = pb_scalar_negate(&roots.at[degree]);
        out[degree + 1] = out[degree];
        for (size_t i = degree; i > 0; i--) {
            out[i] = multiply_add(&out[i], &constant, &out[i - 1]);
        }
        out[0] = pb_scalar_mul(&out[0], &constant);
    }
}

static void multiply(pb_scalar *out, pb_scalars a, pb_scalars b) {
    memset(out, 0, (a.count + b.count - 1) * sizeof *out);
    for (size_t i = 0; i < a.count; i++) {
        for (size_t j = 0; j < b.count; j++) {
            out[i + j] = multiply_add(&a.at[i], &b.at[j], &out[i + j]);
        }
    }
}

const pb_polynomials pb_schoolbook = {from_roots, multiply};

pb_scalars pb_from_roots(pb_scalars roots) {
    pb_scalar *out = PB_NEW(pb_scalar, roots.count + 1);
    pb_chosen->polynomials->from_roots(out, roots);
    return (pb_scalars){roots.count + 1, out};
}

static pb_scalars product_by(const pb_polynomials *method, pb_scalars a, pb_scalars b) {
    size_t count = a.count && b.count ? a.count + b.count - 1 : 0;
    pb_scalar *out = PB_NEW(pb_scalar, count);
    if (count > 0) {
        method->multiply(out, a, b);
    }
    return (pb_scalars){count, out};
}

pb_scalars pb_multiply_polynomials(pb_scalars a, pb_scalars b) {
    return product_by(pb_chosen->polynomials, a, b);
}

pb_scalars pb_convolve(pb_scalars a, pb_scalars b) {
    return product_by(&pb_product_tree, a, b);
}

/* The quotient's coefficients are the steps of Horner's rule. */
pb_scalars pb_divide_linear(pb_scalars f, pb_scalars c) {
    size_t count = f.count ? f.count - 1 : 0;
    pb_scalar *out = PB_NEW(pb_scalar, count), value = {0};
    for (size_t i = count; i > 0; i--) {
        out[i - 1] = value = multiply_add(&value, c.at, &f.at[i]);
    }
    return (pb_scalars){count, out};
}

pb_scalars pb_evaluate(pb_scalars f, pb_scalars x) {
    pb_scalar *out = PB_ZEROS(pb_scalar, x.count);
    for (size_t i = 0; i < x.count; i++) {
        for (size_t j = f.count; j-- > 0;) {
            out[i] = multiply_add(&out[i], &x.at[i], &f.at[j]);
        }
    }
    return (pb_scalars){x.count, out};
}
