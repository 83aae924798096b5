/* What the two Zha20 schemes share: T blocks of up to n users, in I instances under one public key.
 * In instance z, counted from 0, user u has the identity z T n + u + 1. Each block of each instance
 * has a secret position i*. A key hides the bits x = (1, 1) before it, (1, 0) at it and (0, 0)
 * after it, and opens a probe with the bits y only if x_1 y_1 = x_2 y_2 = 0. */
#ifndef PB_BROADCAST_ZHANDRY_H
#define PB_BROADCAST_ZHANDRY_H

#include "harness/families/broadcast.h"

enum { Y, H, X, J };
enum { D };
enum { C1, C2 };

typedef struct {
    size_t n, T, I;
} pb_zha_shape;

void pb_zha_setup(pb_scalars *msk, pb_elements *pk, pb_zha_shape shape, const pb_setting *in);

/* The user who is at i* in this block of instance z. It may lie past the last user. */
uint32_t pb_zha_special(const pb_scalars *msk, pb_zha_shape shape, size_t z, size_t block);

void pb_zha_keygen(pb_elements *key, const pb_scalars *msk, uint32_t user, pb_zha_shape shape,
                   const pb_setting *in);

/* Encrypts to every block of instance z, and returns each block's key. */
pb_gt_vector pb_zha_encrypt(pb_elements *ct, const pb_elements *pk, pb_indices S,
                            pb_zha_shape shape, size_t z);

/* Turns a block into a probe with the bits (y_1, 1). */
void pb_zha_make_probe(pb_elements *ct, const pb_scalars *msk, size_t block, bool y_1);

/* The key of the receiver's block. */
pb_gt pb_zha_decrypt(const pb_elements *ct, const pb_receiver *me, pb_zha_shape shape, size_t z);

#endif
