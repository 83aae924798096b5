/* What the two identity-based schemes of GW09 share. The header's P(X) is the product of (X - id)
 * over the recipients, filled up to degree L with padding identities. */
#ifndef PB_BROADCAST_GENTRY_WATERS_H
#define PB_BROADCAST_GENTRY_WATERS_H

#include "families/broadcast/identities.h"
#include "harness/families/broadcast.h"

enum { alpha, beta, gamma_, kappa };
/* B_j = beta alpha^j, in the header's group and in the key's. A scheme's own parts come after. */
enum { Gamma, Gamma_alpha, B_ct, B_key, PB_GW_PARTS };
enum { h };
enum { C1, C2, C3 };

/* Draws the secrets and publishes the parts above. Returns beta alpha^(L-1). */
pb_scalars pb_gw_setup(pb_scalars *msk, pb_elements *pk, const pb_setting *in);

void pb_gw_keygen(pb_elements *key, const pb_scalars *msk, uint32_t user, const pb_setting *in);
void pb_gw_key_for(pb_elements *key, const pb_scalars *msk, pb_scalars id, const pb_setting *in);

/* Pad(X), the product of (X - n0 - j) for j from k + 1 to L. */
pb_scalars pb_gw_padding(pb_indices S, const pb_setting *in);

/* C1 = t beta P(alpha),  C2 = t gamma */
void pb_gw_encrypt(pb_elements *ct, const pb_elements *pk, pb_indices S, pb_scalars Pad,
                   pb_scalars t);

/* beta Q(alpha), where Q(X) = X^(L-1) - P(X) / (X - id) */
pb_points pb_gw_quotient(const pb_receiver *me, pb_scalars id);

#endif
