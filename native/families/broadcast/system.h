/* Helpers for the driver and the tests: precomputation, outsiders' attempts and pirate decoders. */
#ifndef PB_BROADCAST_SYSTEM_H
#define PB_BROADCAST_SYSTEM_H

#include "harness/families/broadcast.h"

typedef struct {
    pb_setting in;
    pb_scalars msk[PB_MOST_PARTS];
    pb_elements pk;
} pb_system;

void pb_read_placement(pb_setting *in, const pb_request *request);

/* Fails unless S is a set that a header can be made for. */
void pb_require_recipients(pb_indices S, const pb_setting *in);

pb_tables pb_prepare_system(const pb_system *sys);
pb_tables pb_prepare_receiver(const pb_elements *key);

/* Whether a user outside S recovers K by one of the first `strategies`: decrypting as if S included
 * it, with S as it is, or under the number of a member. */
enum { PB_OUTSIDER_STRATEGIES = 3 };
bool pb_outsider_decrypts(const pb_elements *ct, pb_session_key K, pb_receiver outsider,
                          size_t strategies);

/* A pirate decoder. It tries each traitor's key, and is assumed to recognise the right K. */
struct pb_decoder {
    size_t count;
    const pb_receiver *traitors;
    uint64_t probes;
};

bool pb_is_traceable(const pb_system *sys, uint32_t user);

#endif
