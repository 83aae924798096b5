/* One round of a broadcast scheme: time each operation, check, and only then report. */
#include <math.h>
#include <stdio.h>

#include "families/broadcast/system.h"
#include "harness/pace.h"

enum { MOST_USERS = 100000000 };

/* Up to these sizes the checks can afford further decryptions, and to validate a header. */
enum { FEW_RECIPIENTS = 1000, SHORT_HEADER_BYTES = 16 << 10 };

static pb_system sys;
static pb_indices S, accused;
static pb_elements key, ct;
static pb_receiver member;
static pb_tables public_tables, key_tables;
static pb_session_key sent, recovered;
static pb_decoder decoder;

static void setup(void) {
    pb_scheme.setup(sys.msk, &sys.pk, &sys.in);
}

static void prepare_public(void) {
    public_tables = pb_prepare_system(&sys);
}

static void keygen(void) {
    pb_scheme.keygen(&key, sys.msk, member.user, &sys.in);
}

static void prepare_key(void) {
    key_tables = pb_prepare_receiver(&key);
}

static void encrypt(void) {
    sent = pb_scheme.encrypt(&ct, &sys.pk, S, &sys.in);
}

static void decrypt(void) {
    recovered = pb_scheme.decrypt(&ct, &member);
}

static void trace(void) {
    decoder = (pb_decoder){.count = 1, .traitors = &member};
    accused = pb_scheme.trace(&decoder, sys.msk, &sys.pk, S, &sys.in);
}

static void check_recovered(void) {
    if (!pb_same_session_key(recovered, sent)) {
        pb_fail("check failed: a recipient did not recover the session key");
    }
}

static void check_accused(void) {
    for (size_t i = 0; i < accused.count; i++) {
        if (accused.at[i] != member.user) {
            pb_fail("check failed: tracing accused an innocent user");
        }
    }
    if (accused.count == 0 && pb_is_traceable(&sys, member.user)) {
        pb_fail("check failed: tracing missed the traitor");
    }
}

static void check_header_as_bytes(void) {
    pb_elements received;
    if (!pb_read_elements(&received, &ct, pb_write_elements(&ct))) {
        pb_fail("check failed: the header is not valid");
    }
    recovered = pb_scheme.decrypt(&received, &member);
    check_recovered();
}

/* Checks that the member's key fails on a header that excludes it. This costs one encryption, where
 * an outsider's key could cost as much as setup, and it needs no user outside S. */
static void check_outsider(void) {
    pb_indices others = pb_without(S, member.user);
    if (others.count == 0) {
        others = pb_range((member.user + 1) % sys.in.users, 1);
    }
    pb_elements header = {0};
    pb_session_key K = pb_scheme.to_all
                           ? pb_scheme.encrypt_from(&header, &sys.pk, S, member.user + 1, &sys.in)
                           : pb_scheme.encrypt(&header, &sys.pk, others, &sys.in);
    pb_receiver outsider = member;
    outsider.S = others;
    if (pb_outsider_decrypts(&header, K, outsider,
                             S.count <= FEW_RECIPIENTS ? PB_OUTSIDER_STRATEGIES : 1)) {
        pb_fail("check failed: a user who is no recipient recovered the session key");
    }
}

static void dump(const char *part, const pb_elements *elements) {
    char place[8];
    for (unsigned i = 0; i < PB_MOST_PARTS; i++) {
        if (elements->at[i].count > 0) {
            snprintf(place, sizeof place, "%u", i);
            pb_dump_points(part, place, elements->at[i]);
        }
    }
    for (size_t i = 0; i < elements->gt.count; i++) {
        char name[32];
        snprintf(name, sizeof name, "gt%zu", i);
        pb_dump_gt(part, name, elements->gt.at[i]);
    }
    pb_dump_scalars(part, "scalars", elements->scalars);
}

/* A bitmap of the users or a list of the recipients, whichever is shorter. */
static uint64_t recipient_set_bytes(void) {
    double users = (double)sys.in.users, listed = (double)S.count * ceil(log2(users));
    return pb_scheme.to_all ? 0 : (uint64_t)ceil(fmin(users, listed) / 8);
}

int main(void) {
    pb_request request = pb_read_request();
    pb_read_placement(&sys.in, &request);
    sys.in.users = pb_read_field("users", 2, MOST_USERS);
    size_t recipients = pb_read_field("recipients", 1, sys.in.users);
    sys.in.bound = pb_read_field("bound", 2, MOST_USERS);
    sys.in.block = pb_read_field("block", 1, sys.in.users);
    bool traces = pb_read_field("trace", 0, pb_scheme.trace != NULL);
    S = pb_choose_recipients(recipients, sys.in.users);
    pb_require_recipients(S, &sys.in);
    member = (pb_receiver){S.at[S.count / 2], S, &key, &sys.pk, &sys.in};

    enum { SETUP, PREPARE_PUBLIC, KEYGEN, PREPARE_KEY, ENCRYPT, DECRYPT, TRACE, OPERATIONS };
    static const pb_operation operations[OPERATIONS] = {
        [SETUP] = {"setup", setup, NULL},
        [PREPARE_PUBLIC] = {"prepare_public", prepare_public, NULL},
        [KEYGEN] = {"keygen", keygen, NULL},
        [PREPARE_KEY] = {"prepare_key", prepare_key, NULL},
        [ENCRYPT] = {"encrypt", encrypt, NULL},
        [DECRYPT] = {"decrypt", decrypt, check_recovered},
        [TRACE] = {"trace", trace, check_accused},
    };
    pb_timing timings[OPERATIONS];
    if (request.sampling.most > 0) {
        pb_warm_up();
    }
    for (size_t i = 0; i < (traces ? OPERATIONS : TRACE); i++) {
        timings[i] = pb_time(operations[i], request.sampling);
    }
    if (S.count <= FEW_RECIPIENTS && pb_size_of(&ct).bytes <= SHORT_HEADER_BYTES) {
        check_header_as_bytes();
    }
    check_outsider();

    pb_report(&timings[SETUP], pb_size_of(&sys.pk), NULL, 0);
    pb_report_tables(&timings[PREPARE_PUBLIC], public_tables);
    pb_report(&timings[KEYGEN], pb_size_of(&key), NULL, 0);
    pb_report_tables(&timings[PREPARE_KEY], key_tables);
    pb_report(&timings[ENCRYPT], pb_size_of(&ct),
              &(pb_own_count){"recipient_set_bytes", recipient_set_bytes()}, 1);
    pb_report(&timings[DECRYPT], (pb_output){0}, NULL, 0);
    if (traces) {
        pb_report(&timings[TRACE], (pb_output){0}, &(pb_own_count){"probes", decoder.probes}, 1);
    }
    if (request.dump) {
        dump("public", &sys.pk);
        dump("key", &key);
        dump("ciphertext", &ct);
    }
    pb_report_checked();
    return 0;
}
