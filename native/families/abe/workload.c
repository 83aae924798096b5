#include "families/abe/workload.h"

#include <stdio.h>

/* Well above what a sweep may ask for. They bound the memory and the stack that a request takes. */
enum { MOST_ITEMS = 1 << 20, MOST_DEPTH = 4096 };

static void read_node(uint32_t *words, size_t *count, size_t attributes, size_t depth) {
    if (depth > MOST_DEPTH || *count == 2 * MOST_ITEMS) {
        pb_fail("the policy is deeper than %d or has over %d nodes", MOST_DEPTH, MOST_ITEMS);
    }
    uint32_t *node = words + *count;
    *count += 2;
    if (pb_read_choice("policy", "gate", "leaf")) {
        node[0] = 0;
        node[1] = (uint32_t)pb_read_number("leaf", 0, attributes - 1);
        return;
    }
    node[0] = (uint32_t)pb_read_number("threshold", 1, MOST_ITEMS);
    node[1] = (uint32_t)pb_read_number("number of children", node[0], MOST_ITEMS);
    for (size_t i = 0; i < node[1]; i++) {
        read_node(words, count, attributes, depth + 1);
    }
}

/* No attribute of a request has this name, since it is not UTF-8. */
static pb_name unused_attribute(size_t position) {
    char *name = PB_NEW(char, PB_WORD_BYTES);
    int length = snprintf(name, PB_WORD_BYTES, "\xfd%zu", position);
    return (pb_name){(size_t)length, (const uint8_t *)name};
}

pb_abe_workload pb_read_abe_workload(void) {
    pb_abe_workload workload;
    pb_expect("sharing");
    workload.sharing = pb_read_choice("sharing", "tree", "lsss") ? PB_LSSS : PB_TREE;

    size_t universe_size = pb_read_field("universe", 1, MOST_ITEMS);
    size_t count = pb_read_field("attributes", 1, universe_size);
    pb_name *names = PB_NEW(pb_name, universe_size);
    for (size_t i = 0; i < universe_size; i++) {
        names[i] = i < count ? pb_read_name() : unused_attribute(i);
    }
    workload.attributes = (pb_names){count, names};
    workload.universe = (pb_names){universe_size, names};

    pb_expect("policy");
    uint32_t *words = PB_NEW(uint32_t, 2 * MOST_ITEMS);
    workload.stored_policy = (pb_indices){0, words};
    read_node(words, &workload.stored_policy.count, count, 0);

    size_t held = pb_read_field("holds", 1, count);
    uint32_t *holds = PB_NEW(uint32_t, held);
    for (size_t i = 0; i < held; i++) {
        holds[i] = (uint32_t)pb_read_number("held attribute", 0, count - 1);
    }
    workload.holds = (pb_indices){held, holds};
    return workload;
}

typedef struct {
    const uint32_t *next;
    pb_node *spare;
    uint32_t rows, *rho;
} loader;

static void load_node(pb_node *node, loader *state) {
    uint32_t threshold = *state->next++, number = *state->next++;
    if (threshold == 0) {
        state->rho[state->rows] = number;
        *node = (pb_node){.row = state->rows++};
        return;
    }
    *node = (pb_node){.threshold = threshold, .child_count = number, .children = state->spare};
    state->spare += number;
    for (size_t i = 0; i < number; i++) {
        load_node(&node->children[i], state);
    }
}

pb_policy pb_load_policy(const pb_abe_workload *workload) {
    size_t nodes = workload->stored_policy.count / 2;
    pb_node *root = PB_NEW(pb_node, nodes);
    loader state = {workload->stored_policy.at, root + 1, 0, PB_NEW(uint32_t, nodes)};
    load_node(root, &state);
    return pb_new_policy(workload->sharing, root, (pb_indices){state.rows, state.rho},
                         workload->attributes.count);
}
