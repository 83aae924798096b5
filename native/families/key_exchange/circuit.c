#include "families/key_exchange/circuit.h"

#include <string.h>

static bool is_valid_gate(pb_gate gate, uint32_t wires) {
    uint32_t firsts = pb_kind_of(gate) == PB_CONSTANT ? 2 : wires;
    return pb_kind_of(gate) <= PB_CONSTANT && pb_first_of(gate) < firsts && gate.second < wires;
}

pb_circuit pb_new_circuit(uint32_t inputs, const pb_gate *gates, uint32_t count, uint32_t output) {
    if (inputs < 1 || inputs > PB_MOST_INPUTS || count > PB_MOST_GATES) {
        pb_fail("a circuit has 1 to %d inputs and at most %d gates", PB_MOST_INPUTS, PB_MOST_GATES);
    }
    if (output >= inputs + count) {
        pb_fail("the circuit's output is not one of its wires");
    }
    pb_circuit circuit = {.inputs = inputs, .count = count, .output = output, .gates = gates};
    for (uint32_t i = 0; i < count; i++) {
        if (!is_valid_gate(gates[i], inputs + i)) {
            pb_fail("the circuit's gate %u is of no kind, or reads a wire that comes later", i);
        }
        circuit.and_gates += pb_kind_of(gates[i]) == PB_AND;
    }
    return circuit;
}

pb_circuit pb_read_circuit(pb_name packed) {
    struct {
        uint32_t inputs, count, output;
    } header = {0};
    memcpy(&header, packed.bytes, packed.length < sizeof header ? 0 : sizeof header);
    size_t bytes = header.count * sizeof(pb_gate);
    if (packed.length != sizeof header + bytes) {
        pb_fail("the circuit's length is not that of its gates");
    }
    pb_gate *gates = memcpy(PB_NEW(pb_gate, header.count), packed.bytes + sizeof header, bytes);
    return pb_new_circuit(header.inputs, gates, header.count, header.output);
}

pb_circuit pb_benchmark_circuit(uint32_t inputs, uint32_t count) {
    pb_gate *gates = PB_NEW(pb_gate, count);
    uint32_t last = 0;
    for (uint32_t i = 0; i < count; i++) {
        gates[i] = pb_new_gate(PB_AND, last, i + 1 < inputs ? i + 1 : last);
        last = inputs + i;
    }
    return pb_new_circuit(inputs, gates, count, last);
}

pb_circuit pb_negated_circuit(const pb_circuit *circuit) {
    pb_gate *gates = PB_NEW(pb_gate, circuit->count + 1);
    memcpy(gates, circuit->gates, circuit->count * sizeof *gates);
    gates[circuit->count] = pb_new_gate(PB_NOT, circuit->output, 0);
    return pb_new_circuit(circuit->inputs, gates, circuit->count + 1,
                          circuit->inputs + circuit->count);
}
