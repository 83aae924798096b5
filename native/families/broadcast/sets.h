/* Sets of users, in ascending order. */
#ifndef PB_BROADCAST_SETS_H
#define PB_BROADCAST_SETS_H

#include "arith/arith.h"

/* One user at random from each of `count` equal stretches. It depends on its arguments alone, so
 * every scheme, curve and round has the same recipients. */
pb_indices pb_choose_recipients(size_t count, size_t users);

size_t pb_members_below(pb_indices S, size_t user);

/* Where the user is in S. For an outsider, where the next member is, or else the last. */
size_t pb_nearest(pb_indices S, uint32_t user);

pb_indices pb_with(pb_indices S, uint32_t user);
pb_indices pb_without(pb_indices S, uint32_t user);

/* Blocks: user u has position u % size in block u / size. */

typedef struct {
    pb_indices positions; /* of each member */
    pb_indices ends;      /* of each block's members */
} pb_blocks;

size_t pb_block_count(size_t users, size_t size);
pb_blocks pb_into_blocks(pb_indices S, size_t size, size_t count);

/* The members in the user's block, and their positions. Neither reads the rest of S. */
pb_indices pb_members_beside(pb_indices S, uint32_t user, size_t size);
pb_indices pb_positions_beside(pb_indices S, uint32_t user, size_t size);

#endif
