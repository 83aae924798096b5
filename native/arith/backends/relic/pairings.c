/* Plans a product of pairings, in the same way for every arithmetic. A hub is the argument that
 * rows may share: by bilinearity, rows with the same hub become one MSM and one pairing. A lone row
 * has its coefficient applied in G1. */
#include <stdlib.h>

#include "arith/backends/relic/groups.h"

/* The sums to be made in one source group before any pairing. */
typedef struct {
    size_t sums, length;
    size_t *ends;
    pb_product *products;
    dig_t *results;
} queue;

typedef struct {
    queue queues[2];
    size_t count;
    pb_pairing *pairings;
    bool *negated;
} plan;

/* Queues the sum over the rows of coefficient * point, and returns where it will be. */
static const dig_t *queue_sum(plan *work, pb_points points, pb_scalars coefficients,
                              const size_t *rows, size_t count) {
    queue *q = &work->queues[pb_group_of(points)];
    for (size_t i = 0; i < count; i++) {
        q->products[q->length++] = (pb_product){
            .scalar = pb_coefficient_at(coefficients, rows[i]),
            .point = pb_point_at(points, rows[i]),
        };
    }
    q->ends[q->sums] = q->length;
    return q->results + q->sums++ * pb_ops_of(pb_group_of(points))->limbs;
}

static const void *lines_of(pb_points points, size_t row) {
    size_t position = pb_position(points, row);
    if (position >= points.store->lined) {
        return NULL;
    }
    return points.store->lines + position * pb_chosen->line_tables->bytes();
}

/* Plans the one pairing of rows that have the same hub. */
static void plan_pairing(plan *work, const pb_pairings *term, const size_t *rows, size_t count) {
    bool hub_in_g1 = pb_group_of(term->hubs) == PB_G1;
    pb_points g1 = hub_in_g1 ? term->hubs : term->partners;
    pb_points g2 = hub_in_g1 ? term->partners : term->hubs;
    pb_pairing *pairing = &work->pairings[work->count];
    work->negated[work->count++] = term->sign < 0;
    if (hub_in_g1 && count > 1) {
        pairing->g1 = pb_point_at(g1, rows[0]);
        pairing->g2 = queue_sum(work, g2, term->coefficients, rows, count);
        pairing->lines = NULL;
    } else {
        pairing->g1 = queue_sum(work, g1, term->coefficients, rows, count);
        pairing->g2 = pb_point_at(g2, rows[0]);
        pairing->lines = lines_of(g2, rows[0]);
    }
}

static size_t rows_of(const pb_pairings *term) {
    return pb_rows_with(pb_common_length(term->hubs.count, term->partners.count),
                        term->coefficients);
}

static int by_hub(const void *a, const void *b, void *hubs) {
    size_t first = pb_position(*(const pb_points *)hubs, *(const size_t *)a);
    size_t second = pb_position(*(const pb_points *)hubs, *(const size_t *)b);
    return (first > second) - (first < second);
}

static void plan_term(plan *work, const pb_pairings *term) {
    size_t count = rows_of(term), *rows = PB_NEW(size_t, count);
    pb_points hubs = term->hubs;
    if (count > 0 && pb_group_of(hubs) == pb_group_of(term->partners)) {
        pb_fail("the placement pairs two points of one group");
    }
    for (size_t i = 0; i < count; i++) {
        rows[i] = i;
    }
    if (hubs.index && hubs.count > 1) {
        qsort_r(rows, count, sizeof *rows, by_hub, &hubs);
    }
    for (size_t start = 0, end = 1; end <= count; end++) {
        if (end == count || by_hub(&rows[start], &rows[end], &hubs) != 0) {
            plan_pairing(work, term, rows + start, end - start);
            start = end;
        }
    }
}

static const dig_t *negative_of(const dig_t *g1) {
    dig_t *out = PB_NEW(dig_t, PB_G1_LIMBS);
    fp_copy(out, g1);
    fp_neg(out + RLC_FP_DIGS, g1 + RLC_FP_DIGS);
    return out;
}

pb_gt pb_pair(const pb_pairings *terms, size_t count) {
    pb_gt out = PB_ZEROS(struct pb_target, 1);
    pb_mark mark = pb_here();
    size_t rows = 0;
    for (size_t t = 0; t < count; t++) {
        rows += rows_of(&terms[t]);
    }
    plan work = {.pairings = PB_NEW(pb_pairing, rows), .negated = PB_NEW(bool, rows)};
    for (pb_group group = PB_G1; group <= PB_G2; group++) {
        work.queues[group] = (queue){
            .ends = PB_NEW(size_t, rows),
            .products = PB_NEW(pb_product, rows),
            .results = PB_NEW(dig_t, rows * pb_ops_of(group)->limbs),
        };
    }
    for (size_t t = 0; t < count; t++) {
        plan_term(&work, &terms[t]);
    }
    for (pb_group group = PB_G1; group <= PB_G2; group++) {
        const queue *q = &work.queues[group];
        pb_sum(group, q->results, (pb_sums){q->sums, q->ends, q->products});
    }

    size_t kept = 0;
    for (size_t i = 0; i < work.count; i++) {
        pb_pairing pairing = work.pairings[i];
        if (!pb_is_zero(pairing.g1, PB_G1_LIMBS) && !pb_is_zero(pairing.g2, PB_G2_LIMBS)) {
            pairing.g1 = work.negated[i] ? negative_of(pairing.g1) : pairing.g1;
            pb_counts[PB_FIXED_PAIRINGS] += pairing.lines != NULL;
            work.pairings[kept++] = pairing;
        }
    }
    pb_counts[PB_PAIRINGS] += kept;
    pb_chosen->pair(out, work.pairings, kept);
    pb_release(mark);
    return out;
}
