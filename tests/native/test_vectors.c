/* Vectors, totals and polynomials. Points are checked by their logarithms, so this runs on a curve
 * with no pairing too. */
#include "arith/arithmetic.h"
#include "check.h"

static const char *arithmetic;

static bool same(pb_scalars a, pb_scalars b) {
    return a.count == b.count && memcmp(a.at, b.at, a.count * sizeof *a.at) == 0;
}

static bool have_logarithms(pb_points points, pb_scalars logarithms) {
    return points.count == logarithms.count &&
           pb_points_equal(points, pb_lift(pb_group_of(points), logarithms));
}

static pb_indices random_indices(size_t count, size_t bound) {
    uint32_t *at = PB_NEW(uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        at[i] = (uint32_t)below(bound);
    }
    return (pb_indices){count, at};
}

static void scalar_vectors_obey_their_definitions(size_t count) {
    pb_scalars a = pb_random(count), x = pb_random(1), powers = pb_powers(x, count + 1);
    pb_scalars ones = pb_powers(pb_constant(1), count), lower = pb_slice_scalars(powers, 0, count);
    CHECK(same(pb_mul(a, pb_inverse(a)), ones));
    CHECK(same(pb_negative(a), pb_mul(a, pb_constant(-1))));
    CHECK(same(pb_total_scalars(ones), pb_constant((int64_t)count)));
    CHECK(same(powers, PB_JOIN_SCALARS(pb_constant(1), pb_mul(lower, x))));
    CHECK(same(pb_slice_scalars(powers, 1, count), pb_pick_scalars(powers, pb_range(1, count))));
    CHECK(same(pb_evaluate(a, x), pb_total_scalars(pb_mul(a, lower))));
}

static void short_scalars_fill_their_bits_and_are_never_zero(unsigned bits) {
    pb_scalars drawn = pb_random_bits(60, bits);
    size_t longest = 0;
    for (size_t i = 0; i < drawn.count; i++) {
        mpz_t view;
        CHECK(mpz_sgn(mpz_roinit_n(view, drawn.at[i].limb, PB_SCALAR_LIMBS)) > 0);
        longest = PB_MAX(longest, mpz_sizeinbase(view, 2));
    }
    CHECK(longest == bits);
}

static void derived_scalars_depend_on_their_seed_alone(void) {
    uint8_t seed[32], other[32];
    pb_random_bytes(seed, sizeof seed);
    memcpy(other, seed, sizeof seed);
    other[31] ^= 1;
    pb_seed(1);
    pb_scalars undisturbed = pb_random(80);
    pb_seed(1);
    pb_scalars first = pb_random(3), derived = pb_derive_scalars(seed, 50);
    CHECK(same(PB_JOIN_SCALARS(first, pb_random(77)), undisturbed));
    CHECK(!same(pb_derive_scalars(other, 50), derived));
    CHECK(same(pb_derive_scalars(seed, 50), derived));
}

/* Polynomials of low degree that agree at a random point are equal. */
static void polynomials_agree_at_a_random_point(size_t degree) {
    pb_scalars roots = pb_random(degree), x = pb_random(1), c = pb_random(1);
    pb_scalars f = pb_from_roots(roots), factors = pb_sub(x, roots);
    pb_scalar expected = pb_scalar_from(1);
    for (size_t i = 0; i < degree; i++) {
        expected = pb_scalar_mul(&expected, &factors.at[i]);
    }
    CHECK(f.count == degree + 1 && same(pb_evaluate(f, x), (pb_scalars){1, &expected}));

    pb_scalars quotient = pb_divide_linear(f, c);
    CHECK(quotient.count == degree);
    CHECK(same(pb_mul(pb_evaluate(quotient, x), pb_sub(x, c)),
               pb_sub(pb_evaluate(f, x), pb_evaluate(f, c))));

    /* Coefficients of r - 1 make the product's as large as they can be. */
    pb_scalars largest = pb_negative(pb_powers(pb_constant(1), degree));
    const pb_scalars pairs[][2] = {{largest, largest}, {pb_random(below(degree + 2)), f}};
    for (size_t i = 0; i < 2; i++) {
        pb_scalars a = pairs[i][0], b = pairs[i][1], product = pb_multiply_polynomials(a, b);
        CHECK(same(product, pb_convolve(a, b)));
        CHECK(product.count == (a.count ? a.count + b.count - 1 : 0));
        CHECK(same(pb_evaluate(product, x), pb_mul(pb_evaluate(a, x), pb_evaluate(b, x))));
    }
}

static void slices_joins_and_signs_follow_the_logarithms(pb_group group, size_t count) {
    pb_scalars all = PB_JOIN_SCALARS(pb_constant(0), pb_random(count));
    pb_points stored = pb_lift(group, all), points = pb_slice(stored, 1, count);
    pb_scalars logs = pb_slice_scalars(all, 1, count);
    size_t cut = below(count + 1);
    CHECK(have_logarithms(points, logs) && !pb_any_infinity(points) && pb_any_infinity(stored));
    CHECK(have_logarithms(PB_JOIN(pb_slice(stored, 0, 1), pb_slice(points, 0, cut), (pb_points){0},
                                  pb_slice(points, cut, count - cut)),
                          all));
    CHECK(have_logarithms(pb_negate(stored), pb_negative(all)));
    CHECK(pb_points_equal(stored, pb_negate(stored)) == (count == 0));
    CHECK(have_logarithms(PB_COMBINE({PB_ONES, points}, {logs, points}),
                          pb_add(logs, pb_mul(logs, logs))));
    pb_overwrite(points, pb_negate(points));
    CHECK(have_logarithms(stored, pb_negative(all)));
}

typedef enum { ONES, FULL, SHORT, EQUAL, MIXED, KINDS } kind;

static pb_scalars coefficients_of(kind which, size_t count) {
    pb_scalars two = pb_constant(2), powers = pb_powers(two, 40);
    pb_scalars edges = PB_JOIN_SCALARS(pb_constant(0), pb_inverse(two), powers, pb_negative(powers),
                                       pb_sub(powers, pb_constant(1)), pb_random(40));
    switch (which) {
    case ONES:
        return PB_ONES;
    case FULL:
        return pb_random(count);
    case SHORT:
        return pb_random_bits(count, 128);
    case EQUAL:
        return pb_random(1);
    default:
        return pb_pick_scalars(edges, random_indices(count, edges.count));
    }
}

/* The points are few, with their negatives and infinity, so that equal and opposite ones meet. */
static void totals_follow_the_logarithms(pb_group group, kind which, pb_indices ends, int window) {
    size_t rows = ends.count ? ends.at[ends.count - 1] : 0;
    pb_scalars some = pb_random(4), pool = PB_JOIN_SCALARS(some, pb_negative(some), pb_constant(0));
    pb_points bases = pb_lift(group, pool);
    if (window && pb_chosen->base_tables) {
        pb_make_tables(bases.store, window);
    }
    pb_indices picks = random_indices(rows, pool.count);
    pb_scalars coefficients = coefficients_of(which, rows), terms = pb_pick_scalars(pool, picks);
    terms = which == ONES ? terms : pb_mul(terms, coefficients);
    pb_scalar *expected = PB_NEW(pb_scalar, ends.count);
    for (size_t run = 0, start = 0; run < ends.count; start = ends.at[run++]) {
        expected[run] = *pb_total_scalars(pb_slice_scalars(terms, start, ends.at[run] - start)).at;
    }
    CHECK(have_logarithms(pb_total_runs(coefficients, pb_pick(bases, picks), ends),
                          (pb_scalars){ends.count, expected}));
    if (rows < 10) {
        CHECK(have_logarithms(pb_total(coefficients, pb_pick(bases, picks)),
                              pb_total_scalars(terms)));
    }
}

#define ENDS(...) ((pb_indices){sizeof((uint32_t[]){__VA_ARGS__}) / 4, (uint32_t[]){__VA_ARGS__}})

static void totals_of_every_kind(pb_group group) {
    for (kind which = ONES; which < KINDS; which++) {
        totals_follow_the_logarithms(group, which, (pb_indices){0}, 0);
        totals_follow_the_logarithms(group, which, ENDS(0), 0);
        totals_follow_the_logarithms(group, which, ENDS(0, 1, 1, 1, 4, 9, 9), 0);
        totals_follow_the_logarithms(group, which, ENDS(3, 20, 21), 4);
    }
    totals_follow_the_logarithms(group, ONES, ENDS(2, 9000, 9003), 0);
}

/* Either side of where `tuned` turns to Pippenger, ignores a table, and cuts a sum in pieces. */
static void long_totals(pb_group group) {
    for (kind which = FULL; which < KINDS; which++) {
        totals_follow_the_logarithms(group, which, ENDS(2, 258, 515, 900, 901, 2400), 0);
    }
    totals_follow_the_logarithms(group, MIXED, ENDS(47, 120, 520), 2);
    totals_follow_the_logarithms(group, MIXED, ENDS(47, 120, 520), 9);
    if (group == PB_G1 && pb_point_bytes(group) == 33) {
        totals_follow_the_logarithms(group, FULL, ENDS(150000), 0);
    }
}

static void a_batch_longer_than_one_piece_keeps_its_order(void) {
    pb_points step = pb_lift(PB_G1, pb_random(1)), few = pb_lift(PB_G1, pb_random(7));
    pb_indices picks = random_indices(17000, few.count);
    CHECK(pb_points_equal(PB_COMBINE({PB_ONES, pb_pick(few, picks)}, {PB_ONES, step}),
                          pb_pick(PB_COMBINE({PB_ONES, few}, {PB_ONES, step}), picks)));
}

static void bases_that_do_not_fit_leave_the_others_their_tables(void) {
    pb_points one = pb_lift(PB_G1, pb_random(1));
    pb_points bases[] = {PB_JOIN(pb_pick(one, random_indices(20000, 1))), one, one, {0}};
    pb_tables tables = pb_prepare_public((pb_parts){bases, 4}, (pb_parts){0}, NULL, 0);
    CHECK(!bases[0].store->tables && tables.bytes <= PB_TABLE_BUDGET);
    if (pb_chosen->base_tables) {
        CHECK(tables.budget == PB_BUDGET_EXHAUSTED && one.store->tables);
        CHECK(tables.bytes == one.store->table_bytes + pb_generator(PB_G1)->table_bytes +
                                  pb_generator(PB_G2)->table_bytes);
    }
    pb_use_arithmetic(arithmetic);
}

static void a_scheme_with_no_pairing_gets_no_table_in_g2(void) {
    uint64_t before[2] = {pb_counts[PB_G1_TABLES], pb_counts[PB_G2_TABLES]};
    pb_prepare_public_in_g1((pb_parts){0}, (pb_parts){0});
    CHECK(pb_counts[PB_G1_TABLES] == before[PB_G1] + (pb_chosen->base_tables != NULL));
    CHECK(pb_counts[PB_G2_TABLES] == before[PB_G2]);
    pb_use_arithmetic(arithmetic);
}

static void released_memory_is_used_again_whatever_the_size(void) {
    pb_mark mark = pb_here();
    char *first = PB_NEW(char, 1);
    for (size_t mebibytes = 1; mebibytes < 40; mebibytes += 7) {
        pb_release(mark);
        CHECK(PB_NEW(char, mebibytes << 20) == first);
        first[(mebibytes << 20) - 1] = 1;
    }
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    arithmetic = argv[1];
    pb_start();
    pb_use_arithmetic(arithmetic);
    static const size_t sizes[] = {0, 1, 2, 5, 9, 16, 300};
    for (const size_t *size = sizes; size < sizes + sizeof sizes / sizeof *sizes; size++) {
        RUN(scalar_vectors_obey_their_definitions(*size));
        RUN(polynomials_agree_at_a_random_point(*size));
    }
    for (unsigned bits = 1; bits < 130; bits += 127) {
        RUN(short_scalars_fill_their_bits_and_are_never_zero(bits));
    }
    RUN(derived_scalars_depend_on_their_seed_alone());
    for (pb_group group = PB_G1; group <= PB_G2 && pb_ops_by_group[group]; group++) {
        for (size_t count = 0; count < 4; count++) {
            RUN(slices_joins_and_signs_follow_the_logarithms(group, count * count));
        }
        RUN(totals_of_every_kind(group));
        if (pb_chosen == &pb_tuned && pb_chosen->base_tables) {
            RUN(long_totals(group));
        }
    }
    RUN(a_batch_longer_than_one_piece_keeps_its_order());
    RUN(bases_that_do_not_fit_leave_the_others_their_tables());
    RUN(a_scheme_with_no_pairing_gets_no_table_in_g2());
    RUN(released_memory_is_used_again_whatever_the_size());
    return 0;
}
