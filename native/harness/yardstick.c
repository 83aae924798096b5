/* Products and additions in Fp2 over a 381-bit prime. A busy host slows bare multiplications by
 * more than it slows curve arithmetic, so the work has the mix that curve formulas have. */
#include "harness/yardstick.h"

#include <stdint.h>

enum { LIMBS = 6, STEPS = 200 };

typedef unsigned __int128 wide;
typedef struct {
    uint64_t limb[LIMBS];
} fp;
typedef struct {
    fp re, im;
} fp2;

/* BLS12-381's p, and -1/p modulo 2^64. */
static const fp P = {{0xb9feffffffffaaab, 0x1eabfffeb153ffff, 0x6730d2a0f6b0f624,
                      0x64774b84f38512bf, 0x4b1ba7b6434bacd7, 0x1a0111ea397fe69a}};
static const uint64_t MINUS_INVERSE = 0x89f3fffcfffcfffd;

/* Aligned and never inlined, so that the time does not depend on where the linker puts them. */
#define ROUTINE static __attribute__((noinline, aligned(256)))

ROUTINE void add_limbs(fp *out, const fp *a, const fp *b) {
    wide sum = 0;
    for (int i = 0; i < LIMBS; i++) {
        sum = (sum >> 64) + a->limb[i] + b->limb[i];
        out->limb[i] = (uint64_t)sum;
    }
}

ROUTINE void subtract(fp *out, const fp *a, const fp *b) {
    uint64_t borrow = 0;
    for (int i = 0; i < LIMBS; i++) {
        wide difference = (wide)a->limb[i] - b->limb[i] - borrow;
        out->limb[i] = (uint64_t)difference;
        borrow = (uint64_t)(difference >> 64) & 1;
    }
    fp correction;
    for (int i = 0; i < LIMBS; i++) {
        correction.limb[i] = P.limb[i] & -borrow;
    }
    add_limbs(out, out, &correction);
}

static void add(fp *out, const fp *a, const fp *b) {
    add_limbs(out, a, b);
    subtract(out, out, &P);
}

/* Montgomery multiplication, with the reduction interleaved (CIOS). */
ROUTINE void multiply(fp *out, const fp *a, const fp *b) {
    fp sum = {{0}};
    for (int i = 0; i < LIMBS; i++) {
        wide product = (wide)a->limb[0] * b->limb[i] + sum.limb[0];
        uint64_t quotient = (uint64_t)product * MINUS_INVERSE;
        wide reduced = (wide)quotient * P.limb[0] + (uint64_t)product;
        for (int j = 1; j < LIMBS; j++) {
            product = (wide)a->limb[j] * b->limb[i] + sum.limb[j] + (product >> 64);
            reduced = (wide)quotient * P.limb[j] + (uint64_t)product + (reduced >> 64);
            sum.limb[j - 1] = (uint64_t)reduced;
        }
        sum.limb[LIMBS - 1] = (uint64_t)(product >> 64) + (uint64_t)(reduced >> 64);
    }
    subtract(out, &sum, &P);
}

void pb_run_yardstick(void) {
    static _Alignas(4096) struct {
        fp2 x, y;
        fp t[4];
    } state;
    fp2 *x = &state.x, *y = &state.y;
    fp *t = state.t;
    *x = (fp2){{{1, 2, 3, 4, 5, 6}}, {{7, 8, 9, 10, 11, 12}}};
    *y = (fp2){x->im, x->re};
    /* x becomes x y, by Karatsuba's method, and y becomes x + y. */
    for (int step = 0; step < STEPS; step++) {
        multiply(&t[0], &x->re, &y->re);
        multiply(&t[1], &x->im, &y->im);
        add(&t[2], &x->re, &x->im);
        add(&t[3], &y->re, &y->im);
        multiply(&t[2], &t[2], &t[3]);
        subtract(&x->re, &t[0], &t[1]);
        subtract(&t[2], &t[2], &t[0]);
        subtract(&x->im, &t[2], &t[1]);
        add(&y->re, &y->re, &x->re);
        add(&y->im, &y->im, &x->im);
    }
}
