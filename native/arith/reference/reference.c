/* `reference`: the RELIC routines that "ABE Squared" used. Like that paper it hands RELIC scalars
 * reduced modulo r, so a small negative coefficient costs as much as a large one. */
#include "arith/backends/relic/groups.h"

/* pc_map_sim keeps its scratch on the stack, 1.5 KiB a pairing, and up to 3 over Fp4. */
enum { MOST_PAIRINGS = 4096 / PB_G2_DEGREE };

/* RELIC's fixed-base comb costs about as much to build as it saves in this many multiplications. */
enum { COMB_BREAK_EVEN = 4 };

/* A longer sum is cheaper by mul_sim_lot than from combs. */
enum { MOST_COMBS = 8 };

/* Writes parts that add up to the products' sum, and returns their number. */
static size_t multiply(const pb_group_ops *group, dig_t *parts, const pb_product *products,
                       size_t count) {
    size_t tabled = 0;
    while (tabled < PB_MIN(count, MOST_COMBS) && products[tabled].table) {
        tabled++;
    }
    if (tabled == count) {
        pb_counts[PB_G1_FIXED_MULS + group->id] += count;
        for (size_t i = 0; i < count; i++) {
            group->multiply_comb(parts + i * group->limbs, &products[i]);
        }
        return count;
    }
    pb_counts[(count == 1 ? PB_G1_VARIABLE_MULS : PB_G1_JOINT_MULS) + group->id] += count;
    if (count == 1) {
        group->multiply(parts, products);
    } else if (count == 2) {
        group->multiply_two(parts, products);
    } else {
        group->multiply_many(parts, products, count);
    }
    return 1;
}

static void sum(const pb_group_ops *group, dig_t *out, pb_sums sums) {
    for (size_t s = 0; s < sums.count; s++) {
        pb_mark mark = pb_here();
        size_t start = pb_start_of(sums.ends, s), count = sums.ends[s] - start;
        const dig_t **parts = PB_NEW(const dig_t *, count);
        dig_t *multiples = PB_NEW(dig_t, MOST_COMBS * group->limbs);
        pb_product *scaled = PB_NEW(pb_product, count);
        size_t ones = 0, others = 0;
        for (const pb_product *p = sums.products + start; ones + others < count; p++) {
            if (pb_is_one(p->scalar)) {
                parts[ones++] = p->point;
            } else {
                scaled[others++] = *p;
            }
        }
        size_t multiplied = multiply(group, multiples, scaled, others);
        for (size_t i = 0; i < multiplied; i++) {
            parts[ones + i] = multiples + i * group->limbs;
        }
        group->add_all(out + s * group->limbs, parts, ones + multiplied);
        pb_release(mark);
    }
}

static void pair(pb_gt out, const pb_pairing *pairings, size_t count) {
    pb_mark mark = pb_here();
    g1_t *p = PB_NEW(g1_t, PB_MIN(count, MOST_PAIRINGS));
    g2_t *q = PB_NEW(g2_t, PB_MIN(count, MOST_PAIRINGS));
    gt_set_unity(out->value);
    for (size_t start = 0; start < count; start += MOST_PAIRINGS) {
        size_t length = PB_MIN(count - start, MOST_PAIRINGS);
        for (size_t i = 0; i < length; i++) {
            pb_g1_load(p[i], pairings[start + i].g1);
            pb_g2_load(q[i], pairings[start + i].g2);
        }
        gt_t factor;
        pb_counts[PB_FINAL_EXPS]++;
        pc_map_sim(factor, p, q, (int)length);
        gt_mul(out->value, out->value, factor);
    }
    pb_release(mark);
}

/* RELIC's comb has one size, so the window means nothing here. */

static size_t comb_bytes(const pb_group_ops *group, int window) {
    (void)window;
    return group->comb_bytes;
}

static void make_combs(const pb_group_ops *group, void *tables, const dig_t *points, size_t count,
                       int window) {
    for (size_t i = 0; i < count; i++) {
        group->make_comb((unsigned char *)tables + i * comb_bytes(group, window),
                         points + i * group->limbs);
    }
}

static int comb_for(const pb_group_ops *group, size_t uses) {
    (void)group;
    return uses > COMB_BREAK_EVEN;
}

static const pb_base_tables combs = {
    .widest = 1,
    .narrowest = 1,
    .bytes = comb_bytes,
    .make = make_combs,
    .window_for = comb_for,
};

const pb_arithmetic pb_reference = {
    .name = "reference",
    .sum = sum,
    .hash = pb_naive_hash,
    .read = pb_naive_read,
    .polynomials = &pb_schoolbook,
    .pair = pair,
    .power = pb_power_without_table,
    .base_tables = &combs,
};
