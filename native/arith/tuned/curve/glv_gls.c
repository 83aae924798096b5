/* The GLV and GLS decompositions, by Babai rounding: subtract from (k, 0, ..., 0) a close vector of
 * the lattice of all v with v[0] + v[1] lambda + ... = 0 modulo r. */
#include "arith/tuned/curve/glv_gls.h"

enum { MOST = PB_MOST_DIMENSIONS, FRACTION_BITS = 64 * PB_SCALAR_LIMBS };

/* A polynomial in the curve's parameter x, lowest coefficient first. */
typedef int polynomial[5];

typedef struct {
    polynomial g1_eigenvalue;
    polynomial g1[MOST][MOST], g2[MOST][MOST]; /* short bases; on G2 the eigenvalue is p */
} glv_bases;

static const glv_bases BN = {
    .g1_eigenvalue = {1, 6, 18, 36},
    .g1 = {{{1, 4, 6}, {1, 2}}, {{-1, -2}, {0, 2, 6}}},
    .g2 = {{{1, 2}, {0}, {0, 2}, {1}},
           {{0, 2}, {1, 1}, {0, -1}, {0, 1}},
           {{1, 1}, {0, 1}, {0, 1}, {0, -2}},
           {{1, 2}, {0, -1}, {-1, -1}, {0, -1}}},
};

/* r = x^d - x^(d / 2) + 1, where d is G2's dimension. The eigenvalues are -x^(d / 2) and x. */
static const glv_bases *bls(void) {
    enum { HALF = MOST / 2 };
    static glv_bases out = {
        .g1_eigenvalue = {[HALF] = -1},
        .g1 = {{{[HALF] = 1}, {1}}, {{1}, {[0] = 1, [HALF] = -1}}},
        .g2 = {[MOST - 1] = {[0] = {1}, [HALF] = {-1}, [MOST - 1] = {0, 1}}},
    };
    for (int row = 0; row < MOST - 1; row++) {
        out.g2[row][row][1] = 1;
        out.g2[row][row + 1][0] = -1;
    }
    return &out;
}

typedef struct {
    int dimensions, part_bits;
    mpz_t basis[MOST][MOST];
    mpz_t inverse[MOST]; /* the first row of the basis's inverse, in fixed point */
} lattice;

static lattice lattices[2] = {{.dimensions = 2}, {.dimensions = MOST}};
static mpz_t x, half, multiple, parts_so_far[MOST];

static const glv_bases *curve_bases(void) {
    int kind = ep_curve_is_pairf();
    if (kind != EP_BN && kind != EP_B12 && kind != EP_B24) {
        pb_fail("`tuned` needs a BN, BLS12 or BLS24 curve");
    }
    return kind == EP_BN ? &BN : bls();
}

static void evaluate(mpz_t out, const polynomial coefficients) {
    mpz_t term;
    mpz_init(term);
    mpz_set_ui(out, 0);
    for (unsigned degree = 0; degree < sizeof(polynomial) / sizeof(int); degree++) {
        mpz_pow_ui(term, x, degree);
        mpz_mul_si(term, term, coefficients[degree]);
        mpz_add(out, out, term);
    }
    mpz_clear(term);
}

/* The minor of the basis from `column` on, without the rows in the mask, by Laplace expansion. */
static void minor_of(mpz_t out, const lattice *l, int column, unsigned without) {
    mpz_set_ui(out, column == l->dimensions);
    mpz_t rest;
    mpz_init(rest);
    for (int row = 0, place = 0; column < MOST && row < l->dimensions; row++) {
        if (!(without >> row & 1)) {
            if (mpz_sgn(l->basis[row][column])) {
                minor_of(rest, l, column + 1, without | 1u << row);
            }
            (place++ % 2 ? mpz_submul : mpz_addmul)(out, l->basis[row][column], rest);
        }
    }
    mpz_clear(rest);
}

static void start_lattice(lattice *l, const polynomial basis[MOST][MOST]) {
    mpz_t determinant, bound, entry;
    mpz_inits(determinant, bound, entry, NULL);
    for (int column = 0; column < l->dimensions; column++) {
        /* Rounding leaves at most half of each basis vector, and the fixed point a little more. */
        mpz_set_ui(bound, 0);
        for (int row = 0; row < l->dimensions; row++) {
            mpz_init(l->basis[row][column]);
            evaluate(l->basis[row][column], basis[row][column]);
            mpz_abs(entry, l->basis[row][column]);
            mpz_addmul_ui(bound, entry, (1 << 20) + 1);
        }
        l->part_bits = PB_MAX(l->part_bits, (int)mpz_sizeinbase(bound, 2) - 21);
    }
    minor_of(determinant, l, 0, 0);
    for (int row = 0; row < l->dimensions; row++) {
        minor_of(entry, l, 1, 1u << row);
        mpz_mul_si(entry, entry, row % 2 ? -1 : 1);
        mpz_mul_2exp(entry, entry, FRACTION_BITS);
        mpz_init(l->inverse[row]);
        mpz_tdiv_q(l->inverse[row], entry, determinant);
    }
    mpz_clears(determinant, bound, entry, NULL);
}

void pb_start_glv(void) {
    bn_t parameter;
    mpz_t view;
    bn_new(parameter);
    fp_prime_get_par(parameter);
    mp_size_t size = bn_sign(parameter) == RLC_NEG ? -parameter->used : parameter->used;
    mpz_init_set(x, mpz_roinit_n(view, parameter->dp, size));
    mpz_inits(half, multiple, NULL);
    mpz_setbit(half, FRACTION_BITS - 1);
    for (int i = 0; i < MOST; i++) {
        mpz_init(parts_so_far[i]);
    }
    start_lattice(&lattices[PB_G1], curve_bases()->g1);
    start_lattice(&lattices[PB_G2], curve_bases()->g2);
}

static pb_signed signed_of(const mpz_t value) {
    pb_signed out = {.negative = mpz_sgn(value) < 0};
    for (size_t i = 0; i < mpz_size(value); i++) {
        out.magnitude.limb[i] = mpz_getlimbn(value, (mp_size_t)i);
    }
    return out;
}

static pb_scalar scalar_of(const mpz_t value) {
    pb_signed small = signed_of(value);
    return small.negative ? pb_scalar_negate(&small.magnitude) : small.magnitude;
}

pb_scalar pb_g1_eigenvalue(void) {
    evaluate(multiple, curve_bases()->g1_eigenvalue);
    return scalar_of(multiple);
}

pb_scalar pb_curve_parameter(void) {
    return scalar_of(x);
}

int pb_glv_dimensions(pb_group group) {
    return lattices[group].dimensions;
}

int pb_glv_part_bits(pb_group group) {
    return lattices[group].part_bits;
}

void pb_glv_decompose(pb_signed *parts, pb_group group, const pb_scalar *scalar) {
    const lattice *l = &lattices[group];
    mpz_t k;
    mpz_set(parts_so_far[0], mpz_roinit_n(k, scalar->limb, PB_SCALAR_LIMBS));
    for (int i = 1; i < l->dimensions; i++) {
        mpz_set_ui(parts_so_far[i], 0);
    }
    for (int row = 0; row < l->dimensions; row++) {
        mpz_mul(multiple, k, l->inverse[row]);
        mpz_add(multiple, multiple, half);
        mpz_fdiv_q_2exp(multiple, multiple, FRACTION_BITS);
        for (int i = 0; i < l->dimensions; i++) {
            if (mpz_sgn(l->basis[row][i])) {
                mpz_submul(parts_so_far[i], multiple, l->basis[row][i]);
            }
        }
    }
    for (int i = 0; i < l->dimensions; i++) {
        parts[i] = signed_of(parts_so_far[i]);
    }
}

pb_signed pb_signed_residue(const pb_scalar *scalar) {
    pb_scalar negative = pb_scalar_negate(scalar);
    bool shorter = mpn_cmp(negative.limb, scalar->limb, PB_SCALAR_LIMBS) < 0;
    return (pb_signed){shorter ? negative : *scalar, shorter};
}

int pb_bit_length(const pb_signed *value) {
    for (int i = PB_SCALAR_LIMBS - 1; i >= 0; i--) {
        if (value->magnitude.limb[i]) {
            return 64 * (i + 1) - __builtin_clzll(value->magnitude.limb[i]);
        }
    }
    return 0;
}

/* One bit more than a part has, for the last carry. */
int pb_window_count(pb_group group, int window) {
    return (pb_glv_part_bits(group) + window) / window;
}

void pb_window_digits(int *digits, pb_group group, const pb_signed *part, int window) {
    for (int i = 0, carry = 0, count = pb_window_count(group, window); i < count; i++) {
        int digit = pb_bits_at(part, i * window, window) + carry;
        carry = digit > 1 << (window - 1);
        digit -= carry << window;
        digits[i] = part->negative ? -digit : digit;
    }
}
