#include "arith/memory.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The sanitizer sees only whole blocks unless it is told where each allocation ends. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define GUARD_BYTES 64
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#define GUARD_BYTES 0
#endif

enum { BLOCK_BYTES = 4 << 20 };

struct pb_block {
    struct pb_block *next;
    unsigned char *bytes;
    size_t size, used;
};

static struct pb_block bottom;
static struct pb_block *top = &bottom;

void pb_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(1);
}

static struct pb_block *new_block(size_t least) {
    size_t size = least > BLOCK_BYTES ? least : BLOCK_BYTES;
    struct pb_block *block = malloc(sizeof *block);
    unsigned char *bytes = aligned_alloc(PB_CACHE_LINE, size);
    if (!block || !bytes) {
        pb_fail("out of memory: %zu more bytes are needed", size);
    }
    ASAN_POISON_MEMORY_REGION(bytes, size);
    *block = (struct pb_block){.bytes = bytes, .size = size};
    return block;
}

void *pb_allocate(size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2) {
        pb_fail("out of memory: %zu items of %zu bytes are needed", count, size);
    }
    size_t padded = (bytes + GUARD_BYTES + PB_CACHE_LINE - 1) / PB_CACHE_LINE * PB_CACHE_LINE;
    while (top->used + padded >= top->size) {
        if (!top->next) {
            top->next = new_block(padded + PB_CACHE_LINE);
        }
        top = top->next;
    }
    void *start = top->bytes + top->used;
    top->used += padded;
    ASAN_UNPOISON_MEMORY_REGION(start, bytes);
    return start;
}

void *pb_allocate_zeros(size_t count, size_t size) {
    void *start = pb_allocate(count, size);
    return memset(start, 0, count * size);
}

pb_mark pb_here(void) {
    return (pb_mark){top, top->used};
}

void pb_release(pb_mark mark) {
    size_t keep = mark.used;
    for (struct pb_block *block = mark.block; block != top->next; block = block->next) {
        if (block->used > keep) {
            ASAN_POISON_MEMORY_REGION(block->bytes + keep, block->used - keep);
        }
        block->used = keep;
        keep = 0;
    }
    top = mark.block;
}
