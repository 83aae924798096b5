#include "families/key_exchange/digest.h"

#include <openssl/evp.h>

enum { PAD_BYTES = 16 };

pb_digest pb_sha(const pb_name *parts, size_t count) {
    /* Looking the algorithm up takes longer than hashing a label, so it is done once. */
    static EVP_MD_CTX *context;
    const EVP_MD *algorithm = NULL;
    if (!context) {
        context = EVP_MD_CTX_new();
        algorithm = EVP_sha256();
    }
    bool done = context && EVP_DigestInit_ex(context, algorithm, NULL);
    for (size_t i = 0; done && i < count; i++) {
        done = EVP_DigestUpdate(context, parts[i].bytes, parts[i].length);
    }
    pb_digest digest;
    if (!done || !EVP_DigestFinal_ex(context, digest.bytes, NULL)) {
        pb_fail("libcrypto could not compute SHA-256");
    }
    return digest;
}

void pb_name_row(uint8_t out[PB_ROW_NAME_BYTES], size_t row) {
    for (size_t i = 0; i < 4; i++) {
        out[i] = (uint8_t)(row / 2 >> 8 * i);
    }
    out[4] = row % 2;
}

void pb_pad(uint8_t *out, const uint8_t *text, pb_name tag, size_t row, pb_name secret) {
    uint8_t name[PB_ROW_NAME_BYTES];
    pb_name_row(name, row);
    pb_digest pad = PB_SHA(tag, PB_BYTES_OF(name), secret);
    for (size_t i = 0; i < PAD_BYTES; i++) {
        out[i] = text[i] ^ pad.bytes[i];
    }
}
