"""The attribute-based schemes that are written in C."""

import random
from collections import Counter, defaultdict
from dataclasses import replace

import pytest

from pairbench.families.abe.workload import AbeWorkload
from pairbench.model.policy import Comparison, Holds, parse_policy
from pairbench_worker.protocol import CHECK_ONLY, request
from tests.native.programs import ARITHMETICS, CATALOG, MAIN_CURVES, SHARINGS, Answer, covering
from tests.policies import OPERATORS, evaluate, label, spell

PLACEMENTS = {
    "wat11-i": 8,
    "wat11-iv": 4,
    "rw13": 16,
    "ac17": 8,
    "ac17-lu": 4,
    "wat11-z": 2,
    "tkn20": 2,
}
EVERY_SCHEME = [s.id for s in CATALOG.schemes.values() if s.family in ("cp-abe", "kp-abe")]
EVERY_WAY = {"variants": "all", "arithmetic": ARITHMETICS, "sharing": SHARINGS}
POLICIES = [
    {"policy": "a or b or c", "holds": ["c"]},
    {"policy": "(a or b) and (a or c) and (b or d)", "holds": ["a", "d", "spare"]},
    {"policy": "3 of (a, b, c, a and d, 2 of (b, e, f)) or (g and h)", "holds": list("abdf")},
    {"policy": 'médecin and "R&D" and médecin', "universe_size": 7},
]


def assert_arithmetics_agree(rounds):
    dumps = defaultdict(list)
    for cell, answer in rounds.items():
        dumps[str(cell.placement), cell.sharing, cell.workload.id].append(answer.dump)
    for plain, reference, tuned in dumps.values():
        assert {part for part, _ in plain} >= {"public", "key", "ciphertext"}
        assert plain == reference == tuned


def covering_rounds(programs, scheme, workloads):
    """Every placement, and every workload under both sharings. Each build pairs them up anew."""
    cells = programs.cells(schemes=scheme, workloads=workloads, **EVERY_WAY)
    shift = 2 * MAIN_CURVES.index(programs.curve.id) + programs.sanitize
    rounds = programs.rounds_of(covering(cells, shift))
    assert len({str(cell.placement) for cell in rounds}) == PLACEMENTS[scheme]
    assert len({(cell.sharing, cell.workload.id) for cell in rounds}) == 2 * len(workloads)
    for cell, answer in rounds.items():
        answer.assert_formulas_hold(cell)
    return rounds


@pytest.mark.parametrize("scheme", PLACEMENTS)
def test_every_placement_decrypts_and_the_arithmetics_give_identical_bytes(on_main_curves, scheme):
    on_main_curves.build(*PLACEMENTS)
    sizes = [{"attributes": n} for n in (1, 2, 10)]
    assert_arithmetics_agree(covering_rounds(on_main_curves, scheme, sizes))


def test_every_scheme_decrypts_on_the_other_curves(on_other_curves):
    """Between them, these variants have each scheme's attributes in both groups."""
    sweep = {"variants": ["OK", "FA"], "arithmetic": ARITHMETICS, "workloads": POLICIES[2]}
    rounds = on_other_curves.rounds(schemes=list(PLACEMENTS), **sweep)
    assert len(rounds) == len(PLACEMENTS) * 2 * 3
    assert_arithmetics_agree(rounds)


@pytest.mark.parametrize("scheme", PLACEMENTS)
def test_thresholds_and_repeated_attributes_decrypt_in_every_placement(on_bn254, scheme):
    assert_arithmetics_agree(covering_rounds(on_bn254, scheme, POLICIES))


@pytest.mark.parametrize("scheme", ["wat11-iv", "ac17"])
def test_the_arithmetics_agree_on_a_batch_of_several_chunks(on_bn254, scheme):
    sweep = {"variants": "FA", "arithmetic": ARITHMETICS, "sharing": "tree"}
    assert_arithmetics_agree(
        on_bn254.rounds(schemes=scheme, workloads={"attributes": 300}, **sweep)
    )


def test_the_catalog_has_no_scheme_that_these_tests_miss():
    assert {name for name in EVERY_SCHEME if not CATALOG.schemes[name].generated} == set(PLACEMENTS)


def test_another_seed_gives_other_keys_and_ciphertexts(on_bn254):
    (cell,) = on_bn254.cells(schemes="rw13", variants="OE", workloads={"attributes": 2})
    first, second = on_bn254.round(cell, seed=1), on_bn254.round(cell, seed=2)
    assert all(first.dump[part] != second.dump[part] for part in first.dump)


@pytest.mark.parametrize("scheme", ["ac17", "ac17-lu"])
def test_rows_of_one_attribute_do_not_share_their_randomness(on_bn254, scheme):
    """If they did, C_1 - C_2 would be (lambda_1 - lambda_2) b, with no attribute to hide it."""
    answer = on_bn254.one(schemes=scheme, variants="OE", workloads={"policy": "a or a or b"})
    assert len(set(answer.dump["ciphertext", "D_l"]["hex"])) == 2
    assert len(set(answer.dump["ciphertext", "C_j"]["hex"])) == 3


# Labels repeat, in rows of both kinds. The rows used have the use numbers 0, 1 and 3 of 0 to 3.
MIXED_ROWS = {
    "policy": "d:x and not d:y and (d:z or d:x) and 2 of (not e:x, f:x, not g:x)",
    "holds": ["d:x", "e:z", "f:x", "h:x"],
}


def test_tkn20_has_its_known_counts_on_mixed_rows_in_every_way(on_main_curves):
    rounds = on_main_curves.rounds(schemes="tkn20", workloads=[MIXED_ROWS], **EVERY_WAY)
    assert len(rounds) == 2 * 3 * 2
    assert_arithmetics_agree(rounds)
    for cell, answer in rounds.items():
        answer.assert_formulas_hold(cell)
        made = (answer.operations[o]["output"] for o in ("setup", "keygen", "encrypt"))
        assert [each["g1"] + each["g2"] for each in made] == [
            14,
            4 * 4 + 7,
            3 * (7 + 3) + 4 * 4 + 4,
        ]
        assert answer.counts("encrypt")[f"{cell.placement['C_j']}_hashes"] == 12 * 4
        assert answer.counts("decrypt")["pairings"] == 4 * 3 + 7


def test_tkn20s_prf_key_changes_only_the_elements_of_attributes(optimised):
    """What the PRF gives cancels in decryption, so only a key's bytes show it."""
    drawn = "[prf_key] = pb_random(1)"
    other = optimised.add_faulty("tkn20", drawn, "[prf_key] = pb_negative(pb_random(1))")
    (cell,) = optimised.cells(schemes="tkn20", variants="OE", workloads={"attributes": 2})
    own = optimised.round(cell).dump
    edited = Answer(optimised.run(other, stdin=request(cell, 1, CHECK_ONLY, dump=True)).stdout).dump
    changed = {name for part, name in own if own[part, name] != edited[part, name]}
    assert changed == {"prf_key", "K_a.1", "K_a.2", "K_a.3", "K_a.4"}


def random_tree(rng, depth, names, negates):
    if negates and rng.random() < 0.25:
        return "not", random_tree(rng, depth, names, negates)
    if depth == 0 or (depth < 3 and rng.random() < 0.5):
        compared = (rng.choice("xy"), rng.choice(list(OPERATORS)), rng.randint(1, 6))
        return compared if rng.random() < 0.25 else rng.choice(names)
    children = [random_tree(rng, depth - 1, names, negates) for _ in range(rng.randint(2, 4))]
    return rng.randint(1, len(children)), children


@pytest.mark.parametrize("scheme", EVERY_SCHEME)
def test_decryption_succeeds_exactly_when_plain_evaluation_says_so(on_bn254, scheme):
    """A sweep refuses attributes that fall short, so these workloads are made without one. Even a
    one-use scheme must decrypt them: a repeated attribute costs it only its security."""
    on_bn254.build(*EVERY_SCHEME)
    rng, negation = random.Random(scheme), CATALOG.schemes[scheme].properties.negation
    negates = negation != "none"
    universe = ["a:1", "a:2", "b:1", "b:2", "c:1"] if negates else list("abcde")
    cells = on_bn254.cells(schemes=scheme, variants="all", arithmetic=ARITHMETICS)
    outcomes = Counter()
    for seed in range(20):
        tree = random_tree(rng, 3, universe, negates)
        names = rng.sample([*universe, "z"], rng.randint(1, 5))
        if negation == "ot":
            names = list({label(name): name for name in names}.values())
        numbers = {name: rng.randrange(8) for name in "xy" if rng.random() < 0.8}
        entries = [*names, *(Comparison(name, "=", value, 3) for name, value in numbers.items())]
        workload = AbeWorkload(Holds(parse_policy(spell(tree)), frozenset(entries)), None)
        expected = evaluate(tree, dict.fromkeys(names) | numbers, negation)
        outcomes[expected] += 1
        both = [replace(rng.choice(cells), sharing=each, workload=workload) for each in SHARINGS]
        # Sanitized programs are slow, so they take one run in four.
        for cell in both[seed % 4 : seed % 4 + 1] if on_bn254.sanitize else both:
            done = on_bn254.run(scheme, stdin=request(cell, seed, CHECK_ONLY))
            refusal = "" if expected else "the attributes held do not satisfy the policy\n"
            assert (done.stderr, '"checked": true' in done.stdout) == (refusal, expected), str(cell)
    assert min(outcomes[True], outcomes[False]) >= 3


def test_a_delegated_key_has_only_the_attributes_kept_and_no_element_of_its_parent(on_bn254):
    """The round's own checks decrypt with it, and force one that lacks a needed attribute."""
    workload = {"policy": "a and (b or c)", "holds": ["a", "b", "c", "d"]}
    for answer in on_bn254.rounds(schemes="wat11-z", variants="all", workloads=workload).values():
        parent, derived = (
            [point for name in ("K", "L", "K_a") for point in answer.dump[part, name]["hex"]]
            for part in ("key", "delegated")
        )
        assert (len(parent), len(derived)) == (2 + 4, 2 + 2)
        assert set(parent).isdisjoint(derived)
