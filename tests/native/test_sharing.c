/* Both sharings on random trees, with repeated attributes, for every set of attributes. */
#include <string.h>

#include "check.h"
#include "sharing/sharing.h"

enum { ATTRIBUTES = 5, MOST_ROWS = 64, TREES = 40, NO_WAY = 1000 };

static bool equal(pb_scalar a, pb_scalar b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

static uint32_t rho[MOST_ROWS], rows;

static pb_node random_node(int depth) {
    if (depth == 0 || (depth < 3 && below(2))) {
        rho[rows] = (uint32_t)below(ATTRIBUTES);
        return (pb_node){.row = rows++};
    }
    pb_node gate = {.child_count = 1 + below(4)};
    gate.threshold = 1 + below(gate.child_count);
    gate.children = PB_NEW(pb_node, gate.child_count);
    for (size_t i = 0; i < gate.child_count; i++) {
        gate.children[i] = random_node(depth - 1);
    }
    return gate;
}

/* By trying every choice of children. */
static size_t fewest_rows(const pb_node *node, unsigned held) {
    if (node->child_count == 0) {
        return held >> rho[node->row] & 1 ? 1 : NO_WAY;
    }
    size_t best = NO_WAY;
    for (unsigned chosen = 0; chosen < 1u << node->child_count; chosen++) {
        size_t total = (size_t)__builtin_popcount(chosen) == node->threshold ? 0 : NO_WAY;
        for (size_t i = 0; i < node->child_count; i++) {
            total += chosen >> i & 1 ? fewest_rows(&node->children[i], held) : 0;
        }
        best = total < best ? total : best;
    }
    return best;
}

/* Whether some fixed combination of the held rows gives the secret. Shares are linear in the secret
 * and the randoms, so it does exactly when, over enough sharings, the secret adds no rank. */
static bool reveals_secret(const pb_policy *policy, unsigned held) {
    size_t count = policy->rows + 1, width = 0;
    pb_scalar(*matrix)[MOST_ROWS + 1] = pb_allocate(count, sizeof *matrix);
    for (size_t i = 0; i < count; i++) {
        pb_scalars secret = pb_random(1), shares = pb_shares(policy, secret);
        width = 0;
        for (size_t row = 0; row < policy->rows; row++) {
            if (held >> rho[row] & 1) {
                matrix[i][width++] = shares.at[row];
            }
        }
        matrix[i][width] = secret.at[0];
    }
    /* The entries are random, so a column is zero in all the rows left or in none. */
    size_t rank = 0;
    for (size_t column = 0; column < width; column++) {
        if (equal(matrix[rank][column], pb_scalar_from(0))) {
            continue;
        }
        pb_scalar inverse = pb_scalar_invert(&matrix[rank][column]);
        for (size_t i = rank + 1; i < count; i++) {
            pb_scalar factor = pb_scalar_mul(&matrix[i][column], &inverse);
            for (size_t c = column; c <= width; c++) {
                pb_scalar step = pb_scalar_mul(&factor, &matrix[rank][c]);
                matrix[i][c] = pb_scalar_sub(&matrix[i][c], &step);
            }
        }
        rank++;
    }
    return equal(matrix[rank][width], pb_scalar_from(0));
}

static void check_set(const pb_policy *policy, unsigned held) {
    uint32_t listed[ATTRIBUTES];
    pb_indices holds = {0, listed};
    for (uint32_t attribute = ATTRIBUTES; attribute-- > 0;) {
        if (held >> attribute & 1) {
            listed[holds.count++] = attribute;
        }
    }
    size_t fewest = fewest_rows(policy->root, held);
    pb_solution used;
    CHECK(pb_solve(&used, policy, holds) == (fewest < NO_WAY));
    CHECK(reveals_secret(policy, held) == (fewest < NO_WAY));
    if (fewest == NO_WAY) {
        return;
    }
    CHECK(used.rows.count == fewest);
    pb_scalars secret = pb_random(1), shares = pb_shares(policy, secret);
    pb_scalar total = {0};
    for (size_t i = 0; i < used.rows.count; i++) {
        CHECK(listed[used.held_at.at[i]] == rho[used.rows.at[i]]);
        pb_scalar term = pb_scalar_mul(&used.eps.at[i], &shares.at[used.rows.at[i]]);
        total = pb_scalar_add(&total, &term);
    }
    CHECK(equal(total, secret.at[0]));
}

static void exactly_the_satisfying_sets_get_the_secret(pb_sharing sharing) {
    for (int tree = 0; tree < TREES; tree++) {
        pb_mark mark = pb_here();
        rows = 0;
        pb_node root = random_node(3);
        pb_policy policy = pb_new_policy(sharing, &root, (pb_indices){rows, rho}, ATTRIBUTES);
        for (unsigned held = 0; held < 1 << ATTRIBUTES; held++) {
            check_set(&policy, held);
        }
        pb_release(mark);
    }
}

static void rows_of_one_attribute_have_different_uses(void) {
    const uint32_t repeats[] = {3, 1, 3, 3, 1, 0}, tau[] = {0, 0, 1, 2, 1, 0};
    pb_policy policy = pb_new_policy(PB_LSSS, NULL, (pb_indices){6, repeats}, ATTRIBUTES);
    CHECK(policy.uses == 3 && memcmp(policy.tau.at, tau, sizeof tau) == 0);
}

/* The time of a decryption depends on these being what the paper had. */
static void an_and_of_four_has_coefficients(pb_sharing sharing, const int64_t expected[4]) {
    const uint32_t all[] = {0, 1, 2, 3};
    pb_node leaves[] = {{.row = 0}, {.row = 1}, {.row = 2}, {.row = 3}}, root = {4, 4, leaves, 0};
    pb_policy policy = pb_new_policy(sharing, &root, (pb_indices){4, all}, 4);
    pb_solution used;
    CHECK(pb_solve(&used, &policy, (pb_indices){4, all}) && used.rows.count == 4);
    for (size_t i = 0; i < 4; i++) {
        CHECK(equal(used.eps.at[i], pb_scalar_from(expected[used.rows.at[i]])));
    }
}

int main(void) {
    static const int64_t chain[] = {8, -4, -2, -1}, ones[] = {1, 1, 1, 1};
    pb_start();
    RUN(exactly_the_satisfying_sets_get_the_secret(PB_TREE));
    RUN(exactly_the_satisfying_sets_get_the_secret(PB_LSSS));
    RUN(rows_of_one_attribute_have_different_uses());
    RUN(an_and_of_four_has_coefficients(PB_TREE, chain));
    RUN(an_and_of_four_has_coefficients(PB_LSSS, ones));
    return 0;
}
