#include "families/abe/round.h"

#include <string.h>

#include "families/abe/workload.h"
#include "harness/pace.h"
#include "harness/report.h"

/* The policy's own operations take microseconds, and every round of every scheme repeats them. */
enum { MOST_POLICY_SAMPLES = 15 };

static pb_abe_workload workload;
static pb_round state;

static pb_tables public_tables, key_tables;
static pb_scalars message_exponent, shares;
static pb_solution solution;
static pb_name wire;
static pb_ciphertext loaded;
static pb_gt recovered;
static pb_indices kept;
static pb_key derived;

static pb_parts parts_of(const pb_points *points) {
    return (pb_parts){points, PB_MOST_PARTS};
}

static pb_parts bases_of(const pb_points *points) {
    return (pb_parts){points, PB_MOST_MASTER};
}

static void load_policy(void) {
    state.policy = pb_load_policy(&workload);
}

static void make_shares(void) {
    shares = pb_shares(&state.policy, message_exponent);
}

static void find_coefficients(void) {
    solution = pb_solution_for(&state, state.holds);
}

static void check_coefficients(void) {
    pb_scalars total =
        pb_total_scalars(pb_mul(solution.eps, pb_pick_scalars(shares, solution.rows)));
    if (memcmp(total.at, message_exponent.at, sizeof *total.at) != 0) {
        pb_fail("check failed: the coefficients did not recover the secret from its shares");
    }
}

static void setup(void) {
    state.scheme.setup(&state.msk, &state.pk, &state.setting);
}

static void prepare_public(void) {
    public_tables = pb_prepare_public(bases_of(state.pk.base), bases_of(state.pk.per_attribute),
                                      state.pk.target, PB_MOST_MASTER);
}

static void keygen(void) {
    state.key = pb_make_key(&state, state.holds);
}

static void prepare_key(void) {
    key_tables = pb_prepare_key(parts_of(state.key.part));
}

static void encrypt(void) {
    state.ct = pb_encrypt_message(&state, state.holds);
}

static void load_ciphertext(void) {
    loaded = pb_read_ciphertext(wire, &state.ct);
}

static void decrypt(void) {
    pb_solution used = pb_solution_for(&state, state.holds);
    recovered = pb_unmask(&state, &state.key, &loaded, &used);
}

static void check_recovered(void) {
    if (!pb_gt_equal(recovered, state.message)) {
        pb_fail("check failed: decryption did not recover the message");
    }
}

static void delegate(void) {
    derived = pb_delegate_key(&state, kept);
}

/* Where the attributes that decryption uses are among those held. */
static pb_indices attributes_used(void) {
    bool *used = PB_ZEROS(bool, state.holds.count);
    for (size_t i = 0; i < solution.held_at.count; i++) {
        used[solution.held_at.at[i]] = true;
    }
    uint32_t *at = PB_NEW(uint32_t, state.holds.count);
    size_t count = 0;
    for (uint32_t i = 0; i < state.holds.count; i++) {
        if (used[i]) {
            at[count++] = i;
        }
    }
    return (pb_indices){count, at};
}

static pb_output public_key_size(void) {
    pb_output made = {0};
    for (size_t i = 0; i < PB_MOST_MASTER; i++) {
        pb_add_points(&made, state.pk.base[i]);
        pb_add_points(&made, state.pk.per_attribute[i]);
        if (state.pk.target[i]) {
            pb_add_gt(&made, state.pk.target[i]);
        }
    }
    return made;
}

static pb_output scalars_size(pb_scalars scalars) {
    return (pb_output){.scalars = scalars.count, .bytes = scalars.count * pb_scalar_bytes()};
}

static void dump_parts(const char *part, const char *const *names, pb_parts parts) {
    for (size_t i = 0; i < parts.count; i++) {
        if (names[i] && parts.points[i].store) {
            pb_dump_points(part, names[i], parts.points[i]);
        }
    }
}

static void dump(void) {
    const char *const *names = state.scheme.master;
    for (size_t i = 0; i < PB_MOST_MASTER; i++) {
        if (names[i] && state.msk.secret[i].count) {
            pb_dump_scalars("master", names[i], state.msk.secret[i]);
        }
        if (names[i] && state.pk.target[i]) {
            pb_dump_gt("public", names[i], state.pk.target[i]);
        }
    }
    dump_parts("master", names, bases_of(state.msk.point));
    dump_parts("public", names, bases_of(state.pk.base));
    dump_parts("public", names, bases_of(state.pk.per_attribute));
    dump_parts("key", state.scheme.key, parts_of(state.key.part));
    dump_parts("delegated", state.scheme.key, parts_of(derived.part));
    dump_parts("ciphertext", state.scheme.ct, parts_of(state.ct.part));
    pb_dump_gt("ciphertext", "masked", state.ct.masked);
    pb_dump_scalars("plaintext", "exponent", message_exponent);
}

static void read_placement(pb_group *groups, const char *const *names, const pb_request *request) {
    for (size_t i = 0; i < PB_MOST_PARTS && names[i]; i++) {
        groups[i] = pb_placed_in(request, names[i]);
    }
}

static void begin(pb_abe scheme, const pb_request *request) {
    workload = pb_read_abe_workload();
    state.scheme = scheme;
    state.holds = workload.holds;
    state.setting.attributes = workload.attributes;
    state.setting.universe = workload.universe;
    state.setting.set_size = workload.holds.count;
    read_placement(state.setting.key, scheme.key, request);
    read_placement(state.setting.ct, scheme.ct, request);
    message_exponent = pb_random(1);
    state.message = pb_gt_lift(message_exponent);
    if (request->sampling.most > 0) {
        pb_warm_up();
    }
}

/* An operation is reported under the name of its function. */
#define TIME(run, check, sampling) pb_time((pb_operation){#run, run, check}, sampling)

void pb_run_abe(pb_abe scheme) {
    pb_request request = pb_read_request();
    begin(scheme, &request);
    pb_sampling full = request.sampling, brief = full;
    brief.most = full.most < MOST_POLICY_SAMPLES ? full.most : MOST_POLICY_SAMPLES;

    pb_timing policy = TIME(load_policy, NULL, brief);
    pb_timing sharing = TIME(make_shares, NULL, brief);
    pb_timing solving = TIME(find_coefficients, check_coefficients, brief);
    pb_timing public_key = TIME(setup, NULL, full);
    pb_timing public_table = TIME(prepare_public, NULL, full);
    pb_timing key = TIME(keygen, NULL, full);
    pb_timing key_table = TIME(prepare_key, NULL, full);
    pb_timing encryption = TIME(encrypt, NULL, full);
    wire = pb_write_ciphertext(&state.ct);
    pb_timing loading = TIME(load_ciphertext, NULL, full);
    pb_timing decryption = TIME(decrypt, check_recovered, full);
    /* Once more, so that even a round with no samples shows that decryption spoils nothing. */
    decrypt();
    check_recovered();
    pb_check_unauthorised(&state);
    pb_timing delegation = {0};
    if (scheme.delegate) {
        kept = attributes_used();
        delegation = TIME(delegate, NULL, full);
        pb_check_delegated(&state, &derived, kept);
    }

    pb_report(&public_key, public_key_size(), NULL, 0);
    pb_report_tables(&public_table, public_tables);
    pb_report_elements(&key, parts_of(state.key.part), NULL);
    pb_report_tables(&key_table, key_tables);
    pb_report_elements(&encryption, parts_of(state.ct.part), state.ct.masked);
    pb_report_elements(&loading, parts_of(loaded.part), loaded.masked);
    pb_report_elements(&decryption, (pb_parts){0}, recovered);
    if (scheme.delegate) {
        pb_report_elements(&delegation, parts_of(derived.part), NULL);
    }
    pb_report(&policy, (pb_output){0}, NULL, 0);
    pb_report(&sharing, scalars_size(shares), NULL, 0);
    pb_report(&solving, scalars_size(solution.eps), NULL, 0);
    if (request.dump) {
        dump();
    }
    pb_report_checked();
}
