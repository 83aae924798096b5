#include "families/broadcast/identities.h"

pb_scalar pb_last_identity(void) {
    pb_scalar largest = pb_scalar_from(-1), n0 = {0};
    size_t top = 64 * PB_SCALAR_LIMBS - 1;
    while (!(largest.limb[top / 64] >> top % 64)) {
        top--;
    }
    n0.limb[(top - 1) / 64] = UINT64_C(1) << (top - 1) % 64;
    return n0;
}

pb_scalars pb_identities(pb_indices users) {
    pb_scalar *ids = PB_NEW(pb_scalar, users.count);
    pb_mark mark = pb_here();
    pb_name *names = PB_NEW(pb_name, users.count);
    for (size_t i = 0; i < users.count; i++) {
        names[i] = (pb_name){sizeof users.at[i], (const uint8_t *)&users.at[i]};
    }
    pb_scalars hashes =
        pb_hash_to_scalars((pb_names){users.count, names}, pb_range(0, users.count));

    /* id = 1 + hash mod n0 */
    pb_scalar one = pb_scalar_from(1), n0 = pb_last_identity(), mask = pb_scalar_sub(&n0, &one);
    for (size_t i = 0; i < users.count; i++) {
        for (size_t limb = 0; limb < PB_SCALAR_LIMBS; limb++) {
            ids[i].limb[limb] = hashes.at[i].limb[limb] & mask.limb[limb];
        }
        ids[i] = pb_scalar_add(&ids[i], &one);
    }
    pb_release(mark);
    return (pb_scalars){users.count, ids};
}

pb_scalars pb_identity(uint32_t user) {
    return pb_identities(pb_range(user, 1));
}
