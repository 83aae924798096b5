#include "families/key_exchange/certificates.h"

/* A batch with a bad signature passes once in 2^128. */
enum { WEIGHT_BITS = 128 };

pb_authority pb_new_authority(size_t attributes) {
    pb_authority authority = {.pk.P2 = pb_lift(PB_G2, pb_constant(1)), .attributes = attributes};
    authority.v = pb_scheme.setup(&authority.pk, attributes);
    return authority;
}

pb_indices pb_rows_of(const uint8_t *bits, size_t m, bool flip) {
    uint32_t *rows = PB_NEW(uint32_t, m);
    for (uint32_t j = 0; j < m; j++) {
        rows[j] = 2 * j + (bits[j] ^ flip);
    }
    return (pb_indices){m, rows};
}

pb_identity pb_issue(const pb_authority *authority, const uint8_t *bits) {
    pb_indices own = pb_rows_of(bits, authority->attributes, false);
    return (pb_identity){pb_scheme.issue(authority->v, &authority->pk, own), bits};
}

pb_name pb_write_certificate(pb_certificate certificate) {
    size_t half = certificate.key.count * pb_point_bytes(PB_G1);
    uint8_t *bytes = PB_NEW(uint8_t, 2 * half);
    pb_write_points(bytes, certificate.key);
    pb_write_points(bytes + half, certificate.signatures);
    return (pb_name){2 * half, bytes};
}

bool pb_read_certificate(pb_certificate *out, pb_name message, const pb_public_key *pk) {
    size_t count = pk->V.count;
    pb_points points;
    if (message.length != 2 * count * pb_point_bytes(PB_G1) ||
        !pb_read_points(&points, PB_G1, message.bytes, 2 * count) || pb_any_infinity(points)) {
        return false;
    }
    *out = (pb_certificate){pb_slice(points, 0, count), pb_slice(points, count, count)};
    return true;
}

/* e(S_i, P2) = e(M_i, V_i) for each i, as two pairings. */
static bool holds_separately(pb_points M, pb_points S, const pb_public_key *pk) {
    bool holds = true;
    for (size_t i = 0; holds && i < M.count; i++) {
        pb_mark mark = pb_here();
        holds = pb_gt_equal(PB_PAIR({+1, PB_ONES, pk->P2, pb_slice(S, i, 1)}),
                            PB_PAIR({+1, PB_ONES, pb_slice(pk->V, i, 1), pb_slice(M, i, 1)}));
        pb_release(mark);
    }
    return holds;
}

/* Batch verification with small exponents ("Fast Batch Verification for Modular Exponentiation and
 * Digital Signatures"): e(sum of d_ci S_ci, P2) = product over i of e(sum over c of d_ci M_ci,
 * V_i). Every signature has a weight of its own, or two errors could cancel. */
static bool hold_together(const pb_points *M, const pb_points *S, size_t count,
                          const pb_public_key *pk) {
    pb_mark mark = pb_here();
    pb_scalars d = pb_random_bits(count * pk->V.count, WEIGHT_BITS);
    uint32_t *positions = PB_NEW(uint32_t, d.count);
    for (size_t i = 0; i < d.count; i++) {
        positions[i] = (uint32_t)(i % pk->V.count);
    }
    pb_points V = pb_pick(pk->V, (pb_indices){d.count, positions});
    bool hold =
        pb_gt_is_one(PB_PAIR({-1, d, pk->P2, pb_join(S, count)}, {+1, d, V, pb_join(M, count)}));
    pb_release(mark);
    return hold;
}

static void bisect(bool *valid, const pb_points *M, const pb_points *S, size_t count,
                   const pb_public_key *pk) {
    bool hold = hold_together(M, S, count, pk);
    if (hold || count == 1) {
        for (size_t c = 0; c < count; c++) {
            valid[c] = hold;
        }
        return;
    }
    size_t half = count / 2;
    bisect(valid, M, S, half, pk);
    bisect(valid + half, M + half, S + half, count - half, pk);
}

void pb_verify_certificates(bool *valid, const pb_certificate *certificates, size_t count,
                            const pb_public_key *pk, pb_verification way) {
    pb_mark mark = pb_here();
    pb_points *M = PB_NEW(pb_points, count), *S = PB_NEW(pb_points, count);
    for (size_t c = 0; c < count; c++) {
        M[c] = pb_scheme.signed_points(certificates[c].key);
        S[c] = certificates[c].signatures;
    }
    if (way == PB_SEPARATE) {
        for (size_t c = 0; c < count; c++) {
            valid[c] = holds_separately(M[c], S[c], pk);
        }
    } else if (count > 0) {
        bisect(valid, M, S, count, pk);
    }
    pb_release(mark);
}
