/* NIST P-256 from OpenSSL, as G1. A stored coordinate is an ordinary integer. */
#include <openssl/ec.h>
#include <openssl/obj_mac.h>

#include "arith/arithmetic.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "limbs go to OpenSSL as bytes");

enum { N = 4, BYTES = 32, LIMBS = 2 * N };

static EC_GROUP *curve;
static BN_CTX *context;
static BIGNUM *x, *y, *k;
static EC_POINT *base, *part, *total;
static dig_t generator[LIMBS], prime[N];

static void must(bool succeeded) {
    if (!succeeded) {
        pb_fail("OpenSSL failed on P-256");
    }
}

static void to_number(BIGNUM *out, const dig_t *limbs) {
    must(BN_lebin2bn((const uint8_t *)limbs, BYTES, out));
}

static void to_limbs(dig_t *out, const BIGNUM *number) {
    must(BN_bn2lebinpad(number, (uint8_t *)out, BYTES) == BYTES);
}

static void load(EC_POINT *out, const dig_t *point) {
    to_number(x, point);
    to_number(y, point + N);
    must(EC_POINT_set_affine_coordinates(curve, out, x, y, context));
}

static void save(dig_t *out, const EC_POINT *point) {
    if (EC_POINT_is_at_infinity(curve, point)) {
        memset(out, 0, LIMBS * sizeof *out);
        return;
    }
    must(EC_POINT_get_affine_coordinates(curve, point, x, y, context));
    to_limbs(out, x);
    to_limbs(out + N, y);
}

/* Leaves the product in `part`. OpenSSL has a table for the generator, and for no other base. */
static void multiply(const pb_product *product, bool use_table) {
    to_number(k, product->scalar->limb);
    if (pb_is_one(product->scalar)) {
        load(part, product->point);
    } else if (use_table && memcmp(product->point, generator, sizeof generator) == 0) {
        pb_counts[PB_G1_FIXED_MULS]++;
        must(EC_POINT_mul(curve, part, k, NULL, NULL, context));
    } else {
        pb_counts[PB_G1_VARIABLE_MULS]++;
        load(base, product->point);
        must(EC_POINT_mul(curve, part, NULL, base, k, context));
    }
}

static void sum(const pb_group_ops *group, dig_t *out, pb_sums sums) {
    for (size_t s = 0, i = 0; s < sums.count; s++) {
        must(EC_POINT_set_to_infinity(curve, total));
        for (; i < sums.ends[s]; i++) {
            if (!pb_is_zero(sums.products[i].point, LIMBS)) {
                multiply(&sums.products[i], pb_chosen != &pb_plain);
                must(EC_POINT_add(curve, total, total, part, context));
            }
        }
        save(out + s * group->limbs, total);
    }
}

static void copy_generator(dig_t *out) {
    memcpy(out, generator, sizeof generator);
}

static void negate(dig_t *point) {
    if (!pb_is_zero(point + N, N)) {
        mpn_sub_n(point + N, prime, point + N, N);
    }
}

/* As in SEC 1: the sign is the parity of y. */
static void encode(uint8_t *out, const dig_t *point, bool compressed) {
    *out++ = compressed ? 2 + point[N] % 2 : 4;
    for (size_t coordinate = 0; coordinate < (compressed ? 1 : 2); coordinate++) {
        to_number(x, point + coordinate * N);
        must(BN_bn2binpad(x, out + coordinate * BYTES, BYTES) == BYTES);
    }
}

static bool decompress(dig_t *out, const uint8_t *bytes, pb_square_root *root) {
    (void)root;
    if ((bytes[0] != 2 && bytes[0] != 3) ||
        !EC_POINT_oct2point(curve, part, bytes, 1 + BYTES, context)) {
        return false;
    }
    save(out, part);
    return true;
}

/* The curve has prime order, so a point on it needs no further test. */
static bool read_points(const pb_group_ops *group, dig_t *out, const uint8_t *bytes, size_t count) {
    return pb_decompress(group, out, bytes, count, NULL);
}

static void hash(const pb_group_ops *group, dig_t *out, pb_names names) {
    (void)group, (void)out, (void)names;
    pb_fail("OpenSSL has no hash to P-256: use a curve with a pairing");
}

static const pb_group_ops p256 = {
    .id = PB_G1,
    .limbs = LIMBS,
    .generator = copy_generator,
    .negate = negate,
    .compressed_bytes = 1 + BYTES,
    .encode = encode,
    .decompress = decompress,
};

const pb_group_ops *const pb_ops_by_group[2] = {&p256, NULL};

#define ARITHMETIC(called, method)                                                                 \
    {.name = called, .sum = sum, .hash = hash, .read = read_points, .polynomials = method}

const pb_arithmetic pb_plain = ARITHMETIC("plain", &pb_schoolbook);
const pb_arithmetic pb_reference = ARITHMETIC("reference", &pb_schoolbook);
const pb_arithmetic pb_tuned = ARITHMETIC("tuned", &pb_product_tree);

void pb_start(void) {
    must((curve = EC_GROUP_new_by_curve_name(NID_X9_62_prime256v1)) && (context = BN_CTX_new()));
    must((x = BN_new()) && (y = BN_new()) && (k = BN_new()));
    must((base = EC_POINT_new(curve)) && (part = EC_POINT_new(curve)) &&
         (total = EC_POINT_new(curve)));
    save(generator, EC_GROUP_get0_generator(curve));
    to_limbs(prime, EC_GROUP_get0_field(curve));
    dig_t order[N];
    to_limbs(order, EC_GROUP_get0_order(curve));
    pb_start_scalars(order, N);
    pb_start_random();
}
