from contextlib import suppress
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pairbench.errors import InputError
from pairbench.policy import MAX_LEAVES, MAX_NESTING, MAX_TEXT_BYTES, Gate, Policy, parse_policy
from pairbench.workloads import WorkloadRequest

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        *((f"a {word} b", "a and b") for word in ["and", "AND", "And", "&", "&&"]),
        *((f"a {word} b", "a or b") for word in ["or", "OR", "Or", "|", "||"]),
        ("[a\n\tand  ((b))]", "a and b"),
        ("“a”&\u2018b\u2019", "a and b"),
        ("(a and b) and (c and d)", "a and b and c and d"),
        ("a and b or c", "(a and b) or c"),
        ("2 OF (a, b, c or d)", "2 of (a, b, (c or d))"),
        ("3 of (a, b, c)", "a and b and c"),
        ("1 of (a, b) or c", "a or b or c"),
        ("1 of (a)", "a"),
        ("(a and b) or (c and b)", "(a and b) or (c and b)"),
    ],
)
def test_one_tree_has_one_text(text, canonical):
    assert parse_policy(text).text == canonical
    assert parse_policy(text) == parse_policy(canonical)


def test_a_chain_is_one_gate():
    assert parse_policy("a and b and c").nodes == (Gate(3, 3), "a", "b", "c")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        *((name, name) for name in ["staff_2", "dept:hr", "ops/eu-west.1", "bo+x@example.org"]),
        *((name, name) for name in ["médecin", "oracle", "android", "notary", "or:x", "7", "Ab"]),
        ("dept: hr", "dept:hr"),
        ("me\u0301decin", "médecin"),
        ('"Ward Nurse"', "Ward Nurse"),
        ('"R&D"', "R&D"),
        ('"and"', "and"),
        (r'"CORP\admin"', r"CORP\admin"),
        ('"5"" disk"', '5" disk'),
    ],
)
def test_a_name_is_one_attribute(text, name):
    assert parse_policy(text).nodes == (name,)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a or b and c", r"column 8: .*'\(a or b\) and c' in Charm, 'a or \(b and c\)'"),
        ("a and b or c and d", "two readings"),
        ("0 of (a, b, c)", "from 1 to 3, not 0"),
        ("4 of (a, b, c)", "from 1 to 3, not 4"),
        pytest.param("9" * 5000 + " of (a, b)", "from 1 to 2", id="huge threshold"),
        ("Ward Nurse", 'column 6: .*"Ward Nurse"'),
        ("not a", "non-monotone"),
        ("b and !a", "column 7: .*non-monotone"),
        *((text, "comparisons") for text in ["level >= 5", "5 <= level", "level = 5", "l < 5#8"]),
        ("a and", "column 6: .*without an attribute"),
        ("a and\nor b", "line 2, column 1"),
        ("(a or b))", "column 9: .*no opening bracket"),
        ("(a or b]", "column 8"),
        ("(a or b", "closing bracket"),
        ("  ", "empty"),
        ('""', "empty"),
        ('a and "b', "never closed"),
        ("a∧b", "cannot be used here"),
        ('"a\0"', "not text"),
        pytest.param('"\ud800"', "not text", id="lone surrogate"),
    ],
)
def test_a_refusal_gives_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_policy(text)


def nested(depth):
    """AND and OR in turn, so that no level merges with the next."""
    opening = "".join(f"a{i} {'and' if i % 2 else 'or'} (" for i in range(depth))
    return f"{opening}x {'and' if depth % 2 else 'or'} y{')' * depth}"


def test_a_policy_at_the_limits_is_read_and_solved():
    deep = parse_policy(nested(MAX_NESTING))
    assert parse_policy(deep.text) == deep
    assert deep.smallest_satisfying_set() == {"a0"}
    wide = parse_policy(" and ".join(f"a{i}" for i in range(MAX_LEAVES)))
    assert len(wide.smallest_satisfying_set()) == MAX_LEAVES


@pytest.mark.parametrize(
    "text",
    [
        nested(MAX_NESTING + 1),
        "(" * 100_000,
        "a&" * MAX_LEAVES + "a",
        "a" * (MAX_TEXT_BYTES + 1),
        "(" * 600 + "a" + "&b|c)" * 600,
    ],
    ids=["nesting", "brackets alone", "leaves", "bytes", "nesting once written out"],
)
def test_a_policy_past_a_limit_is_refused(text):
    with pytest.raises(InputError, match="limit of"):
        parse_policy(text)


def trees(names):
    def gates(below):
        return st.lists(below, min_size=1, max_size=4).flatmap(
            lambda children: st.tuples(st.integers(1, len(children)), st.just(children))
        )

    return st.recursive(names, gates, max_leaves=12)


def build(tree):
    return (
        Policy((tree,)) if isinstance(tree, str) else Policy.gate(tree[0], [*map(build, tree[1])])
    )


def evaluate(tree, held):
    if isinstance(tree, str):
        return tree in held
    return sum(evaluate(child, held) for child in tree[1]) >= tree[0]


@seeded
@given(trees(st.sampled_from("abcde")))
def test_satisfaction_and_the_smallest_set_agree_with_trying_every_set(tree):
    policy = parse_policy(build(tree).text)
    sets = [set(held) for size in range(6) for held in combinations("abcde", size)]
    assert [policy.satisfied_by(held) for held in sets] == [evaluate(tree, held) for held in sets]
    smallest = policy.smallest_satisfying_set()
    assert evaluate(tree, smallest)
    assert len(smallest) == min(len(held) for held in sets if evaluate(tree, held))


def test_a_policy_with_too_many_repeats_to_search_still_gets_a_satisfying_set():
    policy = parse_policy(" and ".join(f"(a{i} or a{i + 1})" for i in range(60)))
    assert policy.satisfied_by(policy.smallest_satisfying_set())


@seeded
@given(trees(st.text("ab é\"'“”:,|&()\\\n", min_size=1, max_size=4) | st.just("or")))
def test_any_names_survive_the_public_form_of_a_workload(tree):
    workload = WorkloadRequest(policy=build(tree).text).canonical()
    assert workload.policy == build(tree)
    assert WorkloadRequest(**workload.fields).canonical() == workload


WORDS = ["a", "2", "and", "or", "of", "not", *"()[],\"'“”:&|!<= \n"]


@seeded
@given(st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join) | st.text(max_size=20))
def test_any_text_is_read_whole_or_refused_with_the_parsers_own_error(text):
    policy = None
    with suppress(InputError):
        policy = parse_policy(text)
    assert policy is None or parse_policy(policy.text) == policy
