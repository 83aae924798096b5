#include "families/key_exchange/elh.h"

/* A public key is B_0, B_1, u, and then the E_j. The paper calls the first two g and h. */
enum { B_0, B_1, U, E };

/* (row / divisor) % modulus for each row. */
static pb_indices of_rows(pb_indices rows, size_t divisor, size_t modulus) {
    uint32_t *out = PB_NEW(uint32_t, rows.count);
    for (size_t i = 0; i < rows.count; i++) {
        out[i] = (uint32_t)(rows.at[i] / divisor % modulus);
    }
    return (pb_indices){rows.count, out};
}

/* scalars[i] * bases[b], where b is the bit of rows[i]. Each base is asked for in a batch of its
 * own, so that the arithmetic may give it a table. */
static pb_points times_either(pb_scalars scalars, pb_points bases, pb_indices rows) {
    uint32_t *order = PB_NEW(uint32_t, rows.count), *places = PB_NEW(uint32_t, rows.count);
    pb_points products[2];
    size_t batches = 0;
    for (uint32_t b = 0, placed = 0; b < 2; b++) {
        uint32_t start = placed;
        for (uint32_t i = 0; i < rows.count; i++) {
            if (rows.at[i] % 2 == b) {
                order[placed] = i;
                places[i] = placed++;
            }
        }
        if (placed > start) {
            pb_scalars batch =
                pb_pick_scalars(scalars, (pb_indices){placed - start, order + start});
            products[batches++] = PB_COMBINE({batch, pb_slice(bases, b, 1)});
        }
    }
    return pb_pick(pb_join(products, batches), (pb_indices){rows.count, places});
}

pb_scalars pb_elh_setup(pb_public_key *pk, size_t m) {
    pb_scalars v = pb_random(E + m);
    pk->V = pb_lift(PB_G2, v);
    return v;
}

/* M = (B_0, B_1, u, u + E_0, u + E_1, ...) */
pb_points pb_elh_signed_points(pb_points key) {
    pb_points u = pb_slice(key, U, 1), E_j = pb_slice(key, E, key.count - E);
    return PB_JOIN(pb_slice(key, 0, E), PB_COMBINE({PB_ONES, u}, {PB_ONES, E_j}));
}

pb_credential pb_elh_issue(pb_scalars v, const pb_public_key *pk, pb_indices own) {
    (void)pk;
    pb_scalars r = pb_random(own.count);
    pb_points common = pb_lift(PB_G1, pb_random(E));
    /* E_j = r_j B_(x_j), and S_i = v_i M_i */
    pb_points key = PB_JOIN(common, times_either(r, common, own));
    return (pb_credential){{key, PB_COMBINE({v, pb_elh_signed_points(key)})}, .r = r};
}

static pb_indices positions_of(pb_indices attributes) {
    uint32_t *out = PB_NEW(uint32_t, E + attributes.count);
    for (uint32_t i = 0; i < E + attributes.count; i++) {
        out[i] = i < E ? i : E + attributes.at[i - E];
    }
    return (pb_indices){E + attributes.count, out};
}

pb_public_key pb_elh_project_public(const pb_public_key *pk, pb_indices attributes) {
    return (pb_public_key){.P2 = pk->P2, .V = pb_pick(pk->V, positions_of(attributes))};
}

pb_credential pb_elh_project(const pb_credential *credential, pb_indices attributes) {
    pb_certificate whole = credential->certificate;
    pb_indices kept = positions_of(attributes);
    return (pb_credential){{pb_pick(whole.key, kept), pb_pick(whole.signatures, kept)},
                           .r = pb_pick_scalars(credential->r, attributes)};
}

/* The r_j stay as they are, since a E_j = r_j (a B). The paper's a r_j would not decrypt. */
pb_credential pb_elh_unlink(const pb_credential *credential) {
    pb_certificate old = credential->certificate;
    pb_scalars a = pb_random(1);
    return (pb_credential){{PB_COMBINE({a, old.key}), PB_COMBINE({a, old.signatures})},
                           .r = credential->r};
}

/* U = t B_b */
pb_points pb_elh_heads(const pb_coins *coins) {
    return times_either(coins->t, coins->key, pb_range(0, coins->t.count));
}

/* t E_j for each row. */
static pb_term masks(const pb_coins *coins, pb_scalars t, pb_indices rows) {
    size_t m = coins->key.count - E;
    return (pb_term){pb_pick_scalars(t, of_rows(rows, 1, t.count)),
                     pb_pick(pb_slice(coins->key, E, m), of_rows(rows, 2, m))};
}

/* C = t E_j + X */
void pb_elh_bodies(uint8_t *out, const pb_coins *coins, pb_texts X) {
    pb_term mask = masks(coins, coins->t, pb_range(0, X.points.count));
    pb_write_points(out, PB_COMBINE(mask, {PB_ONES, X.points}));
}

/* X = C - r_j U */
void pb_elh_decrypt(uint8_t *out, const pb_credential *credential, const pb_ciphertext *ct,
                    pb_indices own) {
    pb_scalars minus_r = pb_negative(credential->r);
    pb_term unmask = ct->heads.count == 2
                         ? (pb_term){PB_ONES, times_either(minus_r, ct->heads, own)}
                         : (pb_term){minus_r, pb_pick(ct->heads, own)};
    pb_write_points(out, PB_COMBINE(unmask, {PB_ONES, pb_pick(ct->bodies.points, own)}));
}

/* X = C - t E_j */
void pb_elh_reopen(uint8_t *out, const pb_coins *coins, const pb_ciphertext *ct, pb_indices rows) {
    pb_term unmask = masks(coins, pb_negative(coins->t), rows);
    pb_write_points(out, PB_COMBINE(unmask, {PB_ONES, pb_pick(ct->bodies.points, rows)}));
}
