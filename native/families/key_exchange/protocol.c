#include "families/key_exchange/protocol.h"

pb_circuit_policy pb_new_circuit_policy(const pb_public_key *pk, pb_circuit circuit,
                                        pb_indices attributes) {
    pb_circuit_policy policy = {
        .circuit = circuit,
        .attributes = attributes,
        .pk = pb_scheme.project_public(pk, attributes),
        .digest = PB_SHA(PB_BYTES_OF(circuit.inputs), PB_BYTES_OF(circuit.output),
                         {attributes.count * sizeof(uint32_t), (const uint8_t *)attributes.at},
                         {circuit.count * sizeof(pb_gate), (const uint8_t *)circuit.gates}),
        .rows = 2 * attributes.count,
        .heads = pb_scheme.head_count(attributes.count),
        .text_bytes = pb_scheme.texts_are_points ? pb_point_bytes(PB_G1) : PB_LABEL_BYTES,
    };
    pb_layout *at = &policy.layout;
    at->translation = (size_t)circuit.and_gates * PB_LABEL_BYTES;
    at->heads = at->translation + policy.rows * PB_LABEL_BYTES;
    at->bodies = at->heads + policy.heads * pb_point_bytes(PB_G1);
    at->end = at->bodies + policy.rows * policy.text_bytes;
    return policy;
}

pb_nonce pb_new_nonce(void) {
    pb_nonce nonce;
    pb_random_bytes(nonce.bytes, sizeof nonce);
    return nonce;
}

pb_name pb_send(pb_name bytes) {
    return (pb_name){bytes.length,
                     memcpy(PB_NEW(uint8_t, bytes.length), bytes.bytes, bytes.length)};
}

void pb_translate_label(void *out, const void *label, const pb_circuit_policy *policy, size_t row,
                        const uint8_t *X) {
    pb_pad(out, label, PB_TEXT("abke/in"), row, (pb_name){policy->text_bytes, X});
}

pb_digest pb_session_id(const pb_circuit_policy *policy, pb_name certificate) {
    return PB_SHA(PB_BYTES_OF(policy->digest), certificate);
}

pb_digest pb_output_commitment(const pb_digest *session, pb_name opening) {
    return PB_SHA(PB_TEXT("abke/out"), PB_BYTES_OF(*session), opening);
}

pb_digest pb_toss_commitment(const pb_digest *session, const uint8_t *k_s) {
    return PB_SHA(PB_TEXT("abke/toss"), PB_BYTES_OF(*session), {PB_NONCE_BYTES, k_s});
}

pb_digest pb_session_key(const pb_digest *session, const uint8_t *k_s, const uint8_t *k_c) {
    pb_nonce sum;
    for (size_t i = 0; i < PB_NONCE_BYTES; i++) {
        sum.bytes[i] = k_s[i] ^ k_c[i];
    }
    return PB_SHA(PB_TEXT("abke/key"), PB_BYTES_OF(*session), PB_BYTES_OF(sum));
}
