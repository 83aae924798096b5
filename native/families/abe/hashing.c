/* Domain-separated hashes to G1 and G2. */
#include <string.h>

#include "families/abe/scheme.h"

/* An input is its kind, its family, and then the attribute or the number. No UTF-8 has the byte of
 * either kind, so these inputs are also apart from the bare attributes that pb_hash is given. */
enum { ATTRIBUTE = 0xfe, NUMBER = 0xff };

static pb_name tagged(uint8_t kind, uint8_t family, const uint8_t *bytes, size_t length) {
    uint8_t *input = PB_NEW(uint8_t, 2 + length);
    input[0] = kind;
    input[1] = family;
    memcpy(input + 2, bytes, length);
    return (pb_name){2 + length, input};
}

pb_points pb_hash_attributes(pb_group group, uint8_t family, pb_names names, pb_indices which) {
    pb_name *inputs = PB_NEW(pb_name, names.count);
    for (size_t i = 0; i < which.count; i++) {
        pb_name name = names.at[which.at[i]];
        inputs[which.at[i]] = tagged(ATTRIBUTE, family, name.bytes, name.length);
    }
    return pb_hash(group, (pb_names){names.count, inputs}, which);
}

pb_points pb_hash_numbers(pb_group group, uint8_t family, size_t count) {
    pb_name *inputs = PB_NEW(pb_name, count);
    for (size_t i = 0; i < count; i++) {
        const uint8_t number[] = {i >> 24, i >> 16, i >> 8, i};
        inputs[i] = tagged(NUMBER, family, number, sizeof number);
    }
    return pb_hash(group, (pb_names){count, inputs}, pb_range(0, count));
}
