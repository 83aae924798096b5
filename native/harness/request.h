/* The request on standard input. docs/native-programs.md gives the format. */
#ifndef PB_REQUEST_H
#define PB_REQUEST_H

#include "harness/timing.h"
#include "sharing/sharing.h"

enum { PB_MOST_PARTS = 16, PB_WORD_BYTES = 32 };

typedef struct {
    char name[PB_WORD_BYTES];
    pb_group group;
} pb_placed;

/* The lines that every family has. */
typedef struct {
    pb_sharing sharing;
    pb_sampling sampling;
    bool dump;
    size_t placed_count;
    pb_placed *placed;
} pb_request;

/* An attribute-based workload. */
typedef struct {
    size_t universe_size;
    pb_names attributes;
    pb_policy policy;
    pb_indices holds;
} pb_abe_workload;

/* Also starts the arithmetic and the random stream that the request names. */
pb_request pb_read_request(void);
pb_abe_workload pb_read_abe_workload(pb_sharing sharing);

pb_group pb_placed_in(const pb_request *request, const char *component);

#endif
