/* Policy circuits. The inputs are the first wires, and each gate writes the next one. */
#ifndef PB_CIRCUIT_H
#define PB_CIRCUIT_H

#include "arith/arith.h"

typedef enum { PB_XOR, PB_AND, PB_NOT, PB_COPY, PB_CONSTANT } pb_gate_kind;

enum { PB_KIND_SHIFT = 29, PB_MOST_INPUTS = 1 << 16, PB_MOST_GATES = 1 << 24 };

/* `head` has the kind above the first input, which for a constant is its value. */
typedef struct {
    uint32_t head, second;
} pb_gate;

typedef struct {
    uint32_t inputs, count, output, and_gates;
    const pb_gate *gates;
} pb_circuit;

static inline pb_gate pb_new_gate(pb_gate_kind kind, uint32_t first, uint32_t second) {
    return (pb_gate){(uint32_t)kind << PB_KIND_SHIFT | first, second};
}

static inline pb_gate_kind pb_kind_of(pb_gate gate) {
    return (pb_gate_kind)(gate.head >> PB_KIND_SHIFT);
}

static inline uint32_t pb_first_of(pb_gate gate) {
    return gate.head & ((UINT32_C(1) << PB_KIND_SHIFT) - 1);
}

/* Fails if a gate is of no kind, or reads a wire that is not yet written. */
pb_circuit pb_new_circuit(uint32_t inputs, const pb_gate *gates, uint32_t count, uint32_t output);

/* From 32-bit little-endian words: inputs, gates and the output wire, then the gates. */
pb_circuit pb_read_circuit(pb_name packed);

/* The paper's benchmark: the AND of all inputs, padded with w' = w AND w. */
pb_circuit pb_benchmark_circuit(uint32_t inputs, uint32_t gates);

/* Accepts what the circuit rejects. */
pb_circuit pb_negated_circuit(const pb_circuit *circuit);

#endif
