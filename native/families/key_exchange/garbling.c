#include "families/key_exchange/garbling.h"

static const pb_label ZERO = {0, 0};

static pb_label *new_wires(const pb_circuit *circuit, const pb_label *inputs) {
    pb_label *wires = PB_NEW(pb_label, circuit->inputs + circuit->count);
    return memcpy(wires, inputs, circuit->inputs * sizeof *wires);
}

pb_label pb_garble(uint8_t *tables, const pb_circuit *circuit, const pb_label *inputs, pb_label D) {
    pb_mark mark = pb_here();
    const pb_cipher pi = *pb_fixed_cipher();
    pb_label *L = new_wires(circuit, inputs);
    for (size_t g = 0, i = 0, c = circuit->inputs; g < circuit->count; g++, c++) {
        pb_gate gate = circuit->gates[g];
        uint32_t a = pb_first_of(gate), b = gate.second;
        switch (pb_kind_of(gate)) {
        case PB_AND: {
            pb_label L_c = pb_hash_label(&pi, L[a], i);
            pb_label T = L_c ^ pb_hash_label(&pi, L[a] ^ D, i) ^ L[b];
            memcpy(tables + i++ * sizeof T, &T, sizeof T);
            L[c] = L_c;
            break;
        }
        case PB_XOR:
            L[c] = L[a] ^ L[b];
            break;
        case PB_NOT:
            L[c] = L[a] ^ D;
            break;
        case PB_COPY:
            L[c] = L[a];
            break;
        case PB_CONSTANT:
            L[c] = a ? D : ZERO;
            break;
        }
    }
    pb_label Z1 = L[circuit->output] ^ D;
    pb_release(mark);
    return Z1;
}

pb_evaluation pb_evaluate_garbled(const uint8_t *tables, const pb_circuit *circuit,
                                  const pb_label *inputs, const uint8_t *bits) {
    pb_mark mark = pb_here();
    const pb_cipher pi = *pb_fixed_cipher();
    pb_label *K = new_wires(circuit, inputs);
    uint8_t *x = memcpy(PB_NEW(uint8_t, circuit->inputs + circuit->count), bits, circuit->inputs);
    for (size_t g = 0, i = 0, c = circuit->inputs; g < circuit->count; g++, c++) {
        pb_gate gate = circuit->gates[g];
        uint32_t a = pb_first_of(gate), b = gate.second;
        switch (pb_kind_of(gate)) {
        case PB_AND: {
            pb_label T = pb_load_label(tables + i * sizeof T);
            K[c] = pb_hash_label(&pi, K[a], i++) ^ ((T ^ K[b]) & -(long long)x[a]);
            x[c] = x[a] & x[b];
            break;
        }
        case PB_XOR:
            K[c] = K[a] ^ K[b];
            x[c] = x[a] ^ x[b];
            break;
        case PB_NOT:
            K[c] = K[a];
            x[c] = !x[a];
            break;
        case PB_COPY:
            K[c] = K[a];
            x[c] = x[a];
            break;
        case PB_CONSTANT:
            K[c] = ZERO;
            x[c] = (uint8_t)a;
            break;
        }
    }
    pb_evaluation result = {K[circuit->output], x[circuit->output]};
    pb_release(mark);
    return result;
}

bool pb_is_garbling_of(const uint8_t *tables, const pb_circuit *circuit, const pb_label *both) {
    pb_mark mark = pb_here();
    pb_label D = both[0] ^ both[1], *L = PB_NEW(pb_label, circuit->inputs);
    bool sound = !pb_labels_equal(D, ZERO);
    for (size_t j = 0; j < circuit->inputs; j++) {
        L[j] = both[2 * j];
        sound &= pb_labels_equal(L[j] ^ both[2 * j + 1], D);
    }
    size_t bytes = (size_t)circuit->and_gates * PB_LABEL_BYTES;
    uint8_t *own = PB_NEW(uint8_t, bytes);
    pb_garble(own, circuit, L, D);
    sound &= memcmp(own, tables, bytes) == 0;
    pb_release(mark);
    return sound;
}
