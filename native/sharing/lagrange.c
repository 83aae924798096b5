/* Lagrange coefficients at 0. The gaps from a point to a run of consecutive points multiply to a
 * ratio of factorials. So t points in one run take time t, and only t scattered points take t^2, in
 * products of machine words. */
#include "sharing/lagrange.h"

#include "sharing/factorials.h"

/* Below this, multiplying a run's gaps as words is quicker than two products of scalars. */
enum { LONG_RUN = 16 };

typedef struct {
    uint32_t first, last;
} run;

/* A product of small numbers. They gather in `pending` for as long as they fit. */
typedef struct {
    pb_scalar value;
    unsigned __int128 pending;
} product;

static const product EMPTY = {{{1}}, 1};

static pb_scalar *flush(product *p) {
    pb_scalar pending = {{(uint64_t)p->pending, (uint64_t)(p->pending >> 64)}};
    p->value = pb_scalar_mul(&p->value, &pending);
    p->pending = 1;
    return &p->value;
}

static void multiply_by(product *p, uint32_t factor) {
    if (p->pending >> 96) {
        flush(p);
    }
    p->pending *= factor;
}

/* Divides above / below by least (least + 1) ... most, which is 1 if least is most + 1. */
static void divide(pb_scalar *numerator, product *denominator, pb_scalars factorials,
                   uint32_t least, uint32_t most) {
    if (most + 1 - least < LONG_RUN) {
        for (uint32_t gap = least; gap <= most; gap++) {
            multiply_by(denominator, gap);
        }
    } else {
        *numerator = pb_scalar_mul(numerator, &factorials.at[least - 1]);
        denominator->value = pb_scalar_mul(&denominator->value, &factorials.at[most]);
    }
}

pb_scalars pb_lagrange(pb_indices points) {
    run *runs = PB_NEW(run, points.count);
    size_t run_count = 0;
    product all = EMPTY;
    for (size_t i = 0; i < points.count; i++) {
        if (i == 0 || points.at[i] != points.at[i - 1] + 1) {
            runs[run_count++].first = points.at[i];
        }
        runs[run_count - 1].last = points.at[i];
        multiply_by(&all, points.at[i]);
    }
    flush(&all);
    uint32_t widest_gap = points.at[points.count - 1] - points.at[0];
    pb_scalars factorials = pb_factorials(points.count < LONG_RUN ? 0 : widest_gap);

    pb_scalar *numerator = PB_NEW(pb_scalar, points.count),
              *denominator = PB_NEW(pb_scalar, points.count);
    for (size_t i = 0; i < points.count; i++) {
        uint32_t x = points.at[i];
        product gaps = EMPTY;
        multiply_by(&gaps, x);
        /* The gaps to the i points below x are negative. */
        numerator[i] = i % 2 ? pb_scalar_negate(&all.value) : all.value;
        for (const run *r = runs; r < runs + run_count; r++) {
            if (r->first < x) {
                divide(&numerator[i], &gaps, factorials, r->last < x ? x - r->last : 1,
                       x - r->first);
            }
            if (r->last > x) {
                divide(&numerator[i], &gaps, factorials, r->first > x ? r->first - x : 1,
                       r->last - x);
            }
        }
        denominator[i] = *flush(&gaps);
    }
    return pb_mul((pb_scalars){points.count, numerator},
                  pb_inverse((pb_scalars){points.count, denominator}));
}
