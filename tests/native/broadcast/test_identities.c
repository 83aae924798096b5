/* The identity-based schemes. */
#include "broadcast/rig.h"
#include "families/broadcast/gentry_waters.h"

static void identities_reach_up_to_n0_and_the_padding_fits_above(void) {
    pb_scalar n0 = pb_last_identity(), half = pb_scalar_from(2);
    pb_scalar twice = pb_scalar_add(&n0, &n0), four_times = pb_scalar_add(&twice, &twice);
    CHECK(pb_exceeds(&twice, &n0) && pb_exceeds(&twice, &four_times));
    half = pb_scalar_invert(&half);
    half = pb_scalar_mul(&half, &n0);
    pb_scalars ids = pb_identities(pb_range(0, 200));
    size_t upper = 0;
    for (size_t i = 0; i < ids.count; i++) {
        CHECK(!pb_exceeds(&ids.at[i], &n0));
        upper += pb_exceeds(&ids.at[i], &half);
    }
    CHECK(upper > 60 && upper < 140);
}

static void a_header_opens_with_any_amount_of_padding(void) {
    pb_system *sys = set_up(1000000, 6);
    for (size_t count = 1; count <= 6; count++) {
        pb_indices S = pb_choose_recipients(count, sys->in.users);
        broadcast sent = send_to(sys, S);
        CHECK(opens(&sent, enrol(sys, S.at[count - 1], S)));
        CHECK(!opens(&sent, enrol(sys, S.at[count - 1] + 1, S)));
    }
}

static void a_padding_identity_gets_no_key(void) {
    pb_system *sys = set_up(4, 4);
    pb_elements key = {0};
    pb_scalar last = pb_last_identity();
    pb_scalars n0 = {1, &last};
    pb_gw_key_for(&key, sys->msk, n0, &sys->in);
    CHECK_REFUSED(pb_gw_key_for(&key, sys->msk, pb_add(n0, pb_constant(1)), &sys->in), "padding");
}

static bool same_key(pb_receiver one, pb_receiver other) {
    pb_name a = pb_write_elements(one.key), b = pb_write_elements(other.key);
    return memcmp(a.bytes, b.bytes, a.length) == 0;
}

static void an_identity_always_gets_the_same_key(void) {
    pb_system *sys = set_up(4, 4);
    pb_receiver first = enrol(sys, 1, SET(1)), other = enrol(sys, 2, SET(1));
    CHECK(same_key(first, enrol(sys, 1, SET(1))));
    CHECK(memcmp(first.key->scalars.at, other.key->scalars.at, sizeof(pb_scalar)) != 0);
}

static void an_altered_tag_fails(void) {
    pb_system *sys = set_up(4, 3);
    broadcast sent = send_to(sys, SET(1, 2));
    pb_receiver me = enrol(sys, 1, SET(1, 2));
    CHECK(opens(&sent, me));
    sent.ct.scalars = pb_add(sent.ct.scalars, pb_constant(1));
    CHECK(!opens(&sent, me));
}

/* With one coefficient too few in R, a lone recipient's F would be 1. */
static void the_tag_is_random_even_for_one_recipient(void) {
    pb_system *sys = set_up(4, 3);
    pb_scalars first = send_to(sys, SET(1)).ct.scalars, second = send_to(sys, SET(1)).ct.scalars;
    CHECK(memcmp(first.at, second.at, sizeof(pb_scalar)) != 0);
}

int main(void) {
    start();
    RUN(identities_reach_up_to_n0_and_the_padding_fits_above());
    RUN(a_header_opens_with_any_amount_of_padding());
    if (!is("gw19")) {
        RUN(a_padding_identity_gets_no_key());
        RUN(an_identity_always_gets_the_same_key());
    }
    if (!is("gw09-ibbe-constant")) {
        RUN(an_altered_tag_fails());
        RUN(the_tag_is_random_even_for_one_recipient());
    }
}
