/* The hash of labels as it is built where there is no AES-NI. */
#undef __AES__
#include "check.h"
#include "families/key_exchange/labels.h"

static void the_hash_gives_the_test_vector(void) {
    pb_label y = pb_load_label((const uint8_t *)"\0\1\2\3\4\5\6\7\10\11\12\13\14\15\16\17");
    pb_label hash = pb_hash_label(pb_fixed_cipher(), y, 1);
    CHECK(memcmp(&hash, "\x5f\x8c\xb0\x54\xe3\x0d\x3a\x19\x0d\x06\xe3\xa8\x40\xa7\x86\xcc",
                 sizeof hash) == 0);
}

int main(void) {
    pb_start();
    RUN(the_hash_gives_the_test_vector());
    return 0;
}
