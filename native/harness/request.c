#include "harness/request.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "harness/clock.h"

enum { MOST_SAMPLES = 1 << 20 };

void pb_read_word(char word[PB_WORD_BYTES], const char *what) {
    if (scanf("%31s", word) != 1) {
        pb_fail("the request ends before its %s", what);
    }
}

bool pb_read_choice(const char *what, const char *no, const char *yes) {
    char word[PB_WORD_BYTES];
    pb_read_word(word, what);
    if (strcmp(word, no) != 0 && strcmp(word, yes) != 0) {
        pb_fail("the request's %s is '%s', not '%s' or '%s'", what, word, no, yes);
    }
    return strcmp(word, yes) == 0;
}

void pb_expect(const char *keyword) {
    char word[PB_WORD_BYTES];
    pb_read_word(word, keyword);
    if (strcmp(word, keyword) != 0) {
        pb_fail("the request has '%s' where '%s' belongs", word, keyword);
    }
}

uint64_t pb_read_number(const char *what, uint64_t least, uint64_t most) {
    uint64_t number;
    if (scanf("%" SCNu64, &number) != 1 || number < least || number > most) {
        pb_fail("the request's %s must be a number from %" PRIu64 " to %" PRIu64, what, least,
                most);
    }
    return number;
}

uint64_t pb_read_field(const char *keyword, uint64_t least, uint64_t most) {
    pb_expect(keyword);
    return pb_read_number(keyword, least, most);
}

/* Takes the keyword of an optional line, if it comes next. Its first letter tells it apart. */
static bool has_line(const char *keyword) {
    char first;
    if (scanf(" %c", &first) != 1 || ungetc(first, stdin) != keyword[0]) {
        return false;
    }
    pb_expect(keyword);
    return true;
}

pb_request pb_read_request(void) {
    pb_request request = {0};
    char arithmetic[PB_WORD_BYTES];
    pb_expect("arithmetic");
    pb_read_word(arithmetic, "arithmetic");
    uint64_t seed = pb_read_field("seed", 0, UINT64_MAX);

    pb_sampling *sampling = &request.sampling;
    sampling->least = pb_read_field("samples", 0, MOST_SAMPLES);
    sampling->most = pb_read_number("most samples", sampling->least, MOST_SAMPLES);
    sampling->enough_ns = pb_read_field("milliseconds", 0, UINT32_MAX) * 1000000;
    sampling->limit_ns = pb_read_number("time limit", 0, UINT32_MAX) * 1000000;
    int cpu = has_line("cpu") ? (int)pb_read_number("cpu", 0, INT32_MAX) : PB_LAST_CPU;
    sampling->quiet_ns = has_line("quiet") ? pb_read_number("quiet", 1, UINT64_MAX) : UINT64_MAX;
    request.dump = pb_read_field("dump", 0, 1);
    if (sampling->most > 0) {
        pb_pin(cpu);
    }

    request.placed_count = pb_read_field("placement", 0, 2 * PB_MOST_PARTS);
    request.placed = PB_NEW(pb_placed, request.placed_count);
    for (size_t i = 0; i < request.placed_count; i++) {
        pb_read_word(request.placed[i].name, "component");
        request.placed[i].group = pb_read_choice("group", "g1", "g2") ? PB_G2 : PB_G1;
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

pb_name pb_read_name(void) {
    char *hex;
    if (scanf(" %m[0-9a-f]", &hex) != 1 || strlen(hex) % 2) {
        pb_fail("the request's names must be in hexadecimal");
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
