/* The family's own lines of the request. docs/reference/key-exchange.md gives the format. */
#ifndef PB_EXCHANGE_WORKLOAD_H
#define PB_EXCHANGE_WORKLOAD_H

#include "families/key_exchange/certificates.h"
#include "families/key_exchange/circuit.h"

typedef struct {
    pb_verification verification;
    size_t batch;
    pb_circuit circuit;
    const uint8_t *bits;
} pb_exchange_workload;

pb_exchange_workload pb_read_exchange_workload(void);

#endif
