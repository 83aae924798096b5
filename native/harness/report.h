/* The answer on standard output. docs/native-programs.md gives the format. */
#ifndef PB_REPORT_H
#define PB_REPORT_H

#include "harness/timing.h"

/* An operation that makes these points, and `target` unless it is NULL. */
void pb_report_elements(const pb_timing *timing, pb_parts parts, pb_gt target);

/* A precomputation. One that makes no table is not an operation, and prints nothing. */
void pb_report_tables(const pb_timing *timing, pb_tables tables);

/* The closing line. Only a round that has passed every check may print it. */
void pb_report_checked(void);

void pb_dump_scalars(const char *part, const char *name, pb_scalars scalars);
void pb_dump_points(const char *part, const char *name, pb_points points);
void pb_dump_gt(const char *part, const char *name, pb_gt element);

#endif
