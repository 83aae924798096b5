/* The G2 side of the Miller loop of the optimal ate pairing ("Optimal Pairings"): its steps, and
 * the line function of each. Lines do not depend on the G1 point, so those of a key's elements can
 * be precomputed, as in "Fixed Argument Pairings". */
#ifndef PB_TUNED_LINES_H
#define PB_TUNED_LINES_H

#include "arith/tuned/field/field.h"

/* What a step adds to the running point T, given the pairing's Q. */
typedef enum { PB_ADD_Q, PB_SUBTRACT_Q, PB_ADD_PSI_Q, PB_SUBTRACT_PSI2_Q, PB_DOUBLE } pb_step_kind;

/* The first step only sets T, to Q or -Q, and has no line. */
extern pb_step_kind pb_first_step, pb_steps[2 * RLC_FP_BITS];
extern size_t pb_step_count;

/* y = slope x - offset, on the twist. */
typedef struct {
    PB_G2_FIELD(t) slope, offset;
} pb_line;

/* The running points T of a batch of pairings. They are affine, and share each step's inversion. */
typedef struct {
    size_t count;
    const dig_t *const *q;
    dig_t *t;
} pb_miller_points;

void pb_start_lines(void);
void pb_addend_of(dig_t *out, pb_step_kind step, const dig_t *q);
pb_miller_points pb_start_miller_points(const dig_t *const *q, size_t count);

/* Doubles or adds to every running point. Point i's line goes to lines[i * stride]. */
void pb_miller_step(pb_miller_points *running, pb_step_kind step, pb_line *lines, size_t stride);

/* The G1 point (x, y), prepared for evaluating lines. Dividing a line by y makes one coefficient 1,
 * and the final exponentiation removes the factor. */
typedef struct {
    fp_t minus_x_over_y, one_over_y;
} pb_line_argument;

/* Multiplies f by the line's value at the point. */
void pb_multiply_by_line(gt_t f, const pb_line *line, const pb_line_argument *p, bool m_twist);

/* For each point, its pb_step_count lines. */
extern const pb_line_tables pb_stored_lines;

#endif
