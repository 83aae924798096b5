/* Every element is a vector of four coordinates. X, J, C1 and C2 hold all their first coordinates,
 * then all their second, and so on. D holds one whole vector after another. */
#include "families/broadcast/zhandry.h"

/* b and b_star hold four vectors each, with <b_i, b*_j> = 1 if i = j and 0 otherwise. */
enum { beta, gamma_, tau, kappa, b, b_star };
enum { DIMENSION = 4 };

static pb_scalars vector(pb_scalars vectors, size_t i) {
    return pb_slice_scalars(vectors, DIMENSION * i, DIMENSION);
}

/* The columns of the inverse, by Gauss-Jordan. A random matrix needs no choice of pivots. */
static pb_scalars dual_of(pb_scalars basis) {
    pb_scalars rows[DIMENSION];
    for (size_t i = 0; i < DIMENSION; i++) {
        pb_scalar unit[DIMENSION] = {0};
        unit[i] = pb_scalar_from(1);
        rows[i] = PB_JOIN_SCALARS(vector(basis, i), {DIMENSION, unit});
    }
    for (size_t pivot = 0; pivot < DIMENSION; pivot++) {
        rows[pivot] = pb_mul(rows[pivot], pb_inverse(pb_entry(rows[pivot], pivot)));
        for (size_t i = 0; i < DIMENSION; i++) {
            if (i != pivot) {
                rows[i] = pb_sub(rows[i], pb_mul(pb_entry(rows[i], pivot), rows[pivot]));
            }
        }
    }
    pb_scalar *dual = PB_NEW(pb_scalar, basis.count);
    for (size_t i = 0; i < basis.count; i++) {
        dual[i] = rows[i % DIMENSION].at[DIMENSION + i / DIMENSION];
    }
    return (pb_scalars){basis.count, dual};
}

/* first gamma^j for each j below `count`. A million users fill `room` with 256 MB, so X and J share
 * it. */
static pb_scalars powers_in(pb_scalar *room, pb_scalars first, pb_scalars gamma, size_t count) {
    for (size_t i = 0; i < DIMENSION * count; i++) {
        room[i] = i % count ? pb_scalar_mul(&room[i - 1], gamma.at) : first.at[i / count];
    }
    return (pb_scalars){DIMENSION * count, room};
}

void pb_zha_setup(pb_scalars *msk, pb_elements *pk, pb_zha_shape shape, const pb_setting *in) {
    for (int secret = beta; secret <= kappa; secret++) {
        msk[secret] = pb_random(1);
    }
    msk[b] = pb_random(DIMENSION * DIMENSION);
    msk[b_star] = dual_of(msk[b]);
    pb_scalars b_1 = vector(msk[b], 0);
    pb_scalars h = pb_mul(pb_sub(msk[beta], msk[tau]), pb_inverse(msk[gamma_]));
    size_t count = shape.n + 1;
    pb_scalar *room = PB_NEW(pb_scalar, DIMENSION * count);

    /* Z = beta,  Y = gamma b*_1,  H = h b_1,  X_j = gamma^j b_1,  J_j = tau gamma^j b_1 */
    pk->gt = PB_GT_VECTOR(pb_gt_lift(msk[beta]));
    pk->at[Y] = pb_lift(in->ct[C1], pb_mul(msk[gamma_], vector(msk[b_star], 0)));
    pk->at[H] = pb_lift(in->ct[C2], pb_mul(h, b_1));
    pk->at[X] = pb_lift(in->ct[C2], powers_in(room, b_1, msk[gamma_], count));
    pk->at[J] = pb_lift(in->ct[C2], powers_in(room, pb_mul(msk[tau], b_1), msk[gamma_], count));
}

uint32_t pb_zha_special(const pb_scalars *msk, pb_zha_shape shape, size_t z, size_t block) {
    pb_scalars drawn = pb_prf(msk[kappa], pb_scalar_from((int64_t)(z * shape.T + block)));
    return (uint32_t)(block * shape.n + drawn.at->limb[0] % shape.n);
}

static size_t first_identity(pb_zha_shape shape, size_t z) {
    return z * shape.T * shape.n + 1;
}

/* factors[z] times the vector, for each z */
static pb_scalars multiples(const pb_scalar *factors, size_t count, pb_scalars of) {
    return pb_mul(pb_pick_scalars((pb_scalars){count, factors}, pb_each_repeated(count, DIMENSION)),
                  pb_pick_scalars(of, pb_all_repeated(DIMENSION, count)));
}

/* D_z = tau / (1 - gamma / id) b*_1 + d_1 x_1 b*_2 + d_2 x_2 b*_3 + eta b*_4 */
void pb_zha_keygen(pb_elements *key, const pb_scalars *msk, uint32_t user, pb_zha_shape shape,
                   const pb_setting *in) {
    size_t I = shape.I;
    pb_scalar *ids = PB_NEW(pb_scalar, I);
    pb_scalar *d_1 = PB_ZEROS(pb_scalar, I), *d_2 = PB_ZEROS(pb_scalar, I);
    for (size_t z = 0; z < I; z++) {
        uint32_t special = pb_zha_special(msk, shape, z, user / shape.n);
        ids[z] = pb_scalar_from((int64_t)(first_identity(shape, z) + user));
        d_1[z] = user <= special ? pb_scalar_random() : d_1[z];
        d_2[z] = user < special ? pb_scalar_random() : d_2[z];
    }
    pb_scalars id = {I, ids};
    pb_scalars first = pb_mul(pb_mul(msk[tau], id), pb_inverse(pb_sub(id, msk[gamma_])));
    const pb_scalar *factors[DIMENSION] = {first.at, d_1, d_2, pb_random(I).at};
    pb_scalars sum = pb_constant(0);
    for (size_t i = 0; i < DIMENSION; i++) {
        sum = pb_add(sum, multiples(factors[i], I, vector(msk[b_star], i)));
    }
    key->at[D] = pb_lift(in->key[D], sum);
}

/* For each coordinate, and in it for each polynomial f: the sum of f_j powers_j. */
static pb_points at_gamma(const pb_scalars *f, size_t count, pb_points powers) {
    pb_scalars all = pb_join_scalars(f, count);
    uint32_t *which = PB_NEW(uint32_t, DIMENSION *all.count), terms = 0;
    uint32_t *ends = PB_NEW(uint32_t, DIMENSION *count);
    for (size_t run = 0; run < DIMENSION * count; run++) {
        size_t start = run / count * (powers.count / DIMENSION);
        for (size_t j = 0; j < f[run % count].count; j++) {
            which[terms++] = (uint32_t)(start + j);
        }
        ends[run] = terms;
    }
    return pb_total_runs(pb_pick_scalars(all, pb_all_repeated(all.count, DIMENSION)),
                         pb_pick(powers, (pb_indices){terms, which}),
                         (pb_indices){DIMENSION * count, ends});
}

/* C1 = t Y,  C2 = t P(gamma) b_1,  K = t Z.  P(X), the product of (1 - X / id) over the block's
 * members, is that of (X - id) divided by its constant term. */
pb_gt_vector pb_zha_encrypt(pb_elements *ct, const pb_elements *pk, pb_indices S,
                            pb_zha_shape shape, size_t z) {
    size_t T = shape.T;
    pb_scalars t = pb_random(T), ids = pb_as_scalars(S, first_identity(shape, z));
    pb_indices ends = pb_into_blocks(S, shape.n, T).ends;
    pb_scalars *P = PB_NEW(pb_scalars, T);
    pb_scalar *constants = PB_NEW(pb_scalar, T);
    for (size_t j = 0, start = 0; j < T; start = ends.at[j++]) {
        P[j] = pb_from_roots(pb_slice_scalars(ids, start, ends.at[j] - start));
        constants[j] = P[j].at[0];
    }
    pb_scalars factors = pb_mul(t, pb_inverse((pb_scalars){T, constants}));
    pb_gt *K = PB_NEW(pb_gt, T);
    for (size_t j = 0; j < T; j++) {
        P[j] = pb_mul(P[j], pb_entry(factors, j));
        K[j] = pb_gt_power(pk->gt.at[0], pb_entry(t, j));
    }
    ct->at[C1] = PB_COMBINE({pb_pick_scalars(t, pb_all_repeated(T, DIMENSION)),
                             pb_pick(pk->at[Y], pb_each_repeated(DIMENSION, T))});
    ct->at[C2] = at_gamma(P, T, pk->at[X]);
    return (pb_gt_vector){T, K};
}

static pb_points block_of(pb_points part, size_t block) {
    uint32_t *which = PB_NEW(uint32_t, DIMENSION);
    for (size_t i = 0; i < DIMENSION; i++) {
        which[i] = (uint32_t)(i * (part.count / DIMENSION) + block);
    }
    return pb_pick(part, (pb_indices){DIMENSION, which});
}

/* C2 gains h_1 y_1 b_2 + h_2 b_3 */
void pb_zha_make_probe(pb_elements *ct, const pb_scalars *msk, size_t block, bool y_1) {
    pb_points all = ct->at[C2];
    pb_scalars h_1 = y_1 ? pb_random(1) : pb_constant(0);
    pb_scalars hidden =
        pb_add(pb_mul(h_1, vector(msk[b], 1)), pb_mul(pb_random(1), vector(msk[b], 2)));
    pb_points probe = pb_plus(block_of(all, block), pb_lift(pb_group_of(all), hidden));

    size_t T = all.count / DIMENSION;
    uint32_t *which = PB_NEW(uint32_t, all.count);
    for (size_t i = 0; i < all.count; i++) {
        which[i] = (uint32_t)(i % T == block ? all.count + i / T : i);
    }
    ct->at[C2] = pb_pick(PB_JOIN(all, probe), (pb_indices){all.count, which});
}

/* K = (H + sum of q_j J_j).C1 + C2.D_z,  where q(X) = (1 - Q(X)) / X and Q is P without the
 * receiver's factor */
pb_gt pb_zha_decrypt(const pb_elements *ct, const pb_receiver *me, pb_zha_shape shape, size_t z) {
    pb_indices others = pb_without(pb_members_beside(me->S, me->user, shape.n), me->user);
    pb_scalars Q = pb_from_roots(pb_as_scalars(others, first_identity(shape, z)));
    pb_scalars q =
        pb_mul(pb_slice_scalars(Q, 1, others.count), pb_negative(pb_inverse(pb_entry(Q, 0))));
    pb_points sum = pb_plus(me->pk->at[H], at_gamma(&q, 1, me->pk->at[J]));
    pb_points D_z = pb_slice(me->key->at[D], DIMENSION * z, DIMENSION);
    size_t block = me->user / shape.n;
    return PB_PAIR({+1, PB_ONES, sum, block_of(ct->at[C1], block)},
                   {+1, PB_ONES, D_z, block_of(ct->at[C2], block)});
}
