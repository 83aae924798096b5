/* Who can open a header, in every scheme. */
#include "broadcast/rig.h"

static pb_indices any_set(size_t count, size_t users) {
    pb_indices S = pb_range(0, users);
    while (S.count > count) {
        S = pb_without(S, S.at[below(S.count)]);
    }
    return S;
}

static void check_access(size_t users, size_t count) {
    /* An outsider who adds itself to S needs a place to spare. */
    pb_system *sys = set_up(users, count + (count < users));
    pb_indices S = any_set(count, users);
    broadcast sent = send_to(sys, S);
    for (uint32_t user = 0; user < users; user++) {
        pb_receiver me = enrol(sys, user, S);
        CHECK(among(S, user) ? opens(&sent, me)
                             : !pb_outsider_decrypts(&sent.ct, sent.K, me, PB_OUTSIDER_STRATEGIES));
    }
}

/* The users number 1, 2, 3, a prime, and a square with its two neighbours. */
static void members_and_no_others_recover_the_key(void) {
    static const size_t sizes[] = {1, 2, 3, 7, 8, 9, 10};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        check_access(sizes[i], sizes[i]);
        if (!pb_scheme.to_all && sizes[i] > 1) {
            check_access(sizes[i], sizes[i] - 1);
        }
        if (!pb_scheme.to_all && sizes[i] > 2) {
            check_access(sizes[i], 1);
        }
    }
}

/* User 1 shares a block with one member and a position with the other. The last block is empty. */
static void no_outsider_can_pass_for_any_member(void) {
    pb_system *sys = set_up(9, 5);
    pb_indices S = SET(0, 4);
    broadcast sent = send_to(sys, S);
    for (uint32_t user = 0; user < 9; user++) {
        pb_receiver me = enrol(sys, user, S);
        CHECK(opens(&sent, me) == among(S, user));
        for (size_t i = 0; !among(S, user) && i < S.count; i++) {
            me.user = S.at[i];
            CHECK(!opens(&sent, me));
        }
    }
}

static void a_key_from_another_setup_fails(void) {
    pb_system *sys = set_up(4, 4);
    pb_indices S = pb_range(0, 4);
    broadcast sent = send_to(sys, S);
    pb_receiver me = enrol(sys, 1, S);
    CHECK(opens(&sent, me));
    me.key = enrol(set_up(4, 4), 1, S).key;
    CHECK(!opens(&sent, me));
}

static void a_member_who_is_given_another_set_fails(void) {
    pb_system *sys = set_up(9, 3);
    broadcast sent = send_to(sys, SET(0, 1));
    CHECK(opens(&sent, enrol(sys, 0, SET(0, 1))));
    CHECK(!opens(&sent, enrol(sys, 0, SET(0))));
    CHECK(!opens(&sent, enrol(sys, 0, SET(0, 2))));
    CHECK(!opens(&sent, enrol(sys, 0, SET(0, 1, 2))));
}

/* The keyless guess z_i - c is decryption with the key 1. */
static void the_header_alone_does_not_give_the_key(void) {
    pb_system *sys = set_up(3, 3);
    broadcast sent = send_to(sys, SET(1));
    pb_receiver me = enrol(sys, 1, SET(1));
    me.key = &(pb_elements){.scalars = pb_constant(1)};
    CHECK(!opens(&sent, me));
}

static bool any_pairing_gives(pb_gt target, pb_points these, pb_points those) {
    if (these.count == 0 || those.count == 0 || pb_group_of(these) == pb_group_of(those)) {
        return false;
    }
    bool found = false;
    for (size_t i = 0; i < these.count * those.count; i++) {
        pb_points one = pb_slice(these, i / those.count, 1);
        pb_points other = pb_slice(those, i % those.count, 1);
        found |= pb_gt_equal(target, PB_PAIR({+1, PB_ONES, one, other}));
    }
    return found;
}

/* One power too many of alpha would do either. */
static void no_public_point_pairs_to_the_key_or_its_base(void) {
    pb_system *sys = set_up(2, 2);
    broadcast sent = send_to(sys, SET(0, 1));
    for (const pb_points *part = sys->pk.at; part < sys->pk.at + PB_MOST_PARTS; part++) {
        for (pb_group group = PB_G1; group <= PB_G2; group++) {
            CHECK(!any_pairing_gives(sys->pk.gt.at[0], *part, pb_lift(group, pb_constant(1))));
        }
        for (size_t i = 0; sent.K.gt && i < PB_MOST_PARTS; i++) {
            CHECK(!any_pairing_gives(sent.K.gt, *part, sent.ct.at[i]));
        }
    }
}

static void bad_sets_are_refused(void) {
    pb_system *sys = set_up(4, 3);
    CHECK_REFUSED(send_to(sys, pb_range(0, 0)), "at least one recipient");
    CHECK_REFUSED(send_to(sys, SET(1, 1)), "repeated");
    CHECK_REFUSED(send_to(sys, SET(1, 4)), "not one of the 4 users");
    CHECK_REFUSED(send_to(sys, SET(0, 1, 2, 3)), "more than the bound of 3");
    if (pb_scheme.to_all) {
        CHECK_REFUSED(send_to(sys, SET(0, 1)), "no recipient set");
    }
}

static bool reads_with(const broadcast *sent, size_t at, size_t length, uint8_t value) {
    pb_name good = pb_write_elements(&sent->ct);
    uint8_t *bytes = memcpy(PB_NEW(uint8_t, good.length), good.bytes, good.length);
    for (size_t i = at; i < at + length; i++) {
        bytes[i] = length > 1 ? value : bytes[i] ^ value;
    }
    return pb_read_elements(&(pb_elements){0}, &sent->ct, (pb_name){good.length, bytes});
}

/* Half of all x are on the curve. Where it has a cofactor, almost none of those is in the group. */
static void headers_with_elements_outside_their_group_are_refused(bool g1_has_cofactor) {
    pb_system *sys = set_up(2, 2);
    broadcast sent = send_to(sys, SET(0, 1)), received = sent;
    pb_name bytes = pb_write_elements(&sent.ct);
    CHECK(pb_read_elements(&received.ct, &sent.ct, bytes));
    CHECK(opens(&received, enrol(sys, 1, SET(0, 1))));
    CHECK(!pb_read_elements(&received.ct, &sent.ct, (pb_name){bytes.length - 1, bytes.bytes}));

    size_t at = 0;
    for (const pb_points *part = sent.ct.at; part < sent.ct.at + PB_MOST_PARTS; part++) {
        if (part->count > 0) {
            size_t length = pb_point_bytes(pb_group_of(*part));
            bool has_cofactor = g1_has_cofactor || pb_group_of(*part) == PB_G2;
            at += part->count * length;
            CHECK(!reads_with(&sent, at - length + 1, length - 1, 0xff));
            for (uint8_t change = 1; has_cofactor && change <= 6; change++) {
                CHECK(!reads_with(&sent, at - 1, 1, change));
            }
        }
    }
    if (sent.ct.gt.count > 0) {
        at += sent.ct.gt.count * pb_gt_bytes();
        CHECK(!reads_with(&sent, at - 1, 1, 1));
    }
    if (sent.ct.scalars.count > 0) {
        CHECK(!reads_with(&sent, at, pb_scalar_bytes(), 0xff));
    }
}

/* It comes last, since the generators keep the tables that it makes. */
static void two_headers_from_one_prepared_key_both_open_and_differ(void) {
    pb_system *sys = set_up(4, 4);
    pb_indices S = pb_range(0, 4);
    pb_prepare_system(sys);
    pb_receiver me = enrol(sys, 2, S);
    pb_prepare_receiver(me.key);
    broadcast first = send_to(sys, S), second = send_to(sys, S);
    CHECK(opens(&first, me) && opens(&second, me) && opens(&first, me));
    CHECK(!pb_same_session_key(first.K, second.K));
}

int main(void) {
    start();
    bool g1_has_cofactor = pb_read_field("cofactor", 0, 1);
    RUN(members_and_no_others_recover_the_key());
    RUN(a_key_from_another_setup_fails());
    if (!pb_scheme.to_all) {
        RUN(no_outsider_can_pass_for_any_member());
    }
    if (!pb_scheme.to_all && !is("elgamal")) {
        RUN(a_member_who_is_given_another_set_fails());
    }
    if (is("elgamal")) {
        RUN(the_header_alone_does_not_give_the_key());
    } else {
        RUN(no_public_point_pairs_to_the_key_or_its_base());
    }
    RUN(bad_sets_are_refused());
    RUN(headers_with_elements_outside_their_group_are_refused(g1_has_cofactor));
    RUN(two_headers_from_one_prepared_key_both_open_and_differ());
}
