#include "sharing/sharing.h"

pb_policy pb_new_policy(pb_sharing sharing, const pb_node *root, pb_indices rho,
                        size_t attributes) {
    uint32_t *tau = PB_NEW(uint32_t, rho.count), *seen = PB_ZEROS(uint32_t, attributes);
    size_t uses = 0;
    for (size_t row = 0; row < rho.count; row++) {
        tau[row] = seen[rho.at[row]]++;
        uses = tau[row] < uses ? uses : tau[row] + 1;
    }
    return (pb_policy){sharing, root, attributes, rho.count, rho, {rho.count, tau}, uses};
}

static void share(pb_scalar *shares, pb_sharing sharing, const pb_node *node, pb_scalar secret);

/* Children are split off from the right, as in ((a and b) and c). The rest keep secret + v. */
static void share_and(pb_scalar *shares, pb_sharing sharing, const pb_node *gate,
                      pb_scalar secret) {
    for (size_t i = gate->child_count - 1; i > 0; i--) {
        pb_scalar v = pb_scalar_random();
        secret = pb_scalar_add(&secret, &v);
        /* tree: f(2), where f(x) = secret + v x. lsss: -v. */
        pb_scalar right = sharing == PB_TREE ? pb_scalar_add(&secret, &v) : pb_scalar_negate(&v);
        share(shares, sharing, &gate->children[i], right);
    }
    share(shares, sharing, &gate->children[0], secret);
}

/* Child i gets f(i + 1), where f(x) = secret + v[0] x + ... + v[t - 2] x^(t - 1). */
static void share_threshold(pb_scalar *shares, pb_sharing sharing, const pb_node *gate,
                            pb_scalar secret) {
    pb_scalars v = pb_random(gate->threshold - 1);
    for (size_t i = 0; i < gate->child_count; i++) {
        pb_scalar x = pb_scalar_from((int64_t)i + 1), value = {0};
        for (size_t degree = v.count; degree > 0; degree--) {
            value = pb_scalar_add(&value, &v.at[degree - 1]);
            value = pb_scalar_mul(&value, &x);
        }
        share(shares, sharing, &gate->children[i], pb_scalar_add(&value, &secret));
    }
}

static void share(pb_scalar *shares, pb_sharing sharing, const pb_node *node, pb_scalar secret) {
    if (node->child_count == 0) {
        shares[node->row] = secret;
    } else if (node->threshold == node->child_count) {
        share_and(shares, sharing, node, secret);
    } else {
        share_threshold(shares, sharing, node, secret);
    }
}

pb_scalars pb_shares(const pb_policy *policy, pb_scalars secret) {
    pb_scalar *shares = PB_NEW(pb_scalar, policy->rows);
    share(shares, policy->sharing, policy->root, secret.at[0]);
    return (pb_scalars){policy->rows, shares};
}
