/* Indices and tracing in the two GKSW schemes. */
#include "broadcast/rig.h"

static pb_indices recipients(size_t users) {
    return pb_scheme.to_all ? pb_range(0, users) : pb_without(pb_range(0, users), 1);
}

static void a_header_reaches_just_the_members_from_its_index_on(size_t users) {
    pb_system *sys = set_up(users, users);
    pb_indices S = recipients(users);
    const pb_receiver *all = pirate(sys, pb_range(0, users), S).traitors;
    for (uint32_t v = 0; v <= users; v++) {
        broadcast sent = {0};
        sent.K = pb_scheme.encrypt_from(&sent.ct, &sys->pk, S, v, &sys->in);
        for (uint32_t user = 0; user < users; user++) {
            CHECK(opens(&sent, all[user]) == (user >= v && among(S, user)));
        }
    }
}

static void a_lone_member_is_always_traced_and_an_outsider_never(void) {
    pb_system *sys = set_up(8, 8);
    pb_indices S = recipients(8);
    for (uint32_t user = 0; user < 8; user++) {
        pb_decoder decoder = pirate(sys, SET(user), S);
        pb_indices accused = trace(sys, &decoder, S);
        CHECK(accused.count == among(S, user));
        CHECK(accused.count == 0 || (accused.at[0] == user && decoder.probes == 1 + 3));
    }
}

static void a_coalition_gives_away_its_highest_key_and_no_key_gives_away_nobody(void) {
    pb_system *sys = set_up(9, 9);
    pb_decoder decoder = pirate(sys, SET(0, 3, 7), recipients(9));
    pb_indices accused = trace(sys, &decoder, recipients(9));
    CHECK(accused.count == 1 && accused.at[0] == 7);
    CHECK(trace(sys, &(pb_decoder){0}, recipients(9)).count == 0);
}

static void removing_the_accused_in_turn_ends_a_decoder(void) {
    pb_system *sys = set_up(9, 9);
    pb_indices S = pb_range(0, 9), traitors = SET(2, 3, 5);
    for (size_t left = traitors.count; left > 0; left--) {
        pb_decoder decoder = pirate(sys, traitors, S);
        pb_indices accused = trace(sys, &decoder, S);
        CHECK(accused.count == 1 && accused.at[0] == traitors.at[left - 1]);
        S = pb_without(S, accused.at[0]);
        broadcast sent = send_to(sys, S);
        CHECK(!pb_outsider_decrypts(&sent.ct, sent.K, enrol(sys, accused.at[0], S),
                                    PB_OUTSIDER_STRATEGIES));
    }
    pb_decoder decoder = pirate(sys, traitors, S);
    CHECK(trace(sys, &decoder, S).count == 0);
}

int main(void) {
    start();
    RUN(a_header_reaches_just_the_members_from_its_index_on(5));
    RUN(a_header_reaches_just_the_members_from_its_index_on(9));
    RUN(a_lone_member_is_always_traced_and_an_outsider_never());
    RUN(a_coalition_gives_away_its_highest_key_and_no_key_gives_away_nobody());
    if (!pb_scheme.to_all) {
        RUN(removing_the_accused_in_turn_ends_a_decoder());
    }
}
