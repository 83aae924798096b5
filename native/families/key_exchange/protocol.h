/* What client and server agree on: the policy, the layout of the messages, and their hashes.
 *
 *   1 client  its unlinked certificate
 *   2 server  the gates' tables T_i, the translation tables R_jb, the heads, the bodies
 *   3 client  a commitment to its output label Z
 *   4 server  the texts X_jb, and the seed of the coins
 *   5 client  Z, and the commitment's nonce
 *   6 server  a commitment to k_s
 *   7 client  k_c
 *   8 server  k_s
 *
 * A party that stops sends PB_ABORT, whatever the cause, and takes no further message. */
#ifndef PB_PROTOCOL_H
#define PB_PROTOCOL_H

#include "families/key_exchange/certificates.h"
#include "families/key_exchange/garbling.h"

#define PB_ABORT ((pb_name){0, NULL})

enum { PB_NONCE_BYTES = 32 };

typedef struct {
    uint8_t bytes[PB_NONCE_BYTES];
} pb_nonce;

/* Where the parts of message 2 start. The gates' tables come first. */
typedef struct {
    size_t translation, heads, bodies, end;
} pb_layout;

typedef struct {
    pb_circuit circuit;
    pb_indices attributes; /* the one that each input reads */
    pb_public_key pk;      /* projected to them */
    pb_digest digest;
    size_t rows, heads, text_bytes;
    pb_layout layout;
} pb_circuit_policy;

pb_circuit_policy pb_new_circuit_policy(const pb_public_key *pk, pb_circuit circuit,
                                        pb_indices attributes);

pb_nonce pb_new_nonce(void);

/* A copy that outlives the step that sends it. */
pb_name pb_send(pb_name bytes);

/* out = label + SHA16("abke/in" | j | b | X): R_jb from W_jb, or back. */
void pb_translate_label(void *out, const void *label, const pb_circuit_policy *policy, size_t row,
                        const uint8_t *X);

pb_digest pb_session_id(const pb_circuit_policy *policy, pb_name certificate);
pb_digest pb_output_commitment(const pb_digest *session, pb_name opening);
pb_digest pb_toss_commitment(const pb_digest *session, const uint8_t *k_s);
pb_digest pb_session_key(const pb_digest *session, const uint8_t *k_s, const uint8_t *k_c);

#endif
