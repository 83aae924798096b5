/* The field under G1 or G2, so that each algorithm is written once for both. The operations are
 * RELIC's. Outputs may be inputs. */
#ifndef PB_TUNED_FIELD_H
#define PB_TUNED_FIELD_H

#include "arith/backends/relic/groups.h"

typedef dig_t pb_element[PB_G2_LIMBS / 2];

typedef struct {
    pb_group group;
    size_t limbs; /* of an element; a point has twice as many */
    void (*add)(dig_t *out, const dig_t *a, const dig_t *b);
    void (*sub)(dig_t *out, const dig_t *a, const dig_t *b);
    void (*mul)(dig_t *out, const dig_t *a, const dig_t *b);
    void (*sqr)(dig_t *out, const dig_t *a);
    /* Inverts each value in place, with one inversion for all. None may be zero. */
    void (*invert_all)(dig_t *values, size_t count);
    bool (*is_square)(const dig_t *a);
    pb_square_root *root;
    /* GLV's phi in G1, and GLS's psi in G2. curve/glv_gls.c has their eigenvalues. */
    void (*endomorphism)(dig_t *out, const dig_t *point);
} pb_field;

extern const pb_field *const pb_fields[2];
extern pb_element pb_one;

void pb_start_fields(void);

/* sqrt.c: the `is_square` and `root` of each field. */
void pb_start_sqrt(void);
bool pb_fp_is_square(const dig_t *a);
pb_square_root pb_fp_sqrt;

/* A quadratic extension of `base`. An element is a0 then a1. */
typedef struct {
    const pb_field *base;
    void (*norm)(dig_t *out, const dig_t *a);
} pb_extension;

bool pb_extension_is_square(const pb_extension *e, const dig_t *a);
bool pb_extension_sqrt(const pb_extension *e, dig_t *out, const dig_t *a);

static inline void pb_field_copy(const pb_field *f, dig_t *out, const dig_t *a) {
    memmove(out, a, f->limbs * sizeof *a);
}

static inline void pb_field_neg(const pb_field *f, dig_t *out, const dig_t *a) {
    static const pb_element zero;
    f->sub(out, zero, a);
}

/* Elements as RELIC's types. */
#define PB_FP2(limbs) ((fp_t *)(limbs))
#define PB_FP4(limbs) ((fp2_t *)(limbs))

#endif
