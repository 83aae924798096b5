/* Privacy-free half-gates garbling with free XOR, from "Two Halves Make a Whole". Wire w has the
 * labels L_w for false and L_w + D for true. An AND gate has a table of one label, and the other
 * gates have none. */
#ifndef PB_GARBLING_H
#define PB_GARBLING_H

#include "families/key_exchange/circuit.h"
#include "families/key_exchange/labels.h"

/* Gb. Writes the tables, and returns the output's label for true. `inputs` are the L_j. */
pb_label pb_garble(uint8_t *tables, const pb_circuit *circuit, const pb_label *inputs, pb_label D);

typedef struct {
    pb_label label;
    bool accepted;
} pb_evaluation;

/* Ev, by one who knows the inputs' bits and holds a label for each. */
pb_evaluation pb_evaluate_garbled(const uint8_t *tables, const pb_circuit *circuit,
                                  const pb_label *inputs, const uint8_t *bits);

/* Ve. Whether the tables are this circuit's under these labels, which are two for each input. */
bool pb_is_garbling_of(const uint8_t *tables, const pb_circuit *circuit, const pb_label *both);

#endif
