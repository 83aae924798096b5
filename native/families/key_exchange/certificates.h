/* Issuing certificates, and verifying them (the paper's Vrfy). */
#ifndef PB_CERTIFICATES_H
#define PB_CERTIFICATES_H

#include "harness/families/key-exchange.h"

typedef struct {
    pb_scalars v;
    pb_public_key pk;
    size_t attributes;
} pb_authority;

/* What a client is issued. */
typedef struct {
    pb_credential credential;
    const uint8_t *bits;
} pb_identity;

pb_authority pb_new_authority(size_t attributes);
pb_identity pb_issue(const pb_authority *authority, const uint8_t *bits);

/* 2j + x_j for each of m attributes or, with `flip` set, the other rows. */
pb_indices pb_rows_of(const uint8_t *bits, size_t m, bool flip);

/* The key, then the signatures. */
pb_name pb_write_certificate(pb_certificate certificate);

/* False for a wrong length, for what is not a point of G1, and for infinity, which is a signature
 * on itself under any key. */
bool pb_read_certificate(pb_certificate *out, pb_name message, const pb_public_key *pk);

typedef enum { PB_SEPARATE, PB_BATCHED } pb_verification;

/* Says of each certificate whether the authority signed it. */
void pb_verify_certificates(bool *valid, const pb_certificate *certificates, size_t count,
                            const pb_public_key *pk, pb_verification way);

#endif
