/* The interface between the arithmetics and a backend, which is the library that provides a curve.
 * A point is x then y, in the backend's field representation. Infinity is (0, 0), which lies on
 * none of the curves. */
#ifndef PB_GROUPS_H
#define PB_GROUPS_H

#include <gmp.h>
#include <string.h>

#include "arith/control.h"

/* A limb, by RELIC's name for it. */
typedef uint64_t dig_t;

#define PB_MIN(a, b) ((a) < (b) ? (a) : (b))
#define PB_MAX(a, b) ((a) > (b) ? (a) : (b))

/* An array of points with their precomputation. A pb_points is a view of one. */
struct pb_store {
    pb_group group;
    size_t count;
    dig_t *points;
    unsigned char *tables; /* one per point, or NULL */
    size_t table_bytes;
    unsigned char *lines; /* for the first `lined` points */
    size_t lined;
};

/* scalar * point. The table is the point's, in the chosen arithmetic's format, or NULL. */
typedef struct {
    const pb_scalar *scalar;
    const dig_t *point;
    const void *table;
} pb_product;

/* A batch of multi-scalar multiplications (MSMs). Sum i has the products from ends[i - 1] up to
 * ends[i], and at least one. */
typedef struct {
    size_t count;
    const size_t *ends;
    const pb_product *products;
} pb_sums;

typedef struct {
    const dig_t *g1, *g2;
    const void *lines; /* of g2, or NULL */
} pb_pairing;

/* Writes a square root in a group's field, of either sign. False if there is none. */
typedef bool pb_square_root(dig_t *out, const dig_t *a);

/* The backend's routines for G1 or G2. Those that its arithmetics do not use are NULL. */
typedef struct {
    pb_group id;
    size_t limbs; /* of a point */
    size_t comb_bytes;
    void (*generator)(dig_t *out);
    void (*negate)(dig_t *point);
    void (*multiply)(dig_t *out, const pb_product *product);
    void (*multiply_comb)(dig_t *out, const pb_product *product);
    void (*multiply_two)(dig_t *out, const pb_product *products);
    void (*multiply_many)(dig_t *out, const pb_product *products, size_t count);
    void (*add_all)(dig_t *out, const dig_t *const *points, size_t count);
    void (*make_comb)(void *table, const dig_t *point);
    void (*hash)(dig_t *out, pb_name name);
    /* The routines below do not accept infinity. `decompress` fails unless x is on the curve. */
    size_t compressed_bytes;
    void (*encode)(uint8_t *out, const dig_t *point, bool compressed);
    bool (*decompress)(dig_t *out, const uint8_t *bytes, pb_square_root *root);
    pb_square_root *root;
    bool (*in_subgroup)(const dig_t *point);
} pb_group_ops;

/* The limbs of the largest point, one over Fp4 at 509 bits. */
enum { PB_MOST_LIMBS = 64 };

/* G2 is NULL on a curve with no pairing. */
extern const pb_group_ops *const pb_ops_by_group[2];

static inline const pb_group_ops *pb_ops_of(pb_group group) {
    if (!pb_ops_by_group[group]) {
        pb_fail("this curve has no pairing, and so no G2");
    }
    return pb_ops_by_group[group];
}

static inline bool pb_is_zero(const dig_t *limbs, size_t count) {
    return mpn_zero_p(limbs, (mp_size_t)count);
}

static inline bool pb_is_one(const pb_scalar *scalar) {
    return scalar->limb[0] == 1 && pb_is_zero(scalar->limb + 1, PB_SCALAR_LIMBS - 1);
}

static inline size_t pb_start_of(const size_t *ends, size_t i) {
    return i ? ends[i - 1] : 0;
}

/* The group order, and the limbs that it fills. */
extern pb_scalar pb_order;
extern size_t pb_order_limbs;

void pb_start_scalars(const dig_t *order, size_t limbs);
void pb_start_random(void);

/* The integer in these limbs, modulo r. They are at least as many as r has, and at most
 * 2 PB_SCALAR_LIMBS + 1. */
pb_scalar pb_reduce(const uint64_t *limbs, size_t count);

/* Stores and their views. */

struct pb_store *pb_new_store(pb_group group, size_t count);
struct pb_store *pb_generator(pb_group group);

static inline pb_points pb_view_of(struct pb_store *store) {
    return (pb_points){store, store->count, NULL};
}

/* Where element i of a view is in its store. */
static inline size_t pb_position(pb_points points, size_t i) {
    i = points.count == 1 ? 0 : i;
    return points.index ? points.index[i] : i;
}

static inline const dig_t *pb_point_at(pb_points points, size_t i) {
    size_t limbs = pb_ops_of(points.store->group)->limbs;
    return points.store->points + pb_position(points, i) * limbs;
}

static inline const pb_scalar *pb_scalar_at(pb_scalars scalars, size_t i) {
    return &scalars.at[scalars.count == 1 ? 0 : i];
}

/* Row i's coefficient, also where the coefficients are PB_ONES. */
static inline const pb_scalar *pb_coefficient_at(pb_scalars coefficients, size_t i) {
    static const pb_scalar one = {{1}};
    return coefficients.at ? pb_scalar_at(coefficients, i) : &one;
}

/* Fails unless a vector of this length has the slice. */
void pb_check_slice(size_t length, size_t start, size_t count);

/* The length of an elementwise result: the lengths must be equal, or one of them 1. */
size_t pb_common_length(size_t a, size_t b);

static inline size_t pb_rows_with(size_t rows, pb_scalars coefficients) {
    return coefficients.at ? pb_common_length(rows, coefficients.count) : rows;
}

#endif
