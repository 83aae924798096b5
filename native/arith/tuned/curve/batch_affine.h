/* Batch affine addition: independent additions share one inversion by Montgomery's trick. Each then
 * costs 5M + 1S, where a mixed Jacobian addition costs 8M + 3S. */
#ifndef PB_TUNED_AFFINE_H
#define PB_TUNED_AFFINE_H

#include "arith/tuned/field/field.h"

/* A reference to an affine point, such as a table entry, with a sign. NULL is infinity. */
typedef struct {
    const dig_t *point;
    bool negated;
} pb_ref;

/* *sum += addend. The result is written to `space`, which may hold the old *sum. */
typedef struct {
    pb_ref *sum;
    pb_ref addend;
    dig_t *space;
} pb_addition;

/* Performs independent additions. The points may be equal, opposite or infinity. */
void pb_batch_add(const pb_field *f, const pb_addition *additions, size_t count);

/* Sets out[i] to the sum of the refs from ends[i - 1] up to ends[i]. Overwrites `refs`. */
void pb_add_runs(const pb_field *f, pb_ref *out, pb_ref *refs, const size_t *ends, size_t runs);

typedef struct {
    size_t key;
    pb_ref ref;
} pb_keyed;

/* Returns, for each key below `keys`, the sum of the refs that have it. */
pb_ref *pb_add_by_key(const pb_field *f, const pb_keyed *entries, size_t count, size_t keys);

/* Applies the GLV endomorphism in G1, or the GLS endomorphism in G2. */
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
