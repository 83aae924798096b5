/* Checks that unauthorised keys do not decrypt, by running decryption with them anyway. */
#include "families/abe/round.h"

static bool decrypts(const pb_round *round, const pb_key *key, const pb_ciphertext *ct,
                     const pb_solution *used) {
    return pb_gt_equal(pb_unmask(round, key, ct, used), round->message);
}

/* The longest prefix of the held attributes that does not satisfy the policy. */
static pb_indices unauthorised_attributes(const pb_round *round) {
    size_t fails = 0, satisfies = round->holds.count;
    while (satisfies - fails > 1) {
        pb_mark mark = pb_here();
        pb_solution ignored;
        size_t middle = (fails + satisfies) / 2;
        bool solved = pb_solve(&ignored, &round->policy, (pb_indices){middle, round->holds.at});
        *(solved ? &satisfies : &fails) = middle;
        pb_release(mark);
    }
    return (pb_indices){fails, round->holds.at};
}

/* A set that is one attribute short has no coefficients, so it borrows those that it would have
 * with that attribute. The rows that it lacks are left out, which shows that the shares hide the
 * secret, and then opened with its first attribute, which shows that rows are bound to theirs. */
static void check_cannot_decrypt(const pb_round *round, const pb_key *key, const pb_ciphertext *ct,
                                 pb_indices held, const char *whose) {
    pb_solution borrowed = pb_solution_for(round, (pb_indices){held.count + 1, held.at});
    uint32_t *kept = PB_NEW(uint32_t, borrowed.rows.count);
    uint32_t *swapped = PB_NEW(uint32_t, borrowed.rows.count);
    pb_indices own = {0, kept};
    for (uint32_t i = 0; i < borrowed.rows.count; i++) {
        bool has = borrowed.held_at.at[i] < held.count;
        swapped[i] = has ? borrowed.held_at.at[i] : 0;
        if (has) {
            kept[own.count++] = i;
        }
    }

    pb_solution left_out = {
        .rows = pb_pick_indices(borrowed.rows, own),
        .eps = pb_pick_scalars(borrowed.eps, own),
        .held_at = pb_pick_indices(borrowed.held_at, own),
        .tau = pb_pick_indices(borrowed.tau, own),
    };
    if (decrypts(round, key, ct, &left_out)) {
        pb_fail("check failed: %s key recovered the message without a needed row", whose);
    }
    borrowed.held_at.at = swapped;
    if (held.count > 0 && decrypts(round, key, ct, &borrowed)) {
        pb_fail("check failed: %s key recovered the message with another attribute", whose);
    }
}

void pb_check_unauthorised(const pb_round *round) {
    pb_mark mark = pb_here();
    pb_indices held = unauthorised_attributes(round);
    bool in_key = round->scheme.policy_in_key;
    pb_key key = in_key ? round->key : pb_make_key(round, held);
    pb_ciphertext ct = in_key ? pb_encrypt_message(round, held) : round->ct;
    check_cannot_decrypt(round, &key, &ct, held, "an unauthorised");
    pb_release(mark);
}

void pb_check_delegated(const pb_round *round, const pb_key *derived, pb_indices kept) {
    pb_mark mark = pb_here();
    pb_solution used = pb_solution_for(round, pb_pick_indices(round->holds, kept));
    if (!decrypts(round, derived, &round->ct, &used)) {
        pb_fail("check failed: a delegated key did not recover the message");
    }

    pb_indices held = unauthorised_attributes(round);
    pb_key narrow = pb_delegate_key(round, pb_range(0, held.count));
    check_cannot_decrypt(round, &narrow, &round->ct, held, "an unauthorised delegated");

    pb_key issued = pb_make_key(round, held);
    for (size_t i = 0; i < PB_MOST_PARTS; i++) {
        pb_points own = narrow.part[i], parents = round->key.part[i];
        if (own.count != issued.part[i].count) {
            pb_fail("check failed: a delegated key has attributes that were not kept");
        }
        /* With its parent's randomness, two narrow keys could be put together into a wide one. */
        if (own.count > 0 && pb_points_equal(pb_slice(own, 0, 1), pb_slice(parents, 0, 1))) {
            pb_fail("check failed: a delegated key has its parent's %s", round->scheme.key[i]);
        }
    }
    pb_release(mark);
}
