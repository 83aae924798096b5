/* What a public key, a key or a header is made of, and its bytes. */
#ifndef PB_BROADCAST_ELEMENTS_H
#define PB_BROADCAST_ELEMENTS_H

#include "harness/report.h"
#include "harness/request.h"

typedef struct {
    size_t count;
    const pb_gt *at;
} pb_gt_vector;

/* A copy that outlives the list. */
pb_gt_vector pb_gt_vector_of(const pb_gt *list, size_t count);
#define PB_GT_VECTOR(...) pb_gt_vector_of(PB_LIST(const pb_gt, __VA_ARGS__))

typedef struct {
    pb_points at[PB_MOST_PARTS]; /* by the scheme's own enum */
    pb_gt_vector gt;
    pb_scalars scalars;
    pb_name bytes;
} pb_elements;

/* Points and elements of GT count compressed. */
pb_output pb_size_of(const pb_elements *elements);

pb_name pb_write_elements(const pb_elements *elements);

/* False unless the bytes hold as many elements of each group as `shape` does, all of them valid. */
bool pb_read_elements(pb_elements *out, const pb_elements *shape, pb_name bytes);

/* A scheme sets one of the three. */
typedef struct {
    pb_gt gt;
    pb_points point;
    pb_name bytes;
} pb_session_key;

bool pb_same_session_key(pb_session_key a, pb_session_key b);

#endif
