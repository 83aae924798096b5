/* Attribute selective encryption from extractable linearly homomorphic signatures (section 9). Its
 * two schemes differ in their number of heads: row i uses the head i modulo that number. */
#ifndef PB_ELH_H
#define PB_ELH_H

#include "harness/families/key-exchange.h"

pb_scalars pb_elh_setup(pb_public_key *pk, size_t m);
pb_credential pb_elh_issue(pb_scalars v, const pb_public_key *pk, pb_indices own);
pb_public_key pb_elh_project_public(const pb_public_key *pk, pb_indices attributes);
pb_credential pb_elh_project(const pb_credential *credential, pb_indices attributes);
pb_credential pb_elh_unlink(const pb_credential *credential);
pb_points pb_elh_signed_points(pb_points key);
pb_points pb_elh_heads(const pb_coins *coins);
void pb_elh_bodies(uint8_t *out, const pb_coins *coins, pb_texts X);
void pb_elh_decrypt(uint8_t *out, const pb_credential *credential, const pb_ciphertext *ct,
                    pb_indices own);
void pb_elh_reopen(uint8_t *out, const pb_coins *coins, const pb_ciphertext *ct, pb_indices rows);

#define PB_ELH(count_heads)                                                                        \
    {                                                                                              \
        .texts_are_points = true,                                                                  \
        .head_count = count_heads,                                                                 \
        .setup = pb_elh_setup,                                                                     \
        .issue = pb_elh_issue,                                                                     \
        .project_public = pb_elh_project_public,                                                   \
        .project = pb_elh_project,                                                                 \
        .unlink = pb_elh_unlink,                                                                   \
        .signed_points = pb_elh_signed_points,                                                     \
        .heads = pb_elh_heads,                                                                     \
        .bodies = pb_elh_bodies,                                                                   \
        .decrypt = pb_elh_decrypt,                                                                 \
        .reopen = pb_elh_reopen,                                                                   \
    }

#endif
