/* GLV and GLS scalar decomposition: k = part[0] + part[1] lambda + part[2] lambda^2 + ... modulo r,
 * with short signed parts, where lambda is the eigenvalue of the group's endomorphism.
 *
 * G1 has 2 parts by GLV: "Faster Point Multiplication on Elliptic Curves with Efficient
 * Endomorphisms". G2 and GT have 4, or 8 on BLS24, by GLS: "Exponentiation in Pairing-Friendly
 * Groups Using Homomorphisms". In identifiers, `glv` stands for both. */
#ifndef PB_TUNED_SPLIT_H
#define PB_TUNED_SPLIT_H

#include "arith/backends/relic/groups.h"

enum { PB_MOST_DIMENSIONS = 2 * PB_G2_DEGREE };

typedef struct {
    pb_scalar magnitude;
    bool negative;
} pb_signed;

void pb_start_glv(void);
pb_scalar pb_g1_eigenvalue(void);

/* The integer x of which the curve's p and r are polynomials. */
pb_scalar pb_curve_parameter(void);

/* The number of parts, and a bound on their bits. */
int pb_glv_dimensions(pb_group group);
int pb_glv_part_bits(pb_group group);

void pb_glv_decompose(pb_signed *parts, pb_group group, const pb_scalar *scalar);

/* The scalar's representative between -r / 2 and r / 2. */
pb_signed pb_signed_residue(const pb_scalar *scalar);

int pb_bit_length(const pb_signed *value);

/* `count` bits of the magnitude, fewer than 32, from `position` on. */
static inline int pb_bits_at(const pb_signed *value, int position, int count) {
    const uint64_t *limb = value->magnitude.limb + position / 64;
    int shift = position % 64;
    uint64_t bits = limb[0] >> shift | (shift + count > 64 ? limb[1] << (64 - shift) : 0);
    return (int)(bits & ((UINT64_C(1) << count) - 1));
}

/* Signed fixed-window recoding: digits from -2^(window - 1) to 2^(window - 1), lowest first. */
enum { PB_MOST_WINDOWS = 128 };
int pb_window_count(pb_group group, int window);
void pb_window_digits(int *digits, pb_group group, const pb_signed *part, int window);

#endif
