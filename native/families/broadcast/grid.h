/* What the two GKSW schemes share. The users fill a square of side m, row by row. A header for the
 * index v, in row i and column j, reaches the users from v on. Rows and columns are in opposite
 * groups: if two rows could be paired, anyone could find i. */
#ifndef PB_BROADCAST_GRID_H
#define PB_BROADCAST_GRID_H

#include "harness/families/broadcast.h"

/* A scheme's own parts come after these. */
enum { r_x, alpha_x, c_y, PB_GRID_SECRETS };
enum { E_x, H_y, PB_GRID_PARTS };
enum { R_x, R_prime, C_y, C_prime, A_x, PB_GRID_HEADER_PARTS };

size_t pb_grid_side(const pb_setting *in);

void pb_grid_setup(pb_scalars *msk, pb_elements *pk, const pb_setting *in);

/* alpha_x + r_x c_y, for the user's row and column. */
pb_scalars pb_grid_secret(const pb_scalars *msk, uint32_t user);

/* Makes the parts above and the B_x. Leaves each row's exponent a_x in `a`. */
pb_session_key pb_grid_encrypt(pb_elements *ct, pb_scalars *a, const pb_elements *pk, uint32_t v,
                               const pb_setting *in);

/* B_x + R_x.C_y - R'_x.C'_y - A_x.D, and the scheme's own term unless that is NULL. */
pb_session_key pb_grid_decrypt(const pb_elements *ct, const pb_receiver *me, pb_points D,
                               const pb_pairings *own);

/* These two are the scheme's `encrypt` and `trace`, made from its `encrypt_from`. */
pb_session_key pb_grid_encrypt_normally(pb_elements *ct, const pb_elements *pk, pb_indices S,
                                        const pb_setting *in);
pb_indices pb_grid_trace(pb_decoder *decoder, const pb_scalars *msk, const pb_elements *pk,
                         pb_indices S, const pb_setting *in);

#endif
