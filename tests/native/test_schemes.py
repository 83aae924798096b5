from collections import defaultdict

import pytest

from tests.native.programs import ARITHMETICS, CATALOG, SHARINGS

PLACEMENTS = {"wat11-i": 8, "wat11-iv": 4, "rw13": 16, "ac17": 8, "ac17-lu": 4}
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


@pytest.mark.parametrize("scheme", PLACEMENTS)
def test_every_placement_decrypts_and_the_arithmetics_give_identical_bytes(on_each_curve, scheme):
    sizes = [{"attributes": n} for n in (1, 2, 10)]
    rounds = on_each_curve.rounds(schemes=scheme, workloads=sizes, **EVERY_WAY)
    assert len(rounds) == PLACEMENTS[scheme] * 3 * 2 * 3
    assert_arithmetics_agree(rounds)


@pytest.mark.parametrize("scheme", PLACEMENTS)
def test_thresholds_and_repeated_attributes_decrypt_in_every_placement(on_bn254, scheme):
    assert_arithmetics_agree(on_bn254.rounds(schemes=scheme, workloads=POLICIES, **EVERY_WAY))


@pytest.mark.parametrize("scheme", ["wat11-iv", "ac17"])
def test_the_arithmetics_agree_on_a_batch_of_several_chunks(on_bn254, scheme):
    sweep = {"variants": "FA", "arithmetic": ARITHMETICS, "sharing": "tree"}
    assert_arithmetics_agree(
        on_bn254.rounds(schemes=scheme, workloads={"attributes": 300}, **sweep)
    )


def test_the_catalog_has_no_scheme_that_these_tests_miss():
    assert set(CATALOG.schemes) == set(PLACEMENTS)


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
