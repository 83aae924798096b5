#include "harness/request.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Well above what a sweep may ask for. They bound the memory and the stack that a request takes. */
enum { MOST_ITEMS = 1 << 20, MOST_DEPTH = 4096 };

static void read_word(char word[PB_WORD_BYTES], const char *what) {
    if (scanf("%31s", word) != 1) {
        pb_fail("the request ends before its %s", what);
    }
}

static bool read_choice(const char *what, const char *no, const char *yes) {
    char word[PB_WORD_BYTES];
    read_word(word, what);
    if (strcmp(word, no) != 0 && strcmp(word, yes) != 0) {
        pb_fail("the request's %s is '%s', not '%s' or '%s'", what, word, no, yes);
    }
    return strcmp(word, yes) == 0;
}

static void expect(const char *keyword) {
    char word[PB_WORD_BYTES];
    read_word(word, keyword);
    if (strcmp(word, keyword) != 0) {
        pb_fail("the request has '%s' where '%s' belongs", word, keyword);
    }
}

static uint64_t read_number(const char *what, uint64_t least, uint64_t most) {
    uint64_t number;
    if (scanf("%" SCNu64, &number) != 1 || number < least || number > most) {
        pb_fail("the request's %s must be a number from %" PRIu64 " to %" PRIu64, what, least,
                most);
    }
    return number;
}

static uint64_t read_field(const char *keyword, uint64_t least, uint64_t most) {
    expect(keyword);
    return read_number(keyword, least, most);
}

pb_request pb_read_request(void) {
    pb_request request = {0};
    char arithmetic[PB_WORD_BYTES];
    expect("arithmetic");
    read_word(arithmetic, "arithmetic");
    expect("sharing");
    request.sharing = read_choice("sharing", "tree", "lsss") ? PB_LSSS : PB_TREE;
    uint64_t seed = read_field("seed", 0, UINT64_MAX);

    pb_sampling *sampling = &request.sampling;
    sampling->least = read_field("samples", 0, MOST_ITEMS);
    sampling->most = read_number("most samples", sampling->least, MOST_ITEMS);
    sampling->enough_ns = read_field("milliseconds", 0, UINT32_MAX) * 1000000;
    sampling->limit_ns = read_number("time limit", 0, UINT32_MAX) * 1000000;
    request.dump = read_field("dump", 0, 1);

    request.placed_count = read_field("placement", 0, 2 * PB_MOST_PARTS);
    request.placed = PB_NEW(pb_placed, request.placed_count);
    for (size_t i = 0; i < request.placed_count; i++) {
        read_word(request.placed[i].name, "component");
        request.placed[i].group = read_choice("group", "g1", "g2") ? PB_G2 : PB_G1;
    }

    pb_start();
    pb_use_arithmetic(arithmetic);
    pb_seed(seed);
    return request;
}

pb_group pb_placed_in(const pb_request *request, const char *component) {
    for (size_t i = 0; i < request->placed_count; i++) {
        if (strcmp(request->placed[i].name, component) == 0) {
            return request->placed[i].group;
        }
    }
    pb_fail("the placement gives no group for %s", component);
}

static pb_name read_name(void) {
    char *hex;
    if (scanf(" %m[0-9a-f]", &hex) != 1 || strlen(hex) % 2) {
        pb_fail("the request's attributes must be in hexadecimal");
    }
    size_t length = strlen(hex) / 2;
    uint8_t *bytes = PB_NEW(uint8_t, length);
    for (size_t i = 0; i < length; i++) {
        const char pair[] = {hex[2 * i], hex[2 * i + 1], 0};
        bytes[i] = (uint8_t)strtoul(pair, NULL, 16);
    }
    free(hex);
    return (pb_name){length, bytes};
}

typedef struct {
    size_t attributes;
    uint32_t rows, *rho;
} leaves;

static void read_node(pb_node *node, leaves *found, size_t depth) {
    *node = (pb_node){0};
    if (depth > MOST_DEPTH || found->rows == MOST_ITEMS) {
        pb_fail("the policy is deeper than %d or has over %d leaves", MOST_DEPTH, MOST_ITEMS);
    }
    if (read_choice("policy", "gate", "leaf")) {
        found->rho[found->rows] = (uint32_t)read_number("leaf", 0, found->attributes - 1);
        node->row = found->rows++;
        return;
    }
    node->threshold = read_number("threshold", 1, MOST_ITEMS);
    node->child_count = read_number("number of children", node->threshold, MOST_ITEMS);
    node->children = PB_NEW(pb_node, node->child_count);
    for (size_t i = 0; i < node->child_count; i++) {
        read_node(&node->children[i], found, depth + 1);
    }
}

pb_abe_workload pb_read_abe_workload(pb_sharing sharing) {
    pb_abe_workload workload = {.universe_size = read_field("universe", 1, MOST_ITEMS)};

    size_t count = read_field("attributes", 1, workload.universe_size);
    pb_name *names = PB_NEW(pb_name, count);
    for (size_t i = 0; i < count; i++) {
        names[i] = read_name();
    }
    workload.attributes = (pb_names){count, names};

    expect("policy");
    pb_node *root = PB_NEW(pb_node, 1);
    leaves found = {.attributes = count, .rho = PB_NEW(uint32_t, MOST_ITEMS)};
    read_node(root, &found, 0);
    workload.policy = pb_new_policy(sharing, root, (pb_indices){found.rows, found.rho}, count);

    size_t held = read_field("holds", 1, count);
    uint32_t *holds = PB_NEW(uint32_t, held);
    for (size_t i = 0; i < held; i++) {
        holds[i] = (uint32_t)read_number("held attribute", 0, count - 1);
    }
    workload.holds = (pb_indices){held, holds};
    return workload;
}
