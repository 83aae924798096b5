/* An exchange, a step at a time. It carries bytes between the two parties, and nothing else. */
#ifndef PB_STEPS_H
#define PB_STEPS_H

#include "families/key_exchange/client.h"
#include "families/key_exchange/server.h"

typedef enum {
    PB_GARBLE,
    PB_TRANSLATE,
    PB_UNLINK,
    PB_VERIFY,
    PB_ENCRYPT,
    PB_DECRYPT,
    PB_EVALUATE,
    PB_OPEN,
    PB_CHECK_OPENING,
    PB_CHECK_GARBLING,
    PB_ACCEPT,
    PB_CLIENT_TOSS,
    PB_SERVER_TOSS,
    PB_FINISH,
    PB_STEPS
} pb_step;

enum { PB_MESSAGES = 8 };

/* No step changes what an earlier one left in memory, so a copy can take a step again. */
typedef struct {
    pb_client client;
    pb_server server;
    pb_name messages[PB_MESSAGES + 1]; /* by their numbers, from 1 */
    pb_verification verification;
    pb_names others; /* the certificates that are verified with the client's */
    size_t refused_others;
} pb_exchange;

pb_exchange pb_new_exchange(const pb_circuit_policy *policy, const pb_identity *identity);

void pb_run_step(pb_exchange *exchange, pb_step step);

/* From `first` up to, but not including, `end`. */
void pb_run_steps(pb_exchange *exchange, pb_step first, pb_step end);

/* Whether both parties have a key, and it is the same. */
bool pb_agreed(const pb_exchange *exchange);

#endif
