/* What the broadcast tests share. Each reads a request's common lines, then `scheme ID`. */
#ifndef PB_TEST_BROADCAST_RIG_H
#define PB_TEST_BROADCAST_RIG_H

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"
#include "families/broadcast/system.h"

#define SET(...) ((pb_indices){sizeof((uint32_t[]){__VA_ARGS__}) / 4, (uint32_t[]){__VA_ARGS__}})

static pb_setting placed;
static char scheme_id[PB_WORD_BYTES];

static inline void start(void) {
    pb_request request = pb_read_request();
    pb_read_placement(&placed, &request);
    pb_expect("scheme");
    pb_read_word(scheme_id, "scheme");
}

static inline bool is(const char *id) {
    return strcmp(scheme_id, id) == 0;
}

/* Blocks are of three users, as are the rows of a square of nine. */
static inline pb_system *set_up(size_t users, size_t bound) {
    pb_system *sys = PB_ZEROS(pb_system, 1);
    sys->in = placed;
    sys->in.users = users;
    sys->in.bound = bound < 2 ? 2 : bound;
    sys->in.block = users < 3 ? users : 3;
    pb_scheme.setup(sys->msk, &sys->pk, &sys->in);
    return sys;
}

static inline pb_receiver enrol(const pb_system *sys, uint32_t user, pb_indices S) {
    pb_elements *key = PB_ZEROS(pb_elements, 1);
    pb_scheme.keygen(key, sys->msk, user, &sys->in);
    return (pb_receiver){user, S, key, &sys->pk, &sys->in};
}

typedef struct {
    pb_elements ct;
    pb_session_key K;
} broadcast;

static inline broadcast send_to(const pb_system *sys, pb_indices S) {
    broadcast sent = {0};
    pb_require_recipients(S, &sys->in);
    sent.K = pb_scheme.encrypt(&sent.ct, &sys->pk, S, &sys->in);
    return sent;
}

static inline bool opens(const broadcast *sent, pb_receiver me) {
    return pb_same_session_key(pb_scheme.decrypt(&sent->ct, &me), sent->K);
}

static inline bool among(pb_indices set, uint32_t user) {
    return set.count > 0 && set.at[pb_nearest(set, user)] == user;
}

static inline pb_indices trace(const pb_system *sys, pb_decoder *decoder, pb_indices S) {
    return pb_scheme.trace(decoder, sys->msk, &sys->pk, S, &sys->in);
}

static inline pb_decoder pirate(const pb_system *sys, pb_indices traitors, pb_indices S) {
    pb_receiver *keys = PB_NEW(pb_receiver, traitors.count);
    for (size_t i = 0; i < traitors.count; i++) {
        keys[i] = enrol(sys, traitors.at[i], S);
    }
    return (pb_decoder){.count = traitors.count, .traitors = keys};
}

/* A refusal ends the process, so a child runs the statement. */
#define CHECK_REFUSED(statement, message)                                                          \
    do {                                                                                           \
        FILE *errors = tmpfile();                                                                  \
        char said[200] = "";                                                                       \
        int status;                                                                                \
        fflush(stdout);                                                                            \
        if (fork() == 0) {                                                                         \
            dup2(fileno(errors), STDERR_FILENO);                                                   \
            statement;                                                                             \
            _exit(0);                                                                              \
        }                                                                                          \
        CHECK(wait(&status) > 0 && WEXITSTATUS(status) == 1);                                      \
        rewind(errors);                                                                            \
        CHECK(fgets(said, sizeof said, errors) && strstr(said, message));                          \
        fclose(errors);                                                                            \
    } while (0)

#endif
