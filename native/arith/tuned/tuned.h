/* The parts of `tuned`, as they see each other. */
#ifndef PB_TUNED_H
#define PB_TUNED_H

#include "arith/tuned/curve/batch_affine.h"

/* Products are taken this many at a time, which bounds the scratch memory. */
enum { PB_CHUNK = 256 };

/* windows.c: fixed bases. */

extern const pb_base_tables pb_window_tables;

/* The number of entries that pb_table_entries gives for each part of a scalar. */
size_t pb_table_windows(const pb_field *f, const void *table);

/* Appends to ends[d] the table's entries that add up to part d of the scalar times the base. */
void pb_table_entries(const pb_field *f, pb_ref **ends, const pb_product *product);

/* ladder.c: variable bases. Tables are ignored. A scalar that is, with its sign, no longer than the
 * curve's parameter is taken as that integer, so its point need not have order r. */

void pb_straus(const pb_field *f, pb_ref *out, pb_sums sums);

/* buckets.c: one long sum. */

/* The affine additions that each term costs in a sum of so many, with scalars of full length. */
size_t pb_pippenger_cost(const pb_field *f, size_t terms);

/* Tables are ignored, and no point is infinity. The scratch memory grows with `count`. */
void pb_pippenger(const pb_field *f, dig_t *out, const pb_product *products, size_t count);

/* subgroups.c */

void pb_clear_cofactor(const pb_field *f, dig_t *out, const dig_t *points, size_t count);

/* sums.c, hash.c, subgroups.c, miller.c and powers.c: the entries of pb_arithmetic. */

void pb_tuned_sum(const pb_group_ops *group, dig_t *out, pb_sums sums);
void pb_tuned_hash(const pb_group_ops *group, dig_t *out, pb_names names);
bool pb_tuned_read(const pb_group_ops *group, dig_t *out, const uint8_t *bytes, size_t count);
void pb_tuned_pair(pb_gt out, const pb_pairing *pairings, size_t count);
void pb_tuned_power(pb_gt out, const struct pb_target *base, const pb_scalar *exponent);

extern const pb_target_tables pb_gt_window_tables;

#endif
