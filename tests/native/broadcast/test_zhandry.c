/* Probes and tracing in the two Zha20 schemes. */
#include "broadcast/rig.h"
#include "families/broadcast/zhandry.h"

enum { USERS = 5 };

static pb_zha_shape shape;

static uint32_t special(const pb_system *sys, size_t z, uint32_t user) {
    return pb_zha_special(sys->msk, shape, z, user / shape.n);
}

static bool is_special(const pb_system *sys, uint32_t user) {
    bool found = false;
    for (size_t z = 0; z < shape.I; z++) {
        found |= special(sys, z, user) == user;
    }
    return found;
}

/* User 1 has members on both sides of it, and some user of its block is at no i*. */
static pb_system *with_user_1_special(void) {
    for (;;) {
        pb_system *sys = set_up(USERS, USERS);
        if (special(sys, 0, 1) == 1 && !is_special(sys, 0)) {
            return sys;
        }
    }
}

static bool opens_block(const pb_elements *ct, pb_gt_vector K, pb_receiver me, size_t z) {
    return pb_gt_equal(pb_zha_decrypt(ct, &me, shape, z), K.at[me.user / shape.n]);
}

static void a_probe_stops_the_members_before_i_star_or_up_to_it(void) {
    pb_system *sys = with_user_1_special();
    pb_indices S = SET(0, 1, 2, 4);
    for (uint32_t y_1 = 0; y_1 < 2; y_1++) {
        pb_elements ct = {0};
        pb_gt_vector K = pb_zha_encrypt(&ct, &sys->pk, S, shape, 0);
        pb_zha_make_probe(&ct, sys->msk, 0, y_1);
        for (uint32_t user = 0; user < USERS; user++) {
            bool should = among(S, user) && user >= 1 + y_1;
            CHECK(opens_block(&ct, K, enrol(sys, user, S), 0) == should);
        }
    }
}

static void a_key_fails_in_another_instance(void) {
    pb_system *sys = set_up(USERS, USERS);
    pb_elements ct = {0};
    pb_gt_vector K = pb_zha_encrypt(&ct, &sys->pk, SET(3, 4), shape, 0);
    pb_receiver me = enrol(sys, 4, SET(3, 4));
    CHECK(opens_block(&ct, K, me, 0));
    CHECK(!opens_block(&ct, K, me, 1));
    me.key = &(pb_elements){.at = {[D] = pb_slice(me.key->at[D], 4, 4)}};
    CHECK(!opens_block(&ct, K, me, 0));
}

static void a_header_that_names_no_instance_is_refused(void) {
    pb_system *sys = set_up(USERS, USERS);
    broadcast sent = send_to(sys, SET(0));
    uint8_t *bytes = PB_ZEROS(uint8_t, sent.ct.bytes.length);
    bytes[0] = (uint8_t)shape.I;
    sent.ct.bytes.bytes = bytes;
    CHECK_REFUSED(opens(&sent, enrol(sys, 0, SET(0))), "instance");
}

static void a_lone_traitor_is_accused_just_when_it_is_at_an_i_star(void) {
    pb_system *sys = with_user_1_special();
    pb_indices S = pb_range(0, USERS);
    for (uint32_t user = 0; user < USERS; user++) {
        pb_decoder decoder = pirate(sys, SET(user), S);
        pb_indices accused = trace(sys, &decoder, S);
        CHECK(accused.count == is_special(sys, user));
        CHECK(accused.count == 0 || accused.at[0] == user);
        CHECK(pb_is_traceable(sys, user) == is_special(sys, user));
        CHECK(decoder.probes == 2 * shape.T * shape.I);
    }
}

static void no_coalition_gets_an_innocent_user_accused(void) {
    pb_system *sys = with_user_1_special();
    pb_indices S = pb_range(0, USERS);
    const pb_indices coalitions[] = {pb_range(0, 0), SET(0, 1), SET(0, 2), SET(0, 2, 3, 4)};
    for (size_t i = 0; i < sizeof coalitions / sizeof *coalitions; i++) {
        pb_decoder decoder = pirate(sys, coalitions[i], S);
        pb_indices accused = trace(sys, &decoder, S);
        CHECK(among(accused, 1) == among(coalitions[i], 1));
        for (size_t j = 0; j < accused.count; j++) {
            CHECK(among(coalitions[i], accused.at[j]));
        }
    }
}

int main(void) {
    start();
    shape = is("zha20") ? (pb_zha_shape){3, 2, 3} : (pb_zha_shape){USERS, 1, 1};
    RUN(a_probe_stops_the_members_before_i_star_or_up_to_it());
    RUN(a_lone_traitor_is_accused_just_when_it_is_at_an_i_star());
    RUN(no_coalition_gets_an_innocent_user_accused());
    if (is("zha20")) {
        RUN(a_key_fails_in_another_instance());
        RUN(a_header_that_names_no_instance_is_refused());
    }
}
