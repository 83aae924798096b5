/* Identities: scalars from 1 to n0 = 2^(bits of the group order - 2). Those above n0 are padding.
 */
#ifndef PB_BROADCAST_IDENTITIES_H
#define PB_BROADCAST_IDENTITIES_H

#include "arith/arith.h"

/* n0 */
pb_scalar pb_last_identity(void);

/* The hash of each user's number. */
pb_scalars pb_identities(pb_indices users);
pb_scalars pb_identity(uint32_t user);

#endif
