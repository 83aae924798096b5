/* ELH as the paper timed it: one t for each bit, which all attributes share. Theorem 9.1 does not
 * cover this. */
#include "families/key_exchange/elh.h"

static size_t one_a_bit(size_t m) {
    (void)m;
    return 2;
}

const pb_key_exchange pb_scheme = PB_ELH(one_a_bit);
