#include "families/key_exchange/server.h"

/* Advances from `stage` if the party is there and `ok` holds. Otherwise aborts the exchange. */
static bool advance(pb_server *server, pb_server_stage stage, bool ok) {
    server->stage = server->stage == stage && ok ? stage + 1 : PB_SERVER_ABORTED;
    return server->stage != PB_SERVER_ABORTED;
}

void pb_server_garble(pb_server *server) {
    const pb_circuit *circuit = &server->policy->circuit;
    server->garbled = PB_NEW(uint8_t, server->policy->layout.end);
    server->inputs = PB_NEW(pb_label, circuit->inputs);
    pb_random_bytes((uint8_t *)server->inputs, circuit->inputs * sizeof(pb_label));
    do {
        pb_random_bytes((uint8_t *)&server->D, sizeof(pb_label));
    } while (pb_labels_equal(server->D, (pb_label){0, 0}));
    server->Z1 = pb_garble(server->garbled, circuit, server->inputs, server->D);
}

static pb_texts random_texts(const pb_circuit_policy *policy) {
    uint8_t *bytes = PB_NEW(uint8_t, policy->rows * policy->text_bytes);
    pb_texts X = {.bytes = bytes};
    if (pb_scheme.texts_are_points) {
        X.points = pb_lift(PB_G1, pb_random(policy->rows));
        pb_write_points(bytes, X.points);
    } else {
        pb_random_bytes(bytes, policy->rows * policy->text_bytes);
    }
    return X;
}

void pb_server_translate(pb_server *server) {
    const pb_circuit_policy *policy = server->policy;
    uint8_t *R = server->garbled + policy->layout.translation;
    server->X = random_texts(policy);
    for (size_t row = 0; row < policy->rows; row++) {
        pb_label L = server->inputs[row / 2], W = row % 2 ? L ^ server->D : L;
        pb_translate_label(R + row * sizeof W, &W, policy, row,
                           server->X.bytes + row * policy->text_bytes);
    }
}

void pb_server_verify(pb_server *servers, const pb_name *certificates, size_t count,
                      pb_verification way) {
    const pb_circuit_policy *policy = servers->policy;
    pb_certificate *read = PB_NEW(pb_certificate, count);
    size_t *senders = PB_NEW(size_t, count), readable = 0;
    for (size_t c = 0; c < count; c++) {
        if (pb_read_certificate(&read[readable], certificates[c], &policy->pk)) {
            senders[readable++] = c;
        } else {
            servers[c].stage = PB_SERVER_ABORTED;
        }
    }
    bool *valid = PB_NEW(bool, readable);
    pb_verify_certificates(valid, read, readable, &policy->pk, way);
    for (size_t i = 0; i < readable; i++) {
        pb_server *server = &servers[senders[i]];
        if (advance(server, PB_SERVER_VERIFIES, valid[i])) {
            server->client_key = read[i].key;
            server->session = pb_session_id(policy, certificates[senders[i]]);
        }
    }
}

pb_name pb_server_encrypt(pb_server *server) {
    if (!advance(server, PB_SERVER_ENCRYPTS, server->X.bytes != NULL)) {
        return PB_ABORT;
    }
    const pb_circuit_policy *policy = server->policy;
    pb_mark mark = pb_here();
    server->seed = pb_new_nonce();
    pb_coins coins = {&policy->pk, server->client_key,
                      pb_derive_scalars(server->seed.bytes, policy->heads)};
    pb_write_points(server->garbled + policy->layout.heads, pb_scheme.heads(&coins));
    pb_scheme.bodies(server->garbled + policy->layout.bodies, &coins, server->X);
    pb_release(mark);
    return (pb_name){policy->layout.end, server->garbled};
}

pb_name pb_server_open(pb_server *server, pb_name commitment) {
    if (!advance(server, PB_SERVER_OPENS, commitment.length == PB_DIGEST_BYTES)) {
        return PB_ABORT;
    }
    memcpy(&server->commitment, commitment.bytes, PB_DIGEST_BYTES);
    size_t texts = server->policy->rows * server->policy->text_bytes;
    uint8_t *opened = memcpy(PB_NEW(uint8_t, texts + PB_NONCE_BYTES), server->X.bytes, texts);
    memcpy(opened + texts, &server->seed, PB_NONCE_BYTES);
    return (pb_name){texts + PB_NONCE_BYTES, opened};
}

static bool opens_to_true(const pb_server *server, pb_name opening) {
    if (opening.length != PB_LABEL_BYTES + PB_NONCE_BYTES) {
        return false;
    }
    pb_digest commitment = pb_output_commitment(&server->session, opening);
    return memcmp(&commitment, &server->commitment, PB_DIGEST_BYTES) == 0 &&
           pb_labels_equal(pb_load_label(opening.bytes), server->Z1);
}

pb_name pb_server_accept(pb_server *server, pb_name opening) {
    if (!advance(server, PB_SERVER_ACCEPTS, opens_to_true(server, opening))) {
        return PB_ABORT;
    }
    server->k_s = pb_new_nonce();
    pb_digest commitment = pb_toss_commitment(&server->session, server->k_s.bytes);
    return pb_send(PB_BYTES_OF(commitment));
}

pb_name pb_server_toss(pb_server *server, pb_name k_c) {
    if (!advance(server, PB_SERVER_TOSSES, k_c.length == PB_NONCE_BYTES)) {
        return PB_ABORT;
    }
    server->key = pb_session_key(&server->session, server->k_s.bytes, k_c.bytes);
    return pb_send(PB_BYTES_OF(server->k_s));
}
