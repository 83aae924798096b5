/* The client's side of one exchange. Each step returns the message that it sends, and those that it
 * is given must last until the exchange ends.
 *
 * Until message 5 it stops only for a message that is malformed. So when it stops, and what it
 * sends then, tell a cheating server nothing about its attributes. */
#ifndef PB_CLIENT_H
#define PB_CLIENT_H

#include "families/key_exchange/protocol.h"

/* The client's next step. */
typedef enum {
    PB_CLIENT_UNLINKS,
    PB_CLIENT_DECRYPTS,
    PB_CLIENT_EVALUATES,
    PB_CLIENT_CHECKS_OPENING,
    PB_CLIENT_CHECKS_GARBLING,
    PB_CLIENT_TOSSES,
    PB_CLIENT_FINISHES,
    PB_CLIENT_HAS_KEY,
    PB_CLIENT_ABORTED,
} pb_client_stage;

typedef struct {
    const pb_circuit_policy *policy;
    pb_client_stage stage;

    pb_credential credential;
    const uint8_t *bits;

    const uint8_t *garbled, *decrypted, *opened;
    pb_ciphertext ciphertext;
    bool accepted, opening_is_valid;
    uint8_t opening[PB_LABEL_BYTES + PB_NONCE_BYTES]; /* message 5 */
    pb_nonce k_c;
    pb_digest session, commitment, key;
} pb_client;

/* Projects the identity to the attributes that the policy reads. */
pb_client pb_new_client(const pb_circuit_policy *policy, const pb_identity *identity);

/* Offline. */
pb_name pb_client_unlink(pb_client *client);

void pb_client_decrypt(pb_client *client, pb_name garbled);
pb_name pb_client_evaluate(pb_client *client);
void pb_client_check_opening(pb_client *client, pb_name opened);
pb_name pb_client_check_garbling(pb_client *client);
pb_name pb_client_toss(pb_client *client, pb_name commitment);
void pb_client_finish(pb_client *client, pb_name k_s);

#endif
