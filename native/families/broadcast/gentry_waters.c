#include "families/broadcast/gentry_waters.h"

pb_scalars pb_gw_setup(pb_scalars *msk, pb_elements *pk, const pb_setting *in) {
    for (int secret = alpha; secret <= kappa; secret++) {
        msk[secret] = pb_random(1);
    }
    size_t L = in->bound;
    pb_scalars B = pb_progression(msk[beta], msk[alpha], L + 1);
    pk->at[Gamma] = pb_lift(in->ct[C1], msk[gamma_]);
    pk->at[Gamma_alpha] = pb_lift(in->ct[C1], pb_mul(msk[gamma_], msk[alpha]));
    pk->at[B_ct] = pb_lift(in->ct[C1], B);
    /* These stop at L - 2: the next one, paired with C2, is K. */
    pk->at[B_key] = pb_lift(in->key[h], pb_slice_scalars(B, 0, L - 1));
    return pb_entry(B, L - 1);
}

/* r = PRF(id),  h = (gamma - r) / (alpha - id) */
void pb_gw_key_for(pb_elements *key, const pb_scalars *msk, pb_scalars id, const pb_setting *in) {
    pb_scalar n0 = pb_last_identity();
    if (pb_exceeds(id.at, &n0)) {
        pb_fail("a padding identity gets no key: it would open every header that uses it");
    }
    pb_scalars r = pb_prf(msk[kappa], *id.at);
    key->scalars = r;
    key->at[h] =
        pb_lift(in->key[h], pb_mul(pb_sub(msk[gamma_], r), pb_inverse(pb_sub(msk[alpha], id))));
}

void pb_gw_keygen(pb_elements *key, const pb_scalars *msk, uint32_t user, const pb_setting *in) {
    pb_gw_key_for(key, msk, pb_identity(user), in);
}

pb_scalars pb_gw_padding(pb_indices S, const pb_setting *in) {
    pb_scalar n0 = pb_last_identity();
    pb_scalars j = pb_as_scalars(pb_range(0, in->bound - S.count), S.count + 1);
    return pb_from_roots(pb_add((pb_scalars){1, &n0}, j));
}

static pb_scalars polynomial_of(pb_indices S, pb_scalars Pad) {
    return pb_multiply_polynomials(Pad, pb_from_roots(pb_identities(S)));
}

void pb_gw_encrypt(pb_elements *ct, const pb_elements *pk, pb_indices S, pb_scalars Pad,
                   pb_scalars t) {
    ct->at[C1] = pb_total(pb_mul(t, polynomial_of(S, Pad)), pk->at[B_ct]);
    ct->at[C2] = PB_COMBINE({t, pk->at[Gamma]});
}

pb_points pb_gw_quotient(const pb_receiver *me, pb_scalars id) {
    pb_scalars P = polynomial_of(me->S, pb_gw_padding(me->S, me->in));
    pb_scalars Q = pb_negative(pb_slice_scalars(pb_divide_linear(P, id), 0, me->in->bound - 1));
    return pb_total(Q, me->pk->at[B_key]);
}
