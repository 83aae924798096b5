import pytest

from pairbench.common import InputError
from pairbench.comparisons.goals import read_goal
from tests.synthetic import CATALOG

FAMILY = CATALOG.families["cp-abe"]


@pytest.mark.parametrize(
    "text",
    [
        "keygen=1,encrypt=10,decrypt=1000",
        " Decrypt = 1e3 ; KeyGen=1.0; encrypt=10; ",
        "keygen:1 encrypt:10 decrypt:1,000",
        "key gen=1, encrypt=10, decrypt=1000, setup=0",
        '{"keygen": 1, "encrypt": 10, "decrypt": 1000}',
    ],
)
def test_weights_as_people_type_them_are_one_goal(text):
    goal = read_goal(FAMILY, text)
    assert goal.weights == {"keygen": 1, "encrypt": 10, "decrypt": 1000}
    assert goal == read_goal(FAMILY, goal.id)


@pytest.mark.parametrize(
    ("text", "goal"),
    [
        ("od", "OD"),
        ("decrypt", "OD"),
        ("Setup", "setup"),
        ("Smallest key", "smallest-key"),
        ("ciphertext", "smallest-ciphertext"),
        ("public-key", "smallest-public-key"),
    ],
)
def test_a_goal_is_named_by_its_id_its_operation_or_its_size(text, goal):
    assert read_goal(FAMILY, text).id == goal


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("decrpyt=1", "Did you mean decrypt"),
        ("decrypt=-1", "weight of decrypt"),
        ("decrypt=nan", "weight of decrypt"),
        ("decrypt=1e99", "weight of decrypt"),
        ("decrypt=", "weight of decrypt"),
        ("decrypt=1,0000", "is not a weight"),
        ("decrypt=0", "every weight is 0"),
        ("decrypt=1,decrypt=2", "two weights"),
        ("keygen,decrypt=1", "is not a weight"),
        ("smalest-key", "Did you mean smallest-key"),
        ("a" * 100_000 + "=", "at most 500"),
    ],
)
def test_a_goal_that_cannot_be_read_gets_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_goal(FAMILY, text)
