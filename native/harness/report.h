/* The answer on standard output. docs/reference/native-programs.md gives the format. */
#ifndef PB_REPORT_H
#define PB_REPORT_H

#include "harness/timing.h"

/* What an operation makes. A family adds the bytes of anything but group elements itself. */
typedef struct {
    size_t points[2], gt, scalars, bytes;
} pb_output;

void pb_add_points(pb_output *made, pb_points points);
void pb_add_gt(pb_output *made, pb_gt element);

/* A counter of the family's own. */
typedef struct {
    const char *name;
    uint64_t value;
} pb_own_count;

void pb_report(const pb_timing *timing, pb_output made, const pb_own_count *own, size_t count);

/* Reports an operation that outputs these points, and `target` unless it is NULL. */
void pb_report_elements(const pb_timing *timing, pb_parts parts, pb_gt target);

/* Reports a precomputation. Prints nothing if it made no table. */
void pb_report_tables(const pb_timing *timing, pb_tables tables);

/* Prints the closing line. Call it only after every check has passed. */
void pb_report_checked(void);

void pb_dump_scalars(const char *part, const char *name, pb_scalars scalars);
void pb_dump_points(const char *part, const char *name, pb_points points);
void pb_dump_gt(const char *part, const char *name, pb_gt element);

#endif
