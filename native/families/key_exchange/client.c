#include "families/key_exchange/client.h"

/* Advances from `stage` if the party is there and `ok` holds. Otherwise aborts the exchange. */
static bool advance(pb_client *client, pb_client_stage stage, bool ok) {
    client->stage = client->stage == stage && ok ? stage + 1 : PB_CLIENT_ABORTED;
    return client->stage != PB_CLIENT_ABORTED;
}

pb_client pb_new_client(const pb_circuit_policy *policy, const pb_identity *identity) {
    uint8_t *bits = PB_NEW(uint8_t, policy->attributes.count);
    for (size_t j = 0; j < policy->attributes.count; j++) {
        bits[j] = identity->bits[policy->attributes.at[j]];
    }
    return (pb_client){
        .policy = policy,
        .credential = pb_scheme.project(&identity->credential, policy->attributes),
        .bits = bits,
    };
}

pb_name pb_client_unlink(pb_client *client) {
    if (!advance(client, PB_CLIENT_UNLINKS, true)) {
        return PB_ABORT;
    }
    client->credential = pb_scheme.unlink(&client->credential);
    pb_name certificate = pb_write_certificate(client->credential.certificate);
    client->session = pb_session_id(client->policy, certificate);
    return certificate;
}

/* Reads every point, and not only those of its own rows: the server must not learn which those are
 * by spoiling one. */
static bool read_ciphertext(pb_ciphertext *ct, pb_name garbled, const pb_circuit_policy *policy) {
    if (garbled.length != policy->layout.end) {
        return false;
    }
    ct->bodies.bytes = garbled.bytes + policy->layout.bodies;
    return pb_read_points(&ct->heads, PB_G1, garbled.bytes + policy->layout.heads, policy->heads) &&
           (!pb_scheme.texts_are_points ||
            pb_read_points(&ct->bodies.points, PB_G1, ct->bodies.bytes, policy->rows));
}

static pb_indices rows_of(const pb_client *client, bool flip) {
    return pb_rows_of(client->bits, client->policy->circuit.inputs, flip);
}

void pb_client_decrypt(pb_client *client, pb_name garbled) {
    const pb_circuit_policy *policy = client->policy;
    pb_ciphertext ciphertext = {0};
    if (advance(client, PB_CLIENT_DECRYPTS, read_ciphertext(&ciphertext, garbled, policy))) {
        uint8_t *texts = PB_NEW(uint8_t, policy->circuit.inputs * policy->text_bytes);
        pb_scheme.decrypt(texts, &client->credential, &ciphertext, rows_of(client, false));
        client->garbled = garbled.bytes;
        client->ciphertext = ciphertext;
        client->decrypted = texts;
    }
}

/* W_jb for each of the rows, from their texts. */
static pb_label *labels_of(const pb_client *client, pb_indices rows, const uint8_t *texts) {
    const pb_circuit_policy *policy = client->policy;
    const uint8_t *R = client->garbled + policy->layout.translation;
    pb_label *W = PB_NEW(pb_label, rows.count);
    for (size_t i = 0; i < rows.count; i++) {
        pb_translate_label(&W[i], R + rows.at[i] * sizeof *W, policy, rows.at[i],
                           texts + i * policy->text_bytes);
    }
    return W;
}

pb_name pb_client_evaluate(pb_client *client) {
    if (!advance(client, PB_CLIENT_EVALUATES, true)) {
        return PB_ABORT;
    }
    pb_label *K = labels_of(client, rows_of(client, false), client->decrypted);
    pb_evaluation Z =
        pb_evaluate_garbled(client->garbled, &client->policy->circuit, K, client->bits);
    client->accepted = Z.accepted;
    memcpy(client->opening, &Z.label, PB_LABEL_BYTES);
    pb_random_bytes(client->opening + PB_LABEL_BYTES, PB_NONCE_BYTES);
    pb_digest commitment = pb_output_commitment(&client->session, PB_BYTES_OF(client->opening));
    return pb_send(PB_BYTES_OF(commitment));
}

static bool were_opened(const pb_client *client, pb_indices rows, const uint8_t *texts) {
    size_t size = client->policy->text_bytes;
    bool same = true;
    for (size_t i = 0; i < rows.count; i++) {
        same &= memcmp(client->opened + rows.at[i] * size, texts + i * size, size) == 0;
    }
    return same;
}

/* Every head and every row is checked. The paper checks only the rows that the client could not
 * decrypt, and a server that spoils one then learns that attribute from whether the client aborts.
 * An opened point needs no reading: it must equal the encoding of one that is computed here. */
void pb_client_check_opening(pb_client *client, pb_name opened) {
    const pb_circuit_policy *policy = client->policy;
    size_t texts = policy->rows * policy->text_bytes;
    if (!advance(client, PB_CLIENT_CHECKS_OPENING, opened.length == texts + PB_NONCE_BYTES)) {
        return;
    }
    pb_mark mark = pb_here();
    client->opened = opened.bytes;
    pb_coins coins = {&policy->pk, client->credential.certificate.key,
                      pb_derive_scalars(opened.bytes + texts, policy->heads)};
    pb_indices others = rows_of(client, true);
    uint8_t *reopened = PB_NEW(uint8_t, texts / 2);
    pb_scheme.reopen(reopened, &coins, &client->ciphertext, others);
    client->opening_is_valid = pb_points_equal(pb_scheme.heads(&coins), client->ciphertext.heads);
    client->opening_is_valid &= were_opened(client, others, reopened);
    client->opening_is_valid &= were_opened(client, rows_of(client, false), client->decrypted);
    pb_release(mark);
}

pb_name pb_client_check_garbling(pb_client *client) {
    const pb_circuit_policy *policy = client->policy;
    bool garbling_is_valid =
        client->stage == PB_CLIENT_CHECKS_GARBLING &&
        pb_is_garbling_of(client->garbled, &policy->circuit,
                          labels_of(client, pb_range(0, policy->rows), client->opened));
    bool ok = garbling_is_valid && client->opening_is_valid && client->accepted;
    return advance(client, PB_CLIENT_CHECKS_GARBLING, ok) ? pb_send(PB_BYTES_OF(client->opening))
                                                          : PB_ABORT;
}

pb_name pb_client_toss(pb_client *client, pb_name commitment) {
    if (!advance(client, PB_CLIENT_TOSSES, commitment.length == PB_DIGEST_BYTES)) {
        return PB_ABORT;
    }
    memcpy(&client->commitment, commitment.bytes, PB_DIGEST_BYTES);
    client->k_c = pb_new_nonce();
    return pb_send(PB_BYTES_OF(client->k_c));
}

static bool was_committed(const pb_client *client, pb_name k_s) {
    if (k_s.length != PB_NONCE_BYTES) {
        return false;
    }
    pb_digest commitment = pb_toss_commitment(&client->session, k_s.bytes);
    return memcmp(&commitment, &client->commitment, PB_DIGEST_BYTES) == 0;
}

void pb_client_finish(pb_client *client, pb_name k_s) {
    if (advance(client, PB_CLIENT_FINISHES, was_committed(client, k_s))) {
        client->key = pb_session_key(&client->session, k_s.bytes, client->k_c.bytes);
    }
}
