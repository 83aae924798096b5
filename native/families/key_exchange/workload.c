#include "families/key_exchange/workload.h"

#include "harness/request.h"

enum { MOST_CLIENTS = 1 << 16 };

static pb_circuit read_circuit(void) {
    pb_expect("circuit");
    if (pb_read_choice("circuit", "benchmark", "packed")) {
        return pb_read_circuit(pb_read_name());
    }
    uint32_t inputs = (uint32_t)pb_read_number("number of attributes", 1, PB_MOST_INPUTS);
    uint32_t gates = (uint32_t)pb_read_number("number of gates", inputs - 1, PB_MOST_GATES);
    return pb_benchmark_circuit(inputs, gates);
}

pb_exchange_workload pb_read_exchange_workload(void) {
    pb_expect("verification");
    bool batched = pb_read_choice("verification", "separate", "batched");
    size_t batch = pb_read_field("batch", 1, MOST_CLIENTS);
    pb_circuit circuit = read_circuit();

    pb_expect("bits");
    uint8_t *bits = PB_NEW(uint8_t, circuit.inputs);
    for (size_t j = 0; j < circuit.inputs; j++) {
        bits[j] = (uint8_t)pb_read_number("bit", 0, 1);
    }
    return (pb_exchange_workload){batched ? PB_BATCHED : PB_SEPARATE, batch, circuit, bits};
}
