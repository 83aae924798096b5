/* ELH as section 9 defines it: a fresh t for every attribute and bit. */
#include "families/key_exchange/elh.h"

static size_t one_a_row(size_t m) {
    return 2 * m;
}

const pb_key_exchange pb_scheme = PB_ELH(one_a_row);
