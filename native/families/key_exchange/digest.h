/* SHA-256 of a concatenation. */
#ifndef PB_DIGEST_H
#define PB_DIGEST_H

#include "arith/arith.h"

enum { PB_DIGEST_BYTES = 32 };

typedef struct {
    uint8_t bytes[PB_DIGEST_BYTES];
} pb_digest;

pb_digest pb_sha(const pb_name *parts, size_t count);

#define PB_SHA(...) pb_sha(PB_LIST(const pb_name, __VA_ARGS__))
#define PB_TEXT(literal) ((pb_name){sizeof(literal) - 1, (const uint8_t *)(literal)})
#define PB_BYTES_OF(object) ((pb_name){sizeof(object), (const uint8_t *)&(object)})

/* Arrays hold what belongs to the bit b of attribute j in the row 2j + b. Hashes name that row by
 * j, as 4 little-endian bytes, and b. */
enum { PB_ROW_NAME_BYTES = 5 };

void pb_name_row(uint8_t out[PB_ROW_NAME_BYTES], size_t row);

/* out = text + SHA16(tag | j | b | secret), for a text of 16 bytes. */
void pb_pad(uint8_t *out, const uint8_t *text, pb_name tag, size_t row, pb_name secret);

#endif
