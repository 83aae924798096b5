/* Elements as bytes: what is written is read back, and nothing else is accepted. */
#include "arith/backends/relic/groups.h"
#include "check.h"

enum { POINTS = 20, TRIALS = 6 };

/* Random points, with infinity among them. */
static pb_points some_points(pb_group group, size_t count) {
    return pb_lift(group, PB_JOIN_SCALARS(pb_random(count - 2), pb_constant(0), pb_random(1)));
}

static uint8_t *written(pb_points points) {
    uint8_t *bytes = PB_NEW(uint8_t, points.count *pb_point_bytes(pb_group_of(points)));
    pb_write_points(bytes, points);
    return bytes;
}

static bool accepted(pb_group group, const uint8_t *bytes, size_t count) {
    pb_points read;
    return pb_read_points(&read, group, bytes, count);
}

static void points_are_read_back(pb_group group, size_t count) {
    pb_points points = some_points(group, count), read;
    uint64_t before = pb_counts[PB_G1_DECODES + group];
    CHECK(pb_read_points(&read, group, written(points), count));
    CHECK(pb_counts[PB_G1_DECODES + group] == before + count);
    CHECK(read.count == count && pb_points_equal(read, points) && pb_any_infinity(read));
    CHECK(pb_read_points(&read, group, NULL, 0) && read.count == 0);
}

static void encodings_are_relics(void) {
    pb_points points[2] = {some_points(PB_G1, POINTS), some_points(PB_G2, POINTS)};
    for (size_t i = 0; i < POINTS; i++) {
        for (int compressed = 0; compressed < 2; compressed++) {
            uint8_t expected[1 + PB_G2_LIMBS * sizeof(dig_t)];
            g1_t p;
            g2_t q;
            pb_g1_load(p, pb_point_at(points[PB_G1], i));
            pb_name actual = pb_encode_point(points[PB_G1], i, compressed);
            CHECK((int)actual.length == g1_size_bin(p, compressed));
            g1_write_bin(expected, (int)actual.length, p, compressed);
            CHECK(memcmp(actual.bytes, expected, actual.length) == 0);
            if (!compressed || PB_G2_DEGREE == 2) {
                pb_g2_load(q, pb_point_at(points[PB_G2], i));
                actual = pb_encode_point(points[PB_G2], i, compressed);
                CHECK((int)actual.length == g2_size_bin(q, compressed));
                g2_write_bin(expected, (int)actual.length, q, compressed);
                CHECK(memcmp(actual.bytes, expected, actual.length) == 0);
            }
        }
    }
}

static void only_two_first_bytes_are_accepted(pb_group group) {
    uint8_t *bytes = written(pb_lift(group, pb_random(1)));
    uint8_t *zeros = PB_ZEROS(uint8_t, pb_point_bytes(group));
    for (int first = 0; first < 256; first++) {
        bytes[0] = zeros[0] = (uint8_t)first;
        CHECK(accepted(group, bytes, 1) == (first == 2 || first == 3));
        CHECK(accepted(group, zeros, 1) == (first == 0));
    }
}

/* Adds p to a coordinate. False if the sum does not fit. */
static bool add_prime(uint8_t *coordinate) {
    bn_t number;
    bn_new(number);
    bn_read_bin(number, coordinate, RLC_FP_BYTES);
    bn_add(number, number, &core_get()->prime);
    bool fits = bn_size_bin(number) <= RLC_FP_BYTES;
    if (fits) {
        bn_write_bin(coordinate, RLC_FP_BYTES, number);
    }
    return fits;
}

static void unreduced_coordinates_are_refused(pb_group group) {
    for (size_t at = 1; at < pb_point_bytes(group);) {
        uint8_t *bytes = written(pb_lift(group, pb_random(1)));
        if (add_prime(bytes + at)) {
            CHECK(!accepted(group, bytes, 1));
            at += RLC_FP_BYTES;
        }
    }
}

/* Writes r times a point of the curve, which leaves only its part outside the group. */
static void times_order(pb_group group, dig_t *out, const dig_t *point) {
    bn_t r;
    g1_t p;
    g2_t q;
    pb_to_bn(r, &pb_order);
    if (group == PB_G1) {
        pb_g1_load(p, point);
        ep_mul_basic(p, p, r);
        pb_g1_save(out, p);
    } else {
        pb_g2_load(q, point);
        PB_G2_CURVE(mul_basic)(q, q, r);
        pb_g2_save(out, q);
    }
}

/* A changed x is on no point, or on one that r does not kill, unless the cofactor is 1. */
static void a_changed_point_is_accepted_only_if_its_order_is_r(pb_group group, size_t count) {
    const pb_group_ops *source = pb_ops_of(group);
    size_t size = pb_point_bytes(group);
    for (size_t on_curve = 0, off_curve = 0; on_curve < TRIALS || off_curve == 0;) {
        pb_points points = pb_lift(group, pb_random(count));
        uint8_t *bytes = written(points), *changed = bytes + below(count) * size;
        changed[size - 1 - below(8)] ^= (uint8_t)(1 + below(255));
        dig_t point[PB_G2_LIMBS], rest[PB_G2_LIMBS];
        if (!source->decompress(point, changed, source->root)) {
            CHECK(!accepted(group, bytes, count));
            off_curve++;
            continue;
        }
        on_curve++;
        times_order(group, rest, point);
        bool in_group = pb_is_zero(rest, source->limbs);
        CHECK(in_group == (group == PB_G1 && ep_curve_is_pairf() == EP_BN));
        CHECK(accepted(group, bytes, count) == in_group);
        if (!in_group) {
            source->encode(changed, rest, true);
            CHECK(!accepted(group, bytes, count));
        }
    }
}

/* A test that is sound for random points can still miss a small factor of the cofactor, which on a
 * BN curve's twist is 2 p - r. */
static void g2_points_with_a_part_of_small_order_are_refused(void) {
    bn_t order, multiple;
    bn_new(multiple);
    pb_to_bn(order, &pb_order);
    bn_dbl(multiple, &core_get()->prime);
    bn_sub(multiple, multiple, order);
    bn_mul(order, order, multiple);
    for (dig_t factor = 2, rest; factor < 100000 && ep_curve_is_pairf() == EP_BN; factor++) {
        bn_div_rem_dig(multiple, &rest, order, factor);
        if (rest != 0) {
            continue;
        }
        uint8_t *bytes = written(pb_lift(PB_G2, pb_random(1)));
        dig_t point[PB_G2_LIMBS];
        g2_t q;
        do {
            bytes[RLC_FP_BYTES]++;
            g2_set_infty(q);
            if (pb_g2.decompress(point, bytes, pb_g2.root)) {
                pb_g2_load(q, point);
                PB_G2_CURVE(mul_basic)(q, q, multiple);
            }
        } while (g2_is_infty(q));
        pb_g2_save(point, q);
        const dig_t *parts[] = {point, pb_point_at(pb_lift(PB_G2, pb_random(1)), 0)};
        pb_g2.add_all(point, parts, 2);
        pb_g2.encode(bytes, point, true);
        CHECK(!accepted(PB_G2, bytes, 1));
        printf("ok order %lu\n", factor);
    }
}

/* Where b is a square, x = 0 has order 3. Where b = 1, x = -1 has order 2 and x = 2 order 6. */
static void points_of_tiny_order_are_refused(void) {
    for (int x = -1; x <= 2 && ep_curve_is_pairf() != EP_BN; x++) {
        dig_t point[PB_G1_LIMBS], sum[PB_G1_LIMBS];
        uint8_t bytes[1 + RLC_FP_BYTES] = {2};
        fp_set_dig(point, (dig_t)(x + 1));
        fp_sub_dig(point, point, 1);
        pb_write_coordinates(bytes + 1, point, 1);
        CHECK(!accepted(PB_G1, bytes, 1));
        if (pb_g1.decompress(point, bytes, pb_g1.root)) {
            const dig_t *parts[] = {point, pb_point_at(pb_lift(PB_G1, pb_random(1)), 0)};
            pb_g1.add_all(sum, parts, 2);
            pb_g1.encode(bytes, sum, true);
            CHECK(!accepted(PB_G1, bytes, 1));
        }
    }
}

static uint8_t *written_gt(pb_gt element) {
    uint8_t *bytes = PB_NEW(uint8_t, pb_gt_bytes());
    pb_write_gt(bytes, element);
    return bytes;
}

static void gt_is_read_back(void) {
    for (int trial = 0; trial < TRIALS; trial++) {
        pb_gt element = pb_gt_lift(trial < 2 ? pb_constant(trial) : pb_random(1)), read;
        CHECK(pb_encode_gt(element, true).length == pb_gt_bytes());
        CHECK(pb_read_gt(&read, written_gt(element)) && pb_gt_equal(read, element));
        CHECK(pb_gt_is_one(read) == (trial == 0));
    }
}

static void changed_elements_of_gt_are_refused(void) {
    pb_gt element = pb_gt_lift(pb_random(1)), read;
    for (size_t at = 0; at < pb_gt_bytes(); at += RLC_FP_BYTES) {
        uint8_t *flipped = written_gt(element), *unreduced = written_gt(element);
        uint8_t *nearly_one = PB_ZEROS(uint8_t, pb_gt_bytes());
        flipped[at + RLC_FP_BYTES - 1] ^= 1;
        nearly_one[at + RLC_FP_BYTES - 1] = 1;
        CHECK(!pb_read_gt(&read, flipped) && !pb_read_gt(&read, nearly_one));
        CHECK(!add_prime(unreduced + at) || !pb_read_gt(&read, unreduced));
    }
}

/* Such an element compresses and decompresses as one of GT does. */
static void cyclotomic_elements_outside_gt_are_refused(void) {
    for (int trial = 0; trial < TRIALS; trial++) {
        pb_gt element = PB_ZEROS(struct pb_target, 1), read;
        for (size_t at = 0; at < sizeof(gt_t) / sizeof(dig_t); at += RLC_FP_DIGS) {
            fp_set_dig((dig_t *)element->value + at, pb_scalar_random().limb[0]);
        }
        PB_GT_FIELD(conv_cyc)(element->value, element->value);
        CHECK(!pb_read_gt(&read, written_gt(element)));
        CHECK(pb_gt_equal(read, element));
    }
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    pb_start();
    pb_use_arithmetic(argv[1]);
    for (pb_group group = PB_G1; group <= PB_G2; group++) {
        RUN(points_are_read_back(group, 2));
        RUN(points_are_read_back(group, pb_chosen == &pb_tuned ? 260 : POINTS));
        RUN(only_two_first_bytes_are_accepted(group));
        RUN(unreduced_coordinates_are_refused(group));
        RUN(a_changed_point_is_accepted_only_if_its_order_is_r(group, 1));
        if (pb_chosen == &pb_tuned) {
            RUN(a_changed_point_is_accepted_only_if_its_order_is_r(group, 30));
        }
    }
    RUN(encodings_are_relics());
    RUN(g2_points_with_a_part_of_small_order_are_refused());
    RUN(points_of_tiny_order_are_refused());
    RUN(gt_is_read_back());
    RUN(changed_elements_of_gt_are_refused());
    RUN(cyclotomic_elements_outside_gt_are_refused());
    return 0;
}
