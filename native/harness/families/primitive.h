/* What the scheme of building blocks provides. */
#ifndef PB_PRIMITIVE_H
#define PB_PRIMITIVE_H

#include "families/primitive/operands.h"

/* Points, or else an element of GT. */
typedef struct {
    pb_points points;
    pb_gt target;
} pb_value;

typedef enum {
    PB_IN_EACH_GROUP, /* measured in G1 and in G2, with `g1_` or `g2_` before its name */
    PB_BATCHED,
    PB_SINGLE, /* it takes one item, so only a batch of 1 has it */
} pb_block_kind;

typedef struct {
    const char *name;
    pb_block_kind kind;
    pb_value (*run)(const pb_operands *in);
    /* The logarithms of what `run` must give. NULL for a hash, whose logarithms nobody knows. */
    pb_scalars (*logs)(const pb_operands *in);
    /* Whether it must take every item from a table. It is left out where there is none. */
    bool tabled;
} pb_block;

typedef struct {
    const pb_block *blocks;
    size_t count;
} pb_primitive;

extern const pb_primitive pb_scheme;

#endif
