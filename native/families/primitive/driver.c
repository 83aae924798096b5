/* One round of the building blocks: time each, check each, and only then report. */
#include "harness/families/primitive.h"

#include <stdio.h>
#include <string.h>

#include "harness/pace.h"
#include "harness/report.h"
#include "harness/request.h"

/* One block in one group. Two sets of operands take turns, so that those of the last run are still
 * there when the next have been drawn. */
typedef struct {
    char name[PB_WORD_BYTES];
    const pb_block *block;
    pb_operands operands[2];
    size_t next, last;
    pb_value value;
    pb_timing timing;
} trial;

typedef struct {
    pb_timing timing;
    pb_tables tables;
} preparation;

static const pb_kept *kept;
static trial *current;
static pb_tables made;

static void g1_table(void) {
    made = pb_prepare_base(kept->base[PB_G1].points);
}

static void g2_table(void) {
    made = pb_prepare_base(kept->base[PB_G2].points);
}

static void gt_table(void) {
    made = pb_prepare_target(kept->target.element);
}

static void line_table(void) {
    made = pb_prepare_key((pb_parts){&kept->key.points, 1});
}

static preparation prepare(const char *name, void (*make)(void), pb_sampling sampling) {
    pb_timing timing = pb_time((pb_operation){name, make, NULL}, sampling);
    return (preparation){timing, made};
}

/* Each group's universe has the budget to itself, as that of a public key has. */
static void prepare_universes(void) {
    for (pb_group group = PB_G1; group <= PB_G2; group++) {
        pb_parts universe = {&kept->universe[group].points, 1};
        pb_prepare_public((pb_parts){universe.points, 0}, universe, NULL, 0);
    }
}

static void run(void) {
    current->last = current->next;
    current->value = current->block->run(&current->operands[current->last]);
}

static void draw_next(void) {
    current->next = !current->last;
    pb_refresh_operands(&current->operands[current->next]);
}

static bool finds_its_tables(size_t batch) {
    pb_mark mark = pb_here();
    memset(pb_counts, 0, sizeof pb_counts);
    run();
    pb_release(mark);
    return batch == pb_counts[PB_G1_FIXED_MULS] + pb_counts[PB_G2_FIXED_MULS] +
                        pb_counts[PB_GT_FIXED_EXPS] + pb_counts[PB_FIXED_PAIRINGS];
}

/* Returns how many trials there were. */
static size_t time_blocks(trial *trials, size_t batch, pb_sampling sampling) {
    current = trials;
    for (const pb_block *block = pb_scheme.blocks; block < pb_scheme.blocks + pb_scheme.count;
         block++) {
        bool each = block->kind == PB_IN_EACH_GROUP;
        if (block->kind == PB_SINGLE && batch > 1) {
            continue;
        }
        for (pb_group group = PB_G1; group <= (each ? PB_G2 : PB_G1); group++) {
            const char *prefix = !each ? "" : group == PB_G1 ? "g1_" : "g2_";
            *current = (trial){.block = block};
            snprintf(current->name, sizeof current->name, "%s%s", prefix, block->name);
            current->operands[0] = pb_new_operands(group);
            current->operands[1] = pb_new_operands(group);
            if (!block->tabled || finds_its_tables(batch)) {
                current->timing = pb_time((pb_operation){current->name, run, draw_next}, sampling);
                current++;
            }
        }
    }
    return (size_t)(current - trials);
}

static bool are_in_subgroup(pb_points points) {
    pb_group group = pb_group_of(points);
    uint8_t *bytes = PB_NEW(uint8_t, points.count *pb_point_bytes(group));
    pb_points read;
    pb_write_points(bytes, points);
    return pb_read_points(&read, group, bytes, points.count) && !pb_any_infinity(points);
}

static bool are_the_same(pb_points a, pb_points b) {
    return a.count == b.count && pb_points_equal(a, b);
}

static bool is_right(const trial *done) {
    const pb_operands *in = &done->operands[done->last];
    pb_points points = done->value.points;
    if (!done->block->logs) {
        return are_the_same(points, pb_hash(in->group, in->names, in->all)) &&
               are_in_subgroup(points);
    }
    pb_scalars logs = done->block->logs(in);
    return done->value.target ? pb_gt_equal(done->value.target, pb_gt_lift(logs))
                              : are_the_same(points, pb_lift(in->group, logs));
}

int main(void) {
    pb_request request = pb_read_request();
    size_t batch = pb_read_field("batch", 1, PB_MOST_BATCH);
    kept = pb_start_operands(batch);
    if (request.sampling.most > 0) {
        pb_warm_up();
    }

    /* The blocks use these tables, and so check them. */
    pb_sampling if_single = batch == 1 ? request.sampling : (pb_sampling){0};
    preparation preparations[4];
    preparations[0] = prepare("line_table", line_table, request.sampling);
    preparations[1] = prepare("g1_table", g1_table, if_single);
    preparations[2] = prepare("g2_table", g2_table, if_single);
    preparations[3] = prepare("gt_table", gt_table, if_single);
    prepare_universes();

    trial *trials = PB_NEW(trial, 2 * pb_scheme.count);
    size_t count = time_blocks(trials, batch, request.sampling);

    /* The second route shares no table and no batched algorithm with the first. */
    pb_use_arithmetic("plain");
    for (size_t i = 0; i < count; i++) {
        if (!is_right(&trials[i])) {
            pb_fail("check failed: %s differs from the same value by another route",
                    trials[i].name);
        }
    }

    for (size_t i = 0; i < count; i++) {
        const pb_value *value = &trials[i].value;
        pb_report_elements(&trials[i].timing, (pb_parts){&value->points, 1}, value->target);
    }
    for (size_t i = 0; i < (batch == 1 ? 4 : 1); i++) {
        if (preparations[i].tables.budget != PB_BUDGET_EXHAUSTED) {
            pb_report_tables(&preparations[i].timing, preparations[i].tables);
        }
    }
    pb_report_checked();
    return 0;
}
