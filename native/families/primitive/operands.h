/* The operands of the building blocks. Every element has a known discrete logarithm, so that every
 * result can be checked in the exponent. */
#ifndef PB_OPERANDS_H
#define PB_OPERANDS_H

#include "arith/control.h"

enum { PB_MOST_BATCH = 1000 };

typedef struct {
    pb_points points;
    pb_scalars logs;
} pb_known;

typedef struct {
    pb_gt element;
    pb_scalars log;
    const uint8_t *bytes;
} pb_known_target;

/* What a scheme would keep from one operation to the next, and so may have tables for. */
typedef struct {
    pb_known base[2], universe[2]; /* by group: one point, and a batch of points */
    pb_known key;                  /* a batch, in G2 */
    pb_known_target target;
} pb_kept;

/* The operands of one run. Unless it says otherwise, each vector is one batch long. */
typedef struct {
    pb_group group;
    const pb_kept *kept;
    pb_scalars s, t, short_s;
    pb_scalars eps;       /* the coefficients of an AND under `tree` */
    pb_known P, Q;        /* in `group` */
    pb_known summands;    /* one more than a batch */
    pb_known partners;    /* in the other group */
    const uint8_t *bytes; /* of P */
    pb_known_target T;
    pb_names names;
    pb_indices all;
} pb_operands;

/* Makes the pools that operands come from, and what is kept, as yet with no tables. */
const pb_kept *pb_start_operands(size_t batch);

pb_operands pb_new_operands(pb_group group);

/* Draws scalars and names afresh, and takes elements from another place in the pools. It writes in
 * place, so the operands outlive the release of the run before. */
void pb_refresh_operands(pb_operands *operands);

#endif
