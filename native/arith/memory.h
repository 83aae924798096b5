/* An arena allocator with stack discipline. Nothing is freed singly: a caller takes a mark, and
 * later releases all that came after it. Released memory stays mapped, so after a warm-up an
 * operation neither calls malloc nor faults in a page. */
#ifndef PB_MEMORY_H
#define PB_MEMORY_H

#include <stddef.h>

/* The alignment of every allocation. */
enum { PB_CACHE_LINE = 64 };

typedef struct {
    size_t used;
} pb_mark;

void *pb_allocate(size_t count, size_t size);
void *pb_allocate_zeros(size_t count, size_t size);
pb_mark pb_here(void);
void pb_release(pb_mark mark);

#define PB_NEW(type, count) ((type *)pb_allocate(count, sizeof(type)))
#define PB_ZEROS(type, count) ((type *)pb_allocate_zeros(count, sizeof(type)))

/* Prints the cause and exits with status 1. */
_Noreturn void pb_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
