/* The server's side of one exchange. Each step returns the message that it sends. */
#ifndef PB_SERVER_H
#define PB_SERVER_H

#include "families/key_exchange/protocol.h"

/* The server's next step. */
typedef enum {
    PB_SERVER_VERIFIES,
    PB_SERVER_ENCRYPTS,
    PB_SERVER_OPENS,
    PB_SERVER_ACCEPTS,
    PB_SERVER_TOSSES,
    PB_SERVER_HAS_KEY,
    PB_SERVER_ABORTED,
} pb_server_stage;

/* It starts as {policy}. */
typedef struct {
    const pb_circuit_policy *policy;
    pb_server_stage stage;

    pb_label *inputs, D, Z1;
    pb_texts X;
    uint8_t *garbled; /* message 2, which three steps fill */

    pb_points client_key;
    pb_nonce seed, k_s;
    pb_digest session, commitment, key;
} pb_server;

/* Offline, in this order, and once for each exchange. */
void pb_server_garble(pb_server *server);
void pb_server_translate(pb_server *server);

/* Message 1 of each of these exchanges, which have one policy. A bad one ends only its own. */
void pb_server_verify(pb_server *servers, const pb_name *certificates, size_t count,
                      pb_verification way);

pb_name pb_server_encrypt(pb_server *server);
pb_name pb_server_open(pb_server *server, pb_name commitment);
pb_name pb_server_accept(pb_server *server, pb_name opening);
pb_name pb_server_toss(pb_server *server, pb_name k_c);

#endif
