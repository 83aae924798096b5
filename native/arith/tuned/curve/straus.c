/* Variable-base multi-scalar multiplication (MSM) by Straus's method with interleaved wNAF, for a
 * batch of sums. See "Addition Chains of Vectors" and "Algorithms for Multi-exponentiation".
 *
 * Each scalar is recoded as a wNAF, after a GLV or GLS decomposition if that is cheaper. The odd
 * multiples that a sum needs at one bit position are added first, in one affine batch for all sums.
 * That leaves one double-and-add chain for each sum. */
#include <stdlib.h>

#include "arith/tuned/curve/glv_gls.h"
#include "arith/tuned/curve/jacobian.h"
#include "arith/tuned/tuned.h"

/* A scalar with no more set bits than this needs no odd multiples. */
enum { SPARSE_BITS = 8 };

/* Double-and-add runs in affine form if this many Fp coordinates share each inversion. */
enum { AFFINE_COORDINATES = 28 };

typedef struct {
    int16_t position;
    int8_t value; /* odd */
    uint8_t part;
} digit;

typedef struct {
    size_t count, parts;
    size_t multiples; /* the odd multiples of the base that the digits may ask for */
    digit *digits;
} recoding;

/* Appends the nonzero digits of the value's wNAF (width-w non-adjacent form). */
static void append_wnaf(recoding *out, const pb_signed *value, uint8_t part, int width) {
    int length = pb_bit_length(value);
    for (int position = 0, carry = 0; position < length || carry;) {
        if (pb_bits_at(value, position, 1) == carry) {
            position++;
            continue;
        }
        int odd = pb_bits_at(value, position, width) + carry;
        carry = odd >> (width - 1);
        odd -= carry << width;
        out->digits[out->count++] =
            (digit){(int16_t)position, (int8_t)(value->negative ? -odd : odd), part};
        position += width;
    }
}

/* GLV or GLS saves doublings once for the whole sum. It costs each term the digits of a
 * full-length scalar, and the endomorphism on its odd multiples. Costs are in sixths of an
 * addition. */
static bool glv_is_cheaper(const pb_field *f, int bits, size_t terms) {
    int part_bits = pb_glv_part_bits(f->group), parts = pb_glv_dimensions(f->group);
    int each = PB_MAX(parts * part_bits - bits, 0) + 8 * (parts - 1);
    return terms * (size_t)each < 12 * (size_t)(bits - part_bits);
}

/* Chooses the decomposition and the wNAF width for a scalar in a sum of `terms` terms. */
static recoding recode(const pb_field *f, const pb_scalar *scalar, size_t terms) {
    pb_signed parts[PB_MOST_DIMENSIONS] = {pb_signed_residue(scalar)};
    int bits = pb_bit_length(&parts[0]), part_bits = pb_glv_part_bits(f->group);
    bool sparse = mpn_popcount(parts[0].magnitude.limb, PB_SCALAR_LIMBS) <= SPARSE_BITS;
    recoding out = {.parts = 1};
    /* Decomposing would turn a sparse coefficient, such as 2^k from `tree`, into dense parts. */
    if (bits > (sparse ? 2 * part_bits : part_bits + 2) && glv_is_cheaper(f, bits, terms)) {
        pb_glv_decompose(parts, f->group, scalar);
        out.parts = (size_t)pb_glv_dimensions(f->group);
        bits = (int)out.parts * part_bits;
        sparse = false;
    }
    int width = sparse || bits < 24 ? 2 : bits < 48 ? 3 : bits < 128 ? 4 : 5;
    out.multiples = (size_t)1 << (width - 2);
    out.digits = PB_NEW(digit, (size_t)(bits / width) + 2 * out.parts);
    for (uint8_t part = 0; part < out.parts; part++) {
        append_wnaf(&out, &parts[part], part, width);
    }
    return out;
}

/* Precomputes P, 3P, 5P, ... for each product, then their endomorphism images for each GLV part. */
static pb_ref **odd_multiples(const pb_field *f, const pb_product *products,
                              const recoding *recodings, size_t count) {
    pb_ref **tables = PB_NEW(pb_ref *, count), *twice = PB_NEW(pb_ref, count);
    pb_addition *additions = PB_NEW(pb_addition, count);
    size_t pending = 0;
    for (size_t i = 0; i < count; i++) {
        tables[i] = PB_NEW(pb_ref, recodings[i].multiples * recodings[i].parts);
        tables[i][0] = twice[i] = pb_ref_to(f, products[i].point);
        if (recodings[i].multiples > 1) {
            additions[pending++] = (pb_addition){&twice[i], twice[i], pb_new_points(f, 1)};
        }
    }
    for (size_t m = 1; pending > 0; m++) {
        pb_batch_add(f, additions, pending);
        pending = 0;
        for (size_t i = 0; i < count; i++) {
            if (m < recodings[i].multiples) {
                tables[i][m] = tables[i][m - 1];
                additions[pending++] = (pb_addition){&tables[i][m], twice[i], pb_new_points(f, 1)};
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        size_t multiples = recodings[i].multiples;
        for (size_t m = multiples; m < multiples * recodings[i].parts; m++) {
            tables[i][m] = pb_endomorphism(f, tables[i][m - multiples]);
        }
    }
    return tables;
}

/* Returns what each sum adds at each bit position, as [sum * positions + position]. */
static pb_ref *sum_digits_by_position(const pb_field *f, pb_sums sums, const recoding *recodings,
                                      pb_ref **tables, size_t positions) {
    size_t count = 0;
    for (size_t i = 0; i < pb_start_of(sums.ends, sums.count); i++) {
        count += recodings[i].count;
    }
    pb_keyed *entries = PB_NEW(pb_keyed, count), *next = entries;
    for (size_t s = 0, i = 0; s < sums.count; s++) {
        for (; i < sums.ends[s]; i++) {
            for (size_t d = 0; d < recodings[i].count; d++) {
                digit at = recodings[i].digits[d];
                size_t entry = at.part * recodings[i].multiples + (size_t)abs(at.value) / 2;
                *next++ = (pb_keyed){s * positions + (size_t)at.position,
                                     pb_negated_if(at.value < 0, tables[i][entry])};
            }
        }
    }
    return pb_add_by_key(f, entries, count, sums.count * positions);
}

/* Double-and-add for all chains in lockstep. In each round, every chain contributes its next
 * doubling or addition to one affine batch. Steps count down: 2 p + 1 doubles at position p, and
 * 2 p adds. */
static void double_and_add_affine(const pb_field *f, pb_ref *out, const pb_ref *addends,
                                  size_t chains, size_t positions) {
    dig_t *spaces = pb_new_points(f, chains);
    pb_addition *additions = PB_NEW(pb_addition, chains);
    size_t *steps = PB_NEW(size_t, chains);
    for (size_t chain = 0; chain < chains; chain++) {
        out[chain] = (pb_ref){0};
        steps[chain] = 2 * positions;
    }
    for (size_t count = 1; count > 0; pb_batch_add(f, additions, count)) {
        count = 0;
        for (size_t chain = 0; chain < chains; chain++) {
            pb_ref addend = {0};
            while (steps[chain] > 0 && !addend.point) {
                size_t step = --steps[chain];
                addend = step % 2 ? out[chain] : addends[chain * positions + step / 2];
            }
            if (addend.point) {
                dig_t *space = spaces + chain * 2 * f->limbs;
                additions[count++] = (pb_addition){&out[chain], addend, space};
            }
        }
    }
}

void pb_straus(const pb_field *f, pb_ref *out, pb_sums sums) {
    size_t count = pb_start_of(sums.ends, sums.count), positions = 0;
    recoding *recodings = PB_NEW(recoding, count);
    for (size_t s = 0, i = 0; i < count; i++) {
        s += i == sums.ends[s];
        size_t terms = sums.ends[s] - pb_start_of(sums.ends, s);
        /* Hashed attributes are often all multiplied by one scalar. */
        const pb_product *product = &sums.products[i];
        bool repeated = i > 0 && !memcmp(product->scalar, product[-1].scalar, sizeof(pb_scalar));
        recodings[i] = repeated ? recodings[i - 1] : recode(f, product->scalar, terms);
        for (size_t d = 0; d < recodings[i].count; d++) {
            positions = PB_MAX(positions, (size_t)recodings[i].digits[d].position + 1);
        }
    }
    pb_ref **tables = odd_multiples(f, sums.products, recodings, count);
    pb_ref *addends = sum_digits_by_position(f, sums, recodings, tables, positions);
    bool affine = sums.count * f->limbs >= AFFINE_COORDINATES * RLC_FP_DIGS;
    (affine ? double_and_add_affine : pb_double_and_add)(f, out, addends, sums.count, positions);
}
