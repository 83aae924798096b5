/* The driver around a scheme with a fault, which the program's argument names. */
int run_round(void);
#define main run_round
#define pb_scheme faulty
#include "families/broadcast/driver.c"
#undef pb_scheme
#undef main

#include <string.h>

extern const pb_broadcast pb_scheme;
static const char *fault;

static bool has(const char *name) {
    return strcmp(fault, name) == 0;
}

static void sound_setup(pb_scalars *msk, pb_elements *pk, const pb_setting *in) {
    pb_scheme.setup(msk, pk, in);
}

static void sound_keygen(pb_elements *out, const pb_scalars *msk, uint32_t user,
                         const pb_setting *in) {
    pb_scheme.keygen(out, msk, user, in);
}

static pb_session_key sound_decrypt(const pb_elements *header, const pb_receiver *me) {
    return pb_scheme.decrypt(header, me);
}

static pb_session_key faulty_encrypt(pb_elements *header, const pb_elements *pk, pb_indices set,
                                     const pb_setting *in) {
    set = has("lets-in") ? pb_with(set, member.user) : set;
    set = has("locks-out") ? pb_without(set, member.user) : set;
    return pb_scheme.encrypt(header, pk, set, in);
}

static pb_indices faulty_trace(pb_decoder *pirate, const pb_scalars *msk, const pb_elements *pk,
                               pb_indices set, const pb_setting *in) {
    pb_indices found = pb_scheme.trace(pirate, msk, pk, set, in);
    found = has("frames") ? pb_with(found, member.user - 1) : found;
    return has("misses") ? pb_without(found, member.user) : found;
}

const pb_broadcast faulty = {
    .setup = sound_setup,
    .keygen = sound_keygen,
    .encrypt = faulty_encrypt,
    .decrypt = sound_decrypt,
    .trace = faulty_trace,
};

int main(int count, char **arguments) {
    fault = arguments[count - 1];
    return run_round();
}
