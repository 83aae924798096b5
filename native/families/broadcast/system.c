#include "families/broadcast/system.h"

#include <inttypes.h>

static void read_groups(pb_group *groups, const char *const *names, const pb_request *request) {
    for (size_t i = 0; i < PB_MOST_PARTS; i++) {
        groups[i] = names[i] ? pb_placed_in(request, names[i]) : PB_G1;
    }
}

void pb_read_placement(pb_setting *in, const pb_request *request) {
    read_groups(in->key, pb_scheme.key, request);
    read_groups(in->ct, pb_scheme.ct, request);
}

void pb_require_recipients(pb_indices S, const pb_setting *in) {
    if (S.count == 0) {
        pb_fail("a header needs at least one recipient");
    }
    if (S.count > in->bound) {
        pb_fail("%zu recipients are more than the bound of %zu", S.count, in->bound);
    }
    for (size_t i = 0; i < S.count; i++) {
        if (S.at[i] >= in->users) {
            pb_fail("recipient %" PRIu32 " is not one of the %zu users", S.at[i], in->users);
        }
        if (i > 0 && S.at[i] <= S.at[i - 1]) {
            pb_fail("recipient %" PRIu32 " is repeated or out of order", S.at[i]);
        }
    }
    if (pb_scheme.to_all && S.count < in->users) {
        pb_fail("the scheme has no recipient set, so all %zu users must be recipients", in->users);
    }
}

pb_tables pb_prepare_system(const pb_system *sys) {
    pb_points by_use[PB_GROWING_BASES + 1][PB_MOST_PARTS] = {0};
    for (size_t i = 0; i < PB_MOST_PARTS; i++) {
        by_use[pb_scheme.public_use[i]][i] = sys->pk.at[i];
    }
    pb_parts fixed = {by_use[PB_FIXED_BASES], PB_MOST_PARTS};
    pb_parts growing = {by_use[PB_GROWING_BASES], PB_MOST_PARTS};
    /* With nothing in GT there is no pairing, and G2's generator needs no table. */
    pb_gt_vector targets = sys->pk.gt;
    return targets.count ? pb_prepare_public(fixed, growing, targets.at, targets.count)
                         : pb_prepare_public_in_g1(fixed, growing);
}

pb_tables pb_prepare_receiver(const pb_elements *key) {
    pb_points paired[PB_MOST_PARTS];
    size_t count = 0;
    for (size_t i = 0; i < PB_MOST_PARTS; i++) {
        if (pb_scheme.paired[i]) {
            paired[count++] = key->at[i];
        }
    }
    return pb_prepare_key((pb_parts){paired, count});
}

static bool recovers(const pb_elements *ct, pb_session_key K, const pb_receiver *me) {
    pb_mark mark = pb_here();
    bool same = pb_same_session_key(pb_scheme.decrypt(ct, me), K);
    pb_release(mark);
    return same;
}

bool pb_outsider_decrypts(const pb_elements *ct, pb_session_key K, pb_receiver outsider,
                          size_t strategies) {
    pb_receiver as[PB_OUTSIDER_STRATEGIES] = {outsider, outsider, outsider};
    as[0].S = pb_with(outsider.S, outsider.user);
    as[2].user = outsider.S.at[pb_nearest(outsider.S, outsider.user)];
    for (size_t strategy = 0; strategy < strategies; strategy++) {
        if (recovers(ct, K, &as[strategy])) {
            return true;
        }
    }
    return false;
}

bool pb_opens(pb_decoder *decoder, const pb_elements *ct, pb_session_key K) {
    decoder->probes++;
    for (size_t i = 0; i < decoder->count; i++) {
        if (recovers(ct, K, &decoder->traitors[i])) {
            return true;
        }
    }
    return false;
}

bool pb_is_traceable(const pb_system *sys, uint32_t user) {
    return !pb_scheme.traceable || pb_scheme.traceable(sys->msk, user, &sys->in);
}
