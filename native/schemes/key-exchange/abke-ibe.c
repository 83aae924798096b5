/* Attribute selective encryption from Boneh-Franklin IBE (section 8). A client's public key is a
 * master public key Y of its own, and it has the secret keys of the identities (j, x_j). */
#include "families/key_exchange/labels.h"
#include "harness/families/key-exchange.h"

static size_t head_count(size_t m) {
    return 2 * m;
}

/* Q_jb = H(j | b) */
static pb_scalars setup(pb_public_key *pk, size_t m) {
    pb_name *names = PB_NEW(pb_name, 2 * m);
    uint8_t *name = PB_NEW(uint8_t, 2 * m * PB_ROW_NAME_BYTES);
    for (size_t row = 0; row < 2 * m; row++, name += PB_ROW_NAME_BYTES) {
        pb_name_row(name, row);
        names[row] = (pb_name){PB_ROW_NAME_BYTES, name};
    }
    pb_scalars v = pb_random(1);
    pk->V = pb_lift(PB_G2, v);
    pk->Q = pb_hash(PB_G2, (pb_names){2 * m, names}, pb_range(0, 2 * m));
    return v;
}

/* Y = z P1, S = v Y, D_j = z Q_(j, x_j). With z the client could decrypt every row. */
static pb_credential issue(pb_scalars v, const pb_public_key *pk, pb_indices own) {
    pb_scalars z = pb_random(1);
    return (pb_credential){{pb_lift(PB_G1, z), pb_lift(PB_G1, pb_mul(v, z))},
                           .D = PB_COMBINE({z, pb_pick(pk->Q, own)})};
}

static pb_public_key project_public(const pb_public_key *pk, pb_indices attributes) {
    uint32_t *rows = PB_NEW(uint32_t, 2 * attributes.count);
    for (uint32_t row = 0; row < 2 * attributes.count; row++) {
        rows[row] = 2 * attributes.at[row / 2] + row % 2;
    }
    return (pb_public_key){pk->P2, pk->V, pb_pick(pk->Q, (pb_indices){2 * attributes.count, rows})};
}

static pb_credential project(const pb_credential *credential, pb_indices attributes) {
    return (pb_credential){credential->certificate, .D = pb_pick(credential->D, attributes)};
}

/* The D_j change too, which the paper does not count: the old ones would not decrypt. */
static pb_credential unlink(const pb_credential *credential) {
    pb_certificate old = credential->certificate;
    pb_scalars a = pb_random(1);
    return (pb_credential){{PB_COMBINE({a, old.key}), PB_COMBINE({a, old.signatures})},
                           .D = PB_COMBINE({a, credential->D})};
}

static pb_points signed_points(pb_points key) {
    return key;
}

/* U = t P1 */
static pb_points heads(const pb_coins *coins) {
    return pb_lift(PB_G1, coins->t);
}

/* out[i] = texts[row] + SHA16("abke/ibe" | j | b | e(g1[i], g2[i])), for the row rows[i]. */
static void pad(uint8_t *out, const uint8_t *texts, pb_indices rows, pb_points g1, pb_points g2) {
    size_t length = pb_gt_bytes();
    uint8_t *secret = PB_NEW(uint8_t, length);
    for (size_t i = 0; i < rows.count; i++) {
        pb_mark mark = pb_here();
        pb_write_gt(secret, PB_PAIR({+1, PB_ONES, pb_slice(g1, i, 1), pb_slice(g2, i, 1)}));
        pb_pad(out + i * PB_LABEL_BYTES, texts + rows.at[i] * PB_LABEL_BYTES, PB_TEXT("abke/ibe"),
               rows.at[i], (pb_name){length, secret});
        pb_release(mark);
    }
}

/* The pad comes from e(t Y, Q_jb). */
static void pad_by_coins(uint8_t *out, const uint8_t *texts, pb_indices rows,
                         const pb_coins *coins) {
    pb_points tY = PB_COMBINE({pb_pick_scalars(coins->t, rows), coins->key});
    pad(out, texts, rows, tY, pb_pick(coins->pk->Q, rows));
}

static void bodies(uint8_t *out, const pb_coins *coins, pb_texts X) {
    pad_by_coins(out, X.bytes, pb_range(0, coins->t.count), coins);
}

static void reopen(uint8_t *out, const pb_coins *coins, const pb_ciphertext *ct, pb_indices rows) {
    pad_by_coins(out, ct->bodies.bytes, rows, coins);
}

/* e(U, D_j) = e(t Y, Q_jb) for b = x_j */
static void decrypt(uint8_t *out, const pb_credential *credential, const pb_ciphertext *ct,
                    pb_indices own) {
    pad(out, ct->bodies.bytes, own, pb_pick(ct->heads, own), credential->D);
}

const pb_key_exchange pb_scheme = {
    .head_count = head_count,
    .setup = setup,
    .issue = issue,
    .project_public = project_public,
    .project = project,
    .unlink = unlink,
    .signed_points = signed_points,
    .heads = heads,
    .bodies = bodies,
    .decrypt = decrypt,
    .reopen = reopen,
};
