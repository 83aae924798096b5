/* One round of a key exchange: time each step and the whole, check, and only then report. */
#include "families/key_exchange/steps.h"
#include "families/key_exchange/workload.h"
#include "harness/pace.h"
#include "harness/report.h"
#include "harness/request.h"

static pb_exchange_workload workload;
static pb_authority authority;
static pb_identity identity;
static pb_tables public_tables, key_tables;

/* Every run of a step starts from `before`, and leaves `after`. */
static pb_step step;
static pb_exchange fresh, before, after;

/* Of each whole exchange, the time that went to the other clients of the batch. */
static uint64_t *others_ns;
static size_t exchanges;

static void setup(void) {
    authority = pb_new_authority(workload.circuit.inputs);
}

/* Both parties pair with the identities Q, and only the server with P2 and V. */
static void prepare_public(void) {
    public_tables = pb_prepare_public((pb_parts){&authority.pk.V, 0}, (pb_parts){0}, NULL, 0);
    public_tables = pb_prepare_lines(public_tables, (pb_parts){&authority.pk.Q, 1});
}

static void prepare_key(void) {
    const pb_public_key *pk = &authority.pk;
    key_tables = pb_prepare_key((pb_parts){PB_LIST(const pb_points, pk->P2, pk->V)});
}

static void keygen(void) {
    identity = pb_issue(&authority, workload.bits);
}

static void run_step(void) {
    after = before;
    pb_run_step(&after, step);
}

static void exchange(void) {
    after = fresh;
    pb_run_steps(&after, PB_GARBLE, PB_VERIFY);
    uint64_t start = pb_now_ns();
    pb_run_step(&after, PB_VERIFY);
    others_ns[exchanges++] = (pb_now_ns() - start) * (workload.batch - 1) / workload.batch;
    pb_run_steps(&after, PB_ENCRYPT, PB_STEPS);
}

static void check_agreed(void) {
    if (after.client.stage == PB_CLIENT_ABORTED && after.client.opening_is_valid &&
        !after.client.accepted) {
        pb_fail("the client's bits do not satisfy the circuit");
    }
    if (!pb_agreed(&after) || after.refused_others > 0) {
        pb_fail("check failed: client and server did not derive the same key");
    }
}

/* The client's bits fail the negated policy, whatever the circuit. It must stop by itself and, if
 * it goes on and opens its commitment, the server must. */
static void check_unauthorised_client(pb_indices attributes) {
    pb_circuit_policy negated =
        pb_new_circuit_policy(&authority.pk, pb_negated_circuit(&workload.circuit), attributes);
    pb_exchange failing = pb_new_exchange(&negated, &identity);
    pb_run_steps(&failing, PB_GARBLE, PB_ACCEPT);
    if (failing.server.stage != PB_SERVER_ACCEPTS || failing.messages[5].length > 0) {
        pb_fail("check failed: a client that fails the policy did not stop at message 5");
    }
    failing.messages[5] = PB_BYTES_OF(failing.client.opening);
    pb_run_step(&failing, PB_ACCEPT);
    if (failing.server.stage != PB_SERVER_ABORTED) {
        pb_fail("check failed: the server accepted a client that fails the policy");
    }
}

/* Its last signature is replaced by its first point. */
static void check_forged_certificate(void) {
    pb_exchange forged = fresh;
    pb_run_step(&forged, PB_UNLINK);
    size_t length = forged.messages[1].length, point = pb_point_bytes(PB_G1);
    uint8_t *bytes = memcpy(PB_NEW(uint8_t, length), forged.messages[1].bytes, length);
    memcpy(bytes + length - point, bytes, point);
    forged.messages[1].bytes = bytes;
    pb_run_step(&forged, PB_VERIFY);
    if (forged.server.stage != PB_SERVER_ABORTED || forged.refused_others > 0) {
        pb_fail("check failed: verification did not single out a forged certificate");
    }
}

/* Each is issued to a client of its own. */
static pb_names other_certificates(size_t count) {
    pb_name *certificates = PB_NEW(pb_name, count);
    for (size_t c = 0; c < count; c++) {
        pb_identity other = pb_issue(&authority, workload.bits);
        certificates[c] = pb_write_certificate(other.credential.certificate);
    }
    return (pb_names){count, certificates};
}

/* What each step adds to a message. */
static void count_sent(pb_output sent[PB_STEPS], const pb_exchange *done) {
    const pb_circuit_policy *policy = done->server.policy;
    const pb_name *message = done->messages;
    size_t texts = pb_scheme.texts_are_points ? policy->rows : 0;
    sent[PB_UNLINK] = (pb_output){{2 * policy->pk.V.count}, .bytes = message[1].length};
    sent[PB_GARBLE].bytes = policy->layout.translation;
    sent[PB_TRANSLATE].bytes = policy->layout.heads - policy->layout.translation;
    sent[PB_ENCRYPT] =
        (pb_output){{policy->heads + texts}, .bytes = message[2].length - policy->layout.heads};
    sent[PB_EVALUATE].bytes = message[3].length;
    sent[PB_OPEN] = (pb_output){{texts}, .bytes = message[4].length};
    sent[PB_CHECK_GARBLING].bytes = message[5].length;
    sent[PB_ACCEPT].bytes = message[6].length;
    sent[PB_CLIENT_TOSS].bytes = message[7].length;
    sent[PB_SERVER_TOSS].bytes = message[8].length;
}

static void report_credential(const pb_timing *timing) {
    const pb_credential *credential = &identity.credential;
    pb_output made = {.scalars = credential->r.count};
    made.bytes = made.scalars * pb_scalar_bytes();
    pb_add_points(&made, credential->certificate.key);
    pb_add_points(&made, credential->certificate.signatures);
    pb_add_points(&made, credential->D);
    pb_report(timing, made, NULL, 0);
}

static void report_steps(const pb_timing *steps, const pb_timing *whole) {
    pb_own_count own[] = {{"certificates", workload.batch},
                          {"and_gates", workload.circuit.and_gates}};
    pb_output sent[PB_STEPS] = {0}, traffic = {0};
    count_sent(sent, &after);
    for (pb_step s = 0; s < PB_STEPS; s++) {
        bool garbled = s == PB_GARBLE || s == PB_EVALUATE || s == PB_CHECK_GARBLING;
        pb_report(&steps[s], sent[s], own + garbled, garbled || s == PB_VERIFY);
        traffic.points[PB_G1] += sent[s].points[PB_G1];
    }
    for (size_t number = 1; number <= PB_MESSAGES; number++) {
        traffic.bytes += after.messages[number].length;
    }
    pb_report(whole, traffic, own, 2);
}

static void time_steps(pb_timing steps[PB_STEPS], pb_sampling sampling) {
    static const char *const names[PB_STEPS] = {
        [PB_GARBLE] = "garble",
        [PB_TRANSLATE] = "translate",
        [PB_UNLINK] = "unlink",
        [PB_VERIFY] = "verify",
        [PB_ENCRYPT] = "encrypt",
        [PB_DECRYPT] = "decrypt",
        [PB_EVALUATE] = "evaluate",
        [PB_OPEN] = "open",
        [PB_CHECK_OPENING] = "check_opening",
        [PB_CHECK_GARBLING] = "check_garbling",
        [PB_ACCEPT] = "accept",
        [PB_CLIENT_TOSS] = "client_toss",
        [PB_SERVER_TOSS] = "server_toss",
        [PB_FINISH] = "finish",
    };
    before = fresh;
    for (step = 0; step < PB_STEPS; step++, before = after) {
        steps[step] = pb_time((pb_operation){names[step], run_step, NULL}, sampling);
    }
    check_agreed();
    for (size_t i = 0; i < steps[PB_VERIFY].samples; i++) {
        pb_shorten_sample(&steps[PB_VERIFY], i, steps[PB_VERIFY].samples_ns[i] / workload.batch);
    }
}

static pb_timing time_whole(pb_sampling sampling) {
    others_ns = PB_NEW(uint64_t, sampling.most + 1);
    pb_timing whole = pb_time((pb_operation){"exchange", exchange, check_agreed}, sampling);
    for (size_t i = 0, warm_up = exchanges - whole.samples; i < whole.samples; i++) {
        pb_shorten_sample(&whole, i, whole.samples_ns[i] - others_ns[warm_up + i]);
    }
    return whole;
}

int main(void) {
    pb_sampling sampling = pb_read_request().sampling;
    workload = pb_read_exchange_workload();

    enum { SETUP, PREPARE_PUBLIC, PREPARE_KEY, KEYGEN, OPERATIONS };
    static const pb_operation operations[OPERATIONS] = {
        [SETUP] = {"setup", setup, NULL},
        [PREPARE_PUBLIC] = {"prepare_public", prepare_public, NULL},
        [PREPARE_KEY] = {"prepare_key", prepare_key, NULL},
        [KEYGEN] = {"keygen", keygen, NULL},
    };
    pb_timing timings[OPERATIONS], steps[PB_STEPS];
    if (sampling.most > 0) {
        pb_warm_up();
    }
    for (size_t i = 0; i < OPERATIONS; i++) {
        timings[i] = pb_time(operations[i], sampling);
    }

    pb_indices attributes = pb_range(0, workload.circuit.inputs);
    pb_circuit_policy policy = pb_new_circuit_policy(&authority.pk, workload.circuit, attributes);
    fresh = pb_new_exchange(&policy, &identity);
    fresh.verification = workload.verification;
    fresh.others = other_certificates(workload.batch - 1);

    time_steps(steps, sampling);
    pb_timing whole = time_whole(sampling);
    check_forged_certificate();
    check_unauthorised_client(attributes);

    pb_report_elements(&timings[SETUP], (pb_parts){&authority.pk.V, 1}, NULL);
    pb_report_tables(&timings[PREPARE_PUBLIC], public_tables);
    pb_report_tables(&timings[PREPARE_KEY], key_tables);
    report_credential(&timings[KEYGEN]);
    report_steps(steps, &whole);
    pb_report_checked();
    return 0;
}
