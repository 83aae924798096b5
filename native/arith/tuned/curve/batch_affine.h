/* Batches of affine additions. With one inversion shared by all, an addition costs six field
 * multiplications, where a mixed Jacobian one costs eleven. */
#ifndef PB_TUNED_AFFINE_H
#define PB_TUNED_AFFINE_H

#include "arith/tuned/field/field.h"

/* A point that lies elsewhere, in a table for instance, or its negative. NULL is infinity. */
typedef struct {
    const dig_t *point;
    bool negated;
} pb_ref;

/* *sum += addend. A new point is written to `space`, which may be where *sum lies. */
typedef struct {
    pb_ref *sum;
    pb_ref addend;
    dig_t *space;
} pb_addition;

/* The additions must not depend on each other. Any points will do: equal, opposite or infinity. */
void pb_batch_add(const pb_field *f, const pb_addition *additions, size_t count);

/* out[i] is the sum of the refs from ends[i - 1] up to ends[i]. Spoils the refs. */
void pb_add_runs(const pb_field *f, pb_ref *out, pb_ref *refs, const size_t *ends, size_t runs);

typedef struct {
    size_t key;
    pb_ref ref;
} pb_keyed;

/* For each key below `keys`, the sum of the refs that have it. */
pb_ref *pb_add_by_key(const pb_field *f, const pb_keyed *entries, size_t count, size_t keys);

/* The endomorphism's image. */
pb_ref pb_endomorphism(const pb_field *f, pb_ref point);

void pb_write_affine(const pb_field *f, dig_t *out, pb_ref point);

static inline pb_ref pb_ref_to(const pb_field *f, const dig_t *point) {
    return (pb_ref){pb_is_zero(point, 2 * f->limbs) ? NULL : point, false};
}

static inline pb_ref pb_negated_if(bool negate, pb_ref point) {
    return (pb_ref){point.point, point.negated != negate};
}

static inline dig_t *pb_new_points(const pb_field *f, size_t count) {
    return PB_NEW(dig_t, count * 2 * f->limbs);
}

/* Tables outgrow the cache, but their entries are known well before they are read. */
static inline void pb_prefetch(const void *start, size_t bytes) {
    for (size_t offset = 0; start && offset < bytes; offset += PB_CACHE_LINE) {
        __builtin_prefetch((const char *)start + offset);
    }
}

#endif
