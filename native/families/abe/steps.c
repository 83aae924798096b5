#include "families/abe/round.h"

pb_key pb_make_key(const pb_round *round, pb_indices S) {
    pb_key key = {0};
    round->scheme.keygen(key.part, &round->msk, &round->pk, &round->policy, S, &round->setting);
    return key;
}

pb_key pb_delegate_key(const pb_round *round, pb_indices kept) {
    pb_key derived = {0};
    round->scheme.delegate(derived.part, round->key.part, &round->pk, round->holds, kept,
                           &round->setting);
    return derived;
}

pb_ciphertext pb_encrypt_message(const pb_round *round, pb_indices S) {
    pb_ciphertext ct = {0};
    pb_gt mask = round->scheme.encrypt(ct.part, &round->pk, &round->policy, S, &round->setting);
    ct.masked = pb_gt_multiply(round->message, mask);
    return ct;
}

pb_solution pb_solution_for(const pb_round *round, pb_indices S) {
    pb_solution used;
    if (!pb_solve(&used, &round->policy, S)) {
        pb_fail("the attributes held do not satisfy the policy");
    }
    return used;
}

pb_gt pb_unmask(const pb_round *round, const pb_key *key, const pb_ciphertext *ct,
                const pb_solution *used) {
    return pb_gt_divide(ct->masked, round->scheme.decrypt(key->part, ct->part, used));
}
