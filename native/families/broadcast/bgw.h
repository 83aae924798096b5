/* What the two BGW05 schemes share ("Collusion Resistant Broadcast Encryption with Short
 * Ciphertexts and Private Keys"): A blocks of B users, with one gamma for each block. */
#ifndef PB_BROADCAST_BGW_H
#define PB_BROADCAST_BGW_H

#include "harness/families/broadcast.h"

void pb_bgw_setup(pb_scalars *msk, pb_elements *pk, size_t A, size_t B, const pb_setting *in);
void pb_bgw_keygen(pb_elements *key, const pb_scalars *msk, size_t a, size_t b,
                   const pb_setting *in);
pb_session_key pb_bgw_encrypt(pb_elements *ct, const pb_elements *pk, pb_blocks S,
                              const pb_setting *in);
/* For position b of block a, whose members have the positions S_a. */
pb_session_key pb_bgw_decrypt(const pb_elements *ct, const pb_receiver *me, size_t a, size_t b,
                              pb_indices S_a);

#endif
