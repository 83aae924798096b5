/* Start-up, and RELIC's routines behind one interface for G1 and G2. */
#include "arith/groups.h"

#define TEXT(token) #token
#define TEXT_OF(macro) TEXT(macro)

_Static_assert(RLC_DIG == 64 && GMP_NUMB_BITS == 64, "limbs are shared between RELIC and GMP");
_Static_assert(sizeof(fp_t) == RLC_FP_DIGS * sizeof(dig_t), "field elements lie side by side");

/* mul_sim_lot keeps its scratch on the stack, and overflows it near 20,000 terms. */
enum { MOST_TERMS = 2048 };

#define ID PB_G1
#define LIMBS PB_G1_LIMBS
#define SOURCE pb_g1
#define RELIC(name) g1_##name
#define OWN(name) pb_g1_##name
#include "arith/group_template.h"

#define ID PB_G2
#define LIMBS PB_G2_LIMBS
#define SOURCE pb_g2
#define RELIC(name) g2_##name
#define OWN(name) pb_g2_##name
#include "arith/group_template.h"

void pb_start(void) {
    if (core_init() != RLC_OK || pc_param_set_any() != RLC_OK) {
        pb_fail("RELIC did not start");
    }
    /* Two curves can share a field size, and differ in one build option. */
    if (ep_param_get() != PB_CURVE) {
        pb_fail("RELIC was built for another curve than " TEXT_OF(PB_CURVE));
    }
    pb_start_scalars();
}
