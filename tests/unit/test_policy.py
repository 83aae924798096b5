from contextlib import suppress
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pairbench.common import InputError
from pairbench.families.abe.workload import AbeRequest
from pairbench.model.policy import (
    MAX_HELD,
    MAX_LEAVES,
    MAX_NESTING,
    MAX_TEXT_BYTES,
    Gate,
    Policy,
    PolicyError,
    bit_of,
    parse_policy,
    read_holds,
)
from pairbench.model.policy.names import quote
from tests.expanded_policies import satisfies
from tests.policies import OPERATORS, evaluate, spell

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
        *((text, "level >= 5") for text in ["level>=5", "5 <= level", "level > 4", "level ≥ 05"]),
        *((text, "level = 5") for text in ["level == 5", "5 = level", "level = 5#32"]),
        *((text, "level <= 4#8") for text in ["level < 5#8", "5 # 8 > level", "level ≤ 4#8"]),
        ("level < 1", "level = 0"),
        ("level <= 255#8", "level >= 0#8"),
        ('"pay grade" > 2 & "7" < 3', '"pay grade" >= 3 and "7" <= 2'),
        ("2 of (a, level > 1, 000)", "2 of (a, level >= 2, 000)"),
        ("n>1&m<3 & a&&b", "n >= 2 and m <= 2 and a and b"),
        ("a or x IN(3 - 9)", "a or (x >= 4 and x <= 8)"),
        *((f"x in {{{ends}}}", "x >= 0#4 and x <= 9#4") for ends in ["0#4-9#4", "0-9#4"]),
        ("in and in in (3-9)", "in and in >= 4 and in <= 8"),
        ("2 of (May, d < jan 3 1970, d >= March 1,1970)", "2 of (May, d <= 1, d >= 59)"),
        ("d = February 29, 2000", "d = 11016"),
        ("A::x and B::y or A :: Not Set", '("A::x" and "B::y") or "A::Not Set"'),
        ("2 of (State::OR, U::Bank of Spain, a)", '2 of ("State::OR", "U::Bank of Spain", a)'),
        ("n > 1 and A::x && b", 'n >= 2 and "A::x" and b'),
        ("cn:a b c 2of3\n d 1of2", "2 of (cn:a, b, c) or d"),
        ("a and 1of2", "a and 1of2"),
        *((text, "not a") for text in ["NOT a", "!a", "! a", "not(a)", "!!!a", "not [not !a]"]),
        ("not (dept: hr)", "not dept:hr"),
        ("!1 and 2", "not 1 and 2"),
        ("not a and b or not c", "(not a and b) or not c"),
        ("not (a and b or c) and d", "(not a or not b) and not c and d"),
        ("not 2 of (a, b, !c, d) or e", "3 of (not a, not b, c, not d) or e"),
        ("NAME@AUTH & !dept : hr@uni & n@uni>4", "NAME@AUTH and not dept:hr@uni and n@uni >= 5"),
        ('not "not" and !A::x && not:x', 'not "not" and not "A::x" and not:x'),
        *((text, "n <= 4 or n >= 6") for text in ["n != 5", "n≠5", "5 != n", "not n = 5"]),
        *((text, "n = 5") for text in ["not n != 5", "not not n = 5"]),
        ("not n >= 5#8 and n != 0 and m != 1#1", "n <= 4#8 and n >= 1 and m = 0#1"),
        ("not x in (3-9) or not y in {0-9}", "x <= 3 or x >= 9 or y >= 10"),
        ("d != Jan 3-5, 1970 and not e > Jan 9, 1970", "(d <= 1 or d >= 5) and e <= 8"),
        (
            '{"children": [{"name": "a b"}, {"name": "or", "children": [{"name": "e\\u0301"},'
            '{"name": "c"}]}], "name": "AND"}',
            '"a b" and (é or c)',
        ),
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
        *((name, name) for name in ["ஆசிரியர்", "ครูใหญ่", "مُعَلِّم", "שָׁלוֹם", "دانش\u200cآموز", "医生"]),
        *((name, name) for name in ["in", "May", "1of2"]),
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
        ("a and not", "without an attribute"),
        *((text, "column 3: .*goes before") for text in ["a not b", "a ! b", "x not in (3-9)"]),
        ("not (a or b and c)", "two readings"),
        ("not level >= 0#8", "column 14: .*none meets its negation"),
        ("dept != hr", "column 6: .*'not dept:hr'"),
        ("dept = hr", "column 6: .*'dept:hr'"),
        *((f"level > {value}", "whole number") for value in ["-1", "1.5", '"5"']),
        ("5 < 7", "a name on one side"),
        ("1 < level < 5", "column 11: .*range"),
        ("level >", "the other side"),
        ("level < 0", "column 9: no number"),
        ("level > 255#8", "no number"),
        ("level > 256#8", "does not fit in 8 bits"),
        pytest.param("level > " + "9" * 5000, "does not fit in 32 bits", id="huge number"),
        *((f"level > 0#{bits}", "from 1 to 64 bits") for bits in [0, 65, 10**20]),
        ("level#8 > 5", "column 6: '#' follows the number"),
        ("room#8", "quote the name"),
        ("2 of (a, level > 1,000)", "without commas"),
        ("a and", "column 6: .*without an attribute"),
        ("a and\nor b", "line 2, column 1"),
        ("(a or b))", "column 9: .*no opening bracket"),
        ("(a or b]", "column 8"),
        ("(a or b", "closing bracket"),
        ("  ", "empty"),
        ('""', "empty"),
        ('a and "b', "never closed"),
        ("a∧b", "column 2: '∧' cannot be used here"),
        *((f"a{unseen} and b", "column 2: .*cannot be used") for unseen in "\u200b\u200d\ufeff"),
        ("a and \u0301b", "column 7: .*cannot be used"),
        ("a and ¬b", "column 7: .*write 'not' or '!'"),
        ("A::x && Not Set::y", "column 9: .*one attribute in Cosmian.*write ! for 'Not'"),
        ("R&D or b", "column 2: .*\"R&D\" in quotes, or 'R and D'"),
        ("Unit::Health and Safety && A::x", "'Unit::Health and Safety' has two readings"),
        ("Unit::Sales & Marketing && A::x", "'Unit::Sales & Marketing' has two readings"),
        ("Sales & Marketing::High", "one attribute in Cosmian"),
        ("Health and Safety::High", "one attribute in Cosmian"),
        ("x in [3-9]", "column 3: .*two readings"),
        ("x in (3, 9)", "leaves out the ends"),
        *((f"x in {ends}", "no value of 'x'") for ends in ["(3-4)", "{9-3}"]),
        ("x in (3#4-9#8)", "different numbers of bits"),
        ("d > June 31, 2021", "column 5: the calendar has no June 31"),
        ("d > June 1, 1969", "dates begin in 1970"),
        ("d > June 1-3, 2021", "give one day"),
        ("d = June 3-1, 2021", "no value of 'd'"),
        *((f"d > {day}", "date as in") for day in ["9 June 2021", "June 9", "2021-06-09"]),
        *((text, "postfix notation") for text in ["a b 1of3", "a b 3of2", "a b c 1of2"]),
        *((text, "postfix notation") for text in ["a b 1of2 c", '"a" "b" 1of2']),
        ("{'name': 'a'}", "column 2: .*rabe's JSON"),
        ('{"OR": [{"ATT": "a"}]}', "rabe's JSON .* 'ATT: a'"),
        ('{"name": "a", "name": "b"}', "rabe's JSON"),
        *(
            (f'{{"name": "{word}", "children": [{children}]}}', "rabe's JSON")
            for word, children in [("or", ""), ("or", '"a"'), ("xor", '{"name": "a"}')]
        ),
        ('{"name": "\\u0000"}', "not text"),
        pytest.param('{"name": ' + "[" * 100_000, "nests too deep", id="deep JSON"),
        ('a and\n"a\0"', "line 2, column 3: .*not text"),
        pytest.param('"\ud800"', "not text", id="lone surrogate"),
    ],
)
def test_a_refusal_gives_the_cause(text, cause):
    with pytest.raises(PolicyError, match=cause):
        parse_policy(text)


def nested(depth):
    """AND and OR in turn, so that no level merges with the next."""
    opening = "".join(f"a{i} {'and' if i % 2 else 'or'} (" for i in range(depth))
    return f"{opening}x {'and' if depth % 2 else 'or'} y{')' * depth}"


def test_a_policy_at_the_limits_is_read_and_solved():
    deep = parse_policy(nested(MAX_NESTING))
    assert parse_policy(deep.text) == deep
    assert read_holds(deep, None).attributes == {"a0"}
    wide = parse_policy(" and ".join(f"a{i}" for i in range(MAX_LEAVES)))
    assert len(read_holds(wide, None).attributes) == MAX_LEAVES


@pytest.mark.parametrize(
    "text",
    [
        nested(MAX_NESTING + 1),
        "(" * 100_000,
        "a&&" * MAX_LEAVES + "a",
        "a" * (MAX_TEXT_BYTES + 1),
        "(" * 600 + "a" + "&&b|c)" * 600,
        " and ".join(f"n{i} = 1" for i in range(MAX_LEAVES // 32 + 1)),
        " or ".join(["(" * 999 + "a" + ")" * 999] * 500),
        "a " * MAX_LEAVES + f"a 1of{MAX_LEAVES + 1}",
        '"a' + "\u0301\u0316" * 16 + '"',
        "!" * 100_000 + "a",
    ],
    ids=[
        *("nesting", "brackets alone", "leaves", "bytes", "nesting once written out", "bits"),
        *("brackets in all", "postfix", "accents", "nots"),
    ],
)
def test_a_policy_past_a_limit_is_refused(text):
    with pytest.raises(InputError, match="limit of"):
        parse_policy(text)


def test_a_policy_with_every_leaf_and_gate_in_brackets_is_within_the_limits():
    terms = [f"(a{i})" for i in range(MAX_LEAVES)]
    while len(terms) > 1:
        terms = [f"({' or '.join(terms[at : at + 2])})" for at in range(0, len(terms), 2)]
    assert parse_policy(terms[0]).size == MAX_LEAVES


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


@seeded
@given(trees(st.sampled_from("abcde")))
def test_satisfaction_and_the_smallest_set_agree_with_trying_every_set(tree):
    policy = parse_policy(build(tree).text)
    sets = [set(held) for size in range(6) for held in combinations("abcde", size)]
    assert [satisfies(policy, held) for held in sets] == [evaluate(tree, held) for held in sets]
    smallest = read_holds(policy, None).attributes
    assert evaluate(tree, smallest)
    assert len(smallest) == min(len(held) for held in sets if evaluate(tree, held))


def test_a_policy_with_too_many_repeats_to_search_still_gets_a_satisfying_set():
    policy = parse_policy(" and ".join(f"(a{i} or a{i + 1})" for i in range(60)))
    assert satisfies(policy, read_holds(policy, None).attributes)


@seeded
@given(trees(st.text("ab=1 é\"'“”:,|&()\\\n", min_size=1, max_size=4) | st.just("or")))
def test_any_names_survive_the_public_form_of_a_workload(tree):
    held = [quote(name) for name in build(tree).attributes]
    workload = AbeRequest(policy=build(tree).text, holds=held).canonical({})
    assert workload.policy == build(tree)
    assert AbeRequest(**workload.fields).canonical({}) == workload
    for separator in ["\n", ", ", "|"]:
        joined = separator.join(workload.fields["holds"])
        assert AbeRequest(policy=workload.policy.text, holds=joined).canonical({}) == workload


WORDS = ["a", "2", "300", "#4", "and", "or", "of", "not", ">=", *"()[],\"'“”:&|!<=# \n"]
WORDS += ["::", "in (1-5)", "May 1, 2020", "1of2", "{", "}", "\u0301", "!=", "≠", "@"]
NOISE = st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join) | st.text(max_size=20)
COMPARISONS = st.tuples(st.sampled_from("xy"), st.sampled_from(list(OPERATORS)), st.integers(1, 6))


def spliced(text, at, length, piece):
    at %= len(text)
    return text[:at] + piece + text[at + length :]


# Most noise fails at once, so these are good policies with one slip.
SLIPS = st.builds(
    spliced,
    trees(st.sampled_from(["a", "b:c@u", "!a", "not b", '"d e"', "x < 5#8", "3 != y"])).map(spell),
    st.integers(0, 200),
    st.integers(0, 3),
    st.sampled_from(["", "\0", *WORDS]),
)


@settings(seeded, max_examples=600)
@given(NOISE | SLIPS, st.none() | NOISE)
def test_any_text_is_read_whole_or_refused_with_the_parsers_own_error(text, holds):
    policy = None
    with suppress(PolicyError):
        policy = parse_policy(text)
    if policy:
        assert parse_policy(policy.text) == policy
        with suppress(InputError):
            assert satisfies(policy, read_holds(policy, holds).attributes)


def bits(name, value, width):
    return set(parse_policy(f"{name} = {value}#{width}").attributes)


@pytest.mark.parametrize("sign", OPERATORS)
def test_a_comparisons_bits_admit_exactly_the_numbers_that_it_does(sign):
    for bound in range(16):
        admitted = [value for value in range(16) if OPERATORS[sign](value, bound)]
        if not admitted:
            continue
        policy = parse_policy(f"n {sign} {bound}#4")
        assert [v for v in range(16) if satisfies(policy, bits("n", v, 4))] == admitted
        assert not satisfies(policy, bits("m", admitted[0], 4))
        assert policy.size == len(policy.leaves)


@pytest.mark.parametrize(
    ("text", "leaves"),
    [("level >= 5", 32), ("level >= 8", 29), ("level = 5", 32), ("level < 5#8", 8), ("n < 4#8", 6)],
)
def test_a_comparison_has_a_leaf_for_each_bit_that_matters(text, leaves):
    policy = parse_policy(text)
    assert len(policy.leaves) == leaves
    assert {bit_of(leaf).name for leaf in policy.leaves} == {text.split()[0]}


@seeded
@given(trees(st.sampled_from("ab") | COMPARISONS))
def test_a_default_key_with_numbers_is_as_small_as_any_real_key(tree):
    policy = parse_policy(spell(tree))
    numbers = [None, *range(8)]
    keys = [
        {name: value for name, value in zip("abxy", values, strict=True) if value is not None}
        for values in product([None, True], [None, True], numbers, numbers)
    ]
    sizes = [sum(3 if name in "xy" else 1 for name in key) for key in keys if evaluate(tree, key)]
    if not sizes:
        with pytest.raises(InputError, match="contradict"):
            read_holds(policy, None)
        return
    held = read_holds(policy, None)
    assert satisfies(policy, held.attributes)
    assert len(held.attributes) == min(sizes)
    assert read_holds(policy, held.texts) == held


@pytest.mark.parametrize(
    "holds",
    [
        ["Ward Nurse", "dept:hr", "level = 7"],
        ['"Ward Nurse"', " dept: hr ", "", "level==7#8", "level = 7"],
        "Ward Nurse, dept:hr, level=7",
        '|"Ward Nurse"|dept:hr|"level" = 7|',
        "level = 7\r\n\r\ndept : hr\r\n“Ward Nurse”\r\n",
        "['Ward Nurse', 'dept:hr', 'level = 7']",
        '[\n  "Ward Nurse",\n  "dept:hr",\n  "level=7",\n]\n',
        "('Ward Nurse', 'dept:hr', 'level = 7')",
        "{'Ward Nurse', 'dept:hr', 'level = 7'}",
        "[Ward Nurse, dept:hr, level = 7]",
    ],
)
def test_held_attributes_are_read_however_they_are_listed(holds):
    held = read_holds(parse_policy('"Ward Nurse" and dept:hr and level >= 5#8'), holds)
    assert held.texts == ["Ward Nurse", "dept:hr", "level = 7#8"]
    assert len(held.attributes) == 2 + 8


def test_held_names_may_have_brackets_apostrophes_and_equals_signs():
    held = read_holds(parse_policy("a"), "[x], a, O'Neil, cn=host1, स्तर = 5, [y]")
    assert held.texts == ["a", "O'Neil", "[x]", "[y]", "cn=host1", '"स्तर" = 5']


def test_a_list_reads_numbers_and_dates_as_text_does():
    policy = parse_policy('"pay grade" > 2 and d > May 1, 2020')
    held = read_holds(policy, ["pay grade = 3", "d = May 2, 2020"])
    assert held.texts == ["d = 18384", '"pay grade" = 3']


@pytest.mark.parametrize("inside", ["a or b", "n>=5", "2 of (a,b,c)", "a b 1of2", "A::x&&B::y"])
def test_a_policy_in_shell_quotes_is_refused_unless_that_name_is_held(inside):
    policy = parse_policy(f"'{inside}'")
    with pytest.raises(InputError, match=r"^policy: the quotes round the whole policy"):
        read_holds(policy, None)
    assert read_holds(policy, [inside]).attributes == {inside}


@pytest.mark.parametrize("name", ["R&D", "Ward Nurse", "or", "Chief of Staff", "cn=bob"])
def test_one_quoted_name_is_a_policy(name):
    assert read_holds(parse_policy(f"'{name}'"), None).attributes == {name}


def test_held_names_that_look_like_something_else_are_written_so_that_they_read_back():
    policy = parse_policy("a or n > 1#4")
    held = read_holds(policy, ["a", '"b = 1"', '"c: d"', "n = 2#32", '"e = 1#99"'])
    assert held.texts == ["a", '"b = 1"', '"c: d"', '"e = 1#99"', "n = 2#32"]
    assert read_holds(policy, held.texts) == held


@pytest.mark.parametrize(
    ("holds", "cause"),
    [
        ("level = 7", "do not satisfy the policy. Add attributes"),
        ("Doctor, level = 7", "'Doctor' differs only in case from its 'doctor'"),
        ("doctor, Level = 7", "'Level' differs only in case from its 'level'"),
        ("doctor, level = 4", "'level = 4#8' does not meet its 'level >= 5#8'"),
        ("doctor, level = 7#32", "'level = 7' does not meet its 'level >= 5#8'"),
        ("doctor, level", "give a value, as in 'level = 5'"),
        ("doctor, level = 4, level = 1", "one number two values"),
        ("doctor, level = 7,000", "write 'level = 7,000' without commas"),
        ("doctor, level = 7,5", "write 'level = 7,5' without commas"),
        ("doctor; level = 7", "'doctor; level = 7' could be one name, or a piece of a list"),
        ("'doctor|level=7'", "no quotes round the list"),
        *(
            (f"doctor, level = 7, {more}", "could be one name, or a piece of a list")
            for more in ["a\tb", "A::x && B::y", "x = ['a', 'b']", "'a' 'b'", "(a, b)", "b]"]
        ),
        ("{'doctor': 1, 'level': 7}", "piece of a list"),
        ("|doctor|level=7|Name:Roe,Jo|", "'Name:Roe,Jo' is one attribute in OpenABE"),
        *(
            (f"doctor, level = 7, d {value}", "could be a name or a value")
            for value in ["= 1.5", "= 2021-06-09", "= Juni 9, 2021", "= May 1-3, 2021", ">= 5"]
        ),
        ("doctor, level = 7, d = Feb 30, 2021", "the calendar has no Feb 30"),
        ("nurse doctor, level = 7", "'nurse doctor' is read as one name"),
        ("doctor, level = -7", "Write a number as in"),
        ("doctor, level = 256", "does not fit in 8 bits"),
        pytest.param([f"n{i} = 1" for i in range(MAX_HELD // 32 + 1)], "its bits", id="bits"),
        pytest.param([f"n{i}" for i in range(MAX_HELD + 1)], "limit of", id="names"),
    ],
)
def test_held_attributes_that_cannot_open_the_policy_are_refused_with_the_cause(holds, cause):
    with pytest.raises(InputError, match=cause):
        read_holds(parse_policy("doctor and level >= 5#8"), holds)
