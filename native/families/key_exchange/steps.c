#include "families/key_exchange/steps.h"

pb_exchange pb_new_exchange(const pb_circuit_policy *policy, const pb_identity *identity) {
    return (pb_exchange){
        .client = pb_new_client(policy, identity),
        .server.policy = policy,
        .verification = PB_BATCHED,
    };
}

static void verify(pb_exchange *exchange) {
    size_t count = 1 + exchange->others.count;
    pb_server *servers = PB_NEW(pb_server, count);
    pb_name *certificates = PB_NEW(pb_name, count);
    servers[0] = exchange->server;
    certificates[0] = exchange->messages[1];
    for (size_t c = 1; c < count; c++) {
        servers[c] = (pb_server){.policy = exchange->server.policy};
        certificates[c] = exchange->others.at[c - 1];
    }
    pb_server_verify(servers, certificates, count, exchange->verification);
    exchange->server = servers[0];
    for (size_t c = 1; c < count; c++) {
        exchange->refused_others += servers[c].stage == PB_SERVER_ABORTED;
    }
}

void pb_run_step(pb_exchange *exchange, pb_step step) {
    pb_client *client = &exchange->client;
    pb_server *server = &exchange->server;
    pb_name *message = exchange->messages;
    switch (step) {
    case PB_GARBLE:
        pb_server_garble(server);
        break;
    case PB_TRANSLATE:
        pb_server_translate(server);
        break;
    case PB_UNLINK:
        message[1] = pb_client_unlink(client);
        break;
    case PB_VERIFY:
        verify(exchange);
        break;
    case PB_ENCRYPT:
        message[2] = pb_server_encrypt(server);
        break;
    case PB_DECRYPT:
        pb_client_decrypt(client, message[2]);
        break;
    case PB_EVALUATE:
        message[3] = pb_client_evaluate(client);
        break;
    case PB_OPEN:
        message[4] = pb_server_open(server, message[3]);
        break;
    case PB_CHECK_OPENING:
        pb_client_check_opening(client, message[4]);
        break;
    case PB_CHECK_GARBLING:
        message[5] = pb_client_check_garbling(client);
        break;
    case PB_ACCEPT:
        message[6] = pb_server_accept(server, message[5]);
        break;
    case PB_CLIENT_TOSS:
        message[7] = pb_client_toss(client, message[6]);
        break;
    case PB_SERVER_TOSS:
        message[8] = pb_server_toss(server, message[7]);
        break;
    case PB_FINISH:
        pb_client_finish(client, message[8]);
        break;
    case PB_STEPS:
        break;
    }
}

void pb_run_steps(pb_exchange *exchange, pb_step first, pb_step end) {
    for (pb_step step = first; step < end; step++) {
        pb_run_step(exchange, step);
    }
}

bool pb_agreed(const pb_exchange *exchange) {
    return exchange->client.stage == PB_CLIENT_HAS_KEY &&
           exchange->server.stage == PB_SERVER_HAS_KEY &&
           memcmp(&exchange->client.key, &exchange->server.key, PB_DIGEST_BYTES) == 0;
}
