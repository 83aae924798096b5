/* What a broadcast scheme provides. Each is a key encapsulation: encryption makes a header and a
 * session key K. Users are counted from 0, and a set of them is in ascending order.
 *
 * Equations in the schemes are in the exponent: X = f is the generator of X's group times f, and in
 * decryption X.Y is a pairing and + the product in GT. */
#ifndef PB_BROADCAST_H
#define PB_BROADCAST_H

#include "families/broadcast/elements.h"
#include "families/broadcast/sets.h"
#include "families/broadcast/vectors.h"

typedef struct {
    pb_group key[PB_MOST_PARTS], ct[PB_MOST_PARTS]; /* the placement */
    size_t users;                                   /* N */
    size_t bound;                                   /* L: no header has more recipients */
    size_t block; /* the users in a block, where a parameter chooses them */
} pb_setting;

/* All that decryption has beside the header. */
typedef struct {
    uint32_t user;
    pb_indices S;
    const pb_elements *key, *pk;
    const pb_setting *in;
} pb_receiver;

/* A pirate decoder, which a tracer can only ask whether it gets K from a header. */
typedef struct pb_decoder pb_decoder;
bool pb_opens(pb_decoder *decoder, const pb_elements *ct, pb_session_key K);

/* What encryption does with a part of the public key, which decides its tables. */
typedef enum {
    PB_NOT_MULTIPLIED,
    PB_FIXED_BASES,
    PB_GROWING_BASES, /* their number grows with the workload */
} pb_use;

typedef struct {
    /* The components' names in the scheme's .toml. One with no name is in G1. */
    const char *key[PB_MOST_PARTS], *ct[PB_MOST_PARTS];
    pb_use public_use[PB_MOST_PARTS];
    /* The key's parts that are paired as they stand, and so can have stored lines. */
    bool paired[PB_MOST_PARTS];
    /* It has no recipient set: a header is for every user. */
    bool to_all;

    void (*setup)(pb_scalars *msk, pb_elements *pk, const pb_setting *in);
    void (*keygen)(pb_elements *key, const pb_scalars *msk, uint32_t user, const pb_setting *in);
    pb_session_key (*encrypt)(pb_elements *ct, const pb_elements *pk, pb_indices S,
                              const pb_setting *in);
    /* It must run for a user outside S too: the checks force such users through it. */
    pb_session_key (*decrypt)(const pb_elements *ct, const pb_receiver *me);

    /* The rest may be NULL. */

    /* A header for the members from user v on, which hides v. */
    pb_session_key (*encrypt_from)(pb_elements *ct, const pb_elements *pk, pb_indices S, uint32_t v,
                                   const pb_setting *in);
    /* The users it accuses, for a decoder that always answers when it can. */
    pb_indices (*trace)(pb_decoder *decoder, const pb_scalars *msk, const pb_elements *pk,
                        pb_indices S, const pb_setting *in);
    /* Whether tracing finds a decoder that has this user's key alone. NULL if it always does. */
    bool (*traceable)(const pb_scalars *msk, uint32_t user, const pb_setting *in);
} pb_broadcast;

extern const pb_broadcast pb_scheme;

#endif
