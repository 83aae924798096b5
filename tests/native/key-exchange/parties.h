/* What the tests of the key exchange share. */
#ifndef PB_TEST_PARTIES_H
#define PB_TEST_PARTIES_H

#include "check.h"
#include "families/key_exchange/steps.h"

#define BITS(...) ((const uint8_t[]){__VA_ARGS__})

static inline void start(int count, char **arguments) {
    pb_start();
    pb_use_arithmetic(count > 1 ? arguments[1] : "tuned");
}

static inline const pb_circuit_policy *policy_of(const pb_authority *authority,
                                                 pb_circuit circuit) {
    pb_circuit_policy *policy = PB_NEW(pb_circuit_policy, 1);
    *policy = pb_new_circuit_policy(&authority->pk, circuit, pb_range(0, circuit.inputs));
    return policy;
}

/* An honest exchange, up to but not including this step. */
static inline pb_exchange until(pb_step step, const pb_circuit_policy *policy,
                                pb_identity identity) {
    pb_exchange exchange = pb_new_exchange(policy, &identity);
    pb_run_steps(&exchange, PB_GARBLE, step);
    return exchange;
}

static inline bool client_has_key(const pb_exchange *exchange) {
    return exchange->client.stage == PB_CLIENT_HAS_KEY;
}

static inline bool server_has_key(const pb_exchange *exchange) {
    return exchange->server.stage == PB_SERVER_HAS_KEY;
}

static inline bool ends_with_no_key(pb_exchange *exchange, pb_step next) {
    pb_run_steps(exchange, next, PB_STEPS);
    return !client_has_key(exchange) && !server_has_key(exchange);
}

/* Puts a copy in the message's place, cut short or with zeros added, and returns its bytes. */
static inline uint8_t *intercept(pb_name *message, size_t length) {
    uint8_t *bytes = PB_ZEROS(uint8_t, length);
    memcpy(bytes, message->bytes, length < message->length ? length : message->length);
    *message = (pb_name){length, bytes};
    return bytes;
}

#endif
