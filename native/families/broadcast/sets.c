#include "families/broadcast/sets.h"

#include <stdlib.h>
#include <string.h>

pb_indices pb_choose_recipients(size_t count, size_t users) {
    unsigned short state[3] = {1, 2, 3};
    uint32_t *S = PB_NEW(uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        size_t start = i * users / count, end = (i + 1) * users / count;
        S[i] = (uint32_t)(start + (size_t)nrand48(state) % (end - start));
    }
    return (pb_indices){count, S};
}

size_t pb_members_below(pb_indices S, size_t user) {
    size_t low = 0, high = S.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (S.at[middle] < user) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

size_t pb_nearest(pb_indices S, uint32_t user) {
    size_t below = pb_members_below(S, user);
    return below < S.count ? below : S.count - 1;
}

static pb_indices with_user_set(pb_indices S, uint32_t user, bool member) {
    size_t before = pb_members_below(S, user), after = S.count - pb_members_below(S, user + 1);
    uint32_t *out = PB_NEW(uint32_t, S.count + 1);
    memcpy(out, S.at, before * sizeof *out);
    out[before] = user;
    memcpy(out + before + member, S.at + S.count - after, after * sizeof *out);
    return (pb_indices){before + member + after, out};
}

pb_indices pb_with(pb_indices S, uint32_t user) {
    return with_user_set(S, user, true);
}

pb_indices pb_without(pb_indices S, uint32_t user) {
    return with_user_set(S, user, false);
}

size_t pb_block_count(size_t users, size_t size) {
    return (users + size - 1) / size;
}

pb_blocks pb_into_blocks(pb_indices S, size_t size, size_t count) {
    uint32_t *positions = PB_NEW(uint32_t, S.count), *ends = PB_NEW(uint32_t, count), i = 0;
    for (size_t block = 0; block < count; block++) {
        for (; i < S.count && S.at[i] < (block + 1) * size; i++) {
            positions[i] = (uint32_t)(S.at[i] - block * size);
        }
        ends[block] = i;
    }
    return (pb_blocks){{S.count, positions}, {count, ends}};
}

pb_indices pb_members_beside(pb_indices S, uint32_t user, size_t size) {
    size_t first = user - user % size, start = pb_members_below(S, first);
    return (pb_indices){pb_members_below(S, first + size) - start, S.at + start};
}

pb_indices pb_positions_beside(pb_indices S, uint32_t user, size_t size) {
    pb_indices members = pb_members_beside(S, user, size);
    uint32_t *positions = PB_NEW(uint32_t, members.count), first = (uint32_t)(user - user % size);
    for (size_t i = 0; i < members.count; i++) {
        positions[i] = members.at[i] - first;
    }
    return (pb_indices){members.count, positions};
}
