"""Circuit files, and the circuits that policies and distances compile to."""

import random
import re
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pairbench.common import InputError
from pairbench.families.key_exchange.bristol import read_circuit
from pairbench.families.key_exchange.circuit import Circuit
from pairbench.families.key_exchange.distance import bits_at, compile_distance
from pairbench.families.key_exchange.policies import bits_held, compile_policy
from pairbench.model.policy import Comparison, Holds, parse_policy
from tests.expanded_policies import satisfies
from tests.pasted_input import COMMENTED

# With the inputs a, b and c: (NOT (a AND b) XOR c) AND a.
FILE = """\
7 11
2 2 1
1 1

2 1 0 1 5 AND
1 1 5 3 INV
2 1 3 2 4 XOR
1 1 1 6 EQ
1 1 0 7 EQW
4 2 4 7 6 6 8 9 MAND
2 1 8 9 10 AND
"""
CANONICAL = read_circuit(FILE.encode())


def test_a_file_with_every_kind_of_gate_computes_its_function():
    circuit = Circuit(CANONICAL)
    assert (circuit.inputs, circuit.gates, circuit.and_gates) == (3, 8, 4)
    for a, b, c in product((0, 1), repeat=3):
        assert circuit.accepts([a, b, c]) == ((1 - a * b) ^ c) & a


@pytest.mark.parametrize(
    "saved",
    [
        FILE.replace("\n", "\r\n"),
        FILE.replace("\n", "\r"),
        "\n \n" + FILE.replace("\n", "\n\n"),
        FILE.replace("\n", "  \n"),
        FILE.replace(" ", "\t"),
        FILE.replace(" ", "\u00a0"),
        FILE.lower(),
        "# 7 gates\n" + FILE.replace("\n", " // é AND 1\n"),
        FILE.replace("XOR\n", "XOR#1\n#1 1 5 3 INV\n"),
        FILE.rstrip(),
        "\ufeff" + FILE,
        FILE.replace("1 5 AND", "1 3 AND").replace("5 3 INV", "3 5 NOT").replace("3 2 4", "5 2 4"),
    ],
)
def test_a_file_reads_the_same_however_it_is_saved(saved):
    assert read_circuit(saved.encode()) == CANONICAL


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (FILE, "", "line 1: a Bristol Fashion file"),
        ("7 11", "My adder\n7 11", "line 1: .* This one has 'My adder'"),
        ("7 11", "8 11", "line 11: the file ends after 7 gates of the 8"),
        ("7 11", "6 11", "line 11: there are more gates than the 6"),
        ("7 11", "7 12", "line 11: no gate writes the output, which is the last wire, 11"),
        ("7 11", "7 10", "line 11: there is no wire 10: the last is 9"),
        ("7 11", "7 2", "line 2: 3 inputs do not fit"),
        ("7 11", "5000001 11", "line 1: 5,000,001 gates are past the limit of 5,000,000"),
        ("7 11", "7 9999999999", "line 1: 9,999,999,999 wires"),
        ("7 11", f"7 {'9' * 5000}", "line 1: a count or a wire's number"),
        ("2 2 1\n", "1 0\n", "line 2: a policy has 1 to 10,000 inputs, not 0"),
        ("2 2 1\n1 1\n", "2 2 1\n", "line 4: the number of output values .* older Bristol"),
        ("2 2 1\n", "32 32 1\n", "line 2: the number of input values"),
        ("1 1\n\n", "1 64\n\n", "line 3: 64 output bits do not fit in the 8 wires"),
        ("1 1\n\n", "1 0\n\n", "line 3: a circuit has 1 to 10,000 output bits, not 0"),
        ("4 XOR", "4 NAND", "line 7: 'NAND' is not a gate"),
        ("3 2 4 XOR", "3 4 XOR", "line 7: this gate is written `2 1 A B OUT XOR`"),
        ("3 2 4 XOR", "3 -2 4 XOR", "line 7: a count or a wire's number belongs where '-2' is"),
        ("3 2 4 XOR", "3 9 4 XOR", "line 7: wire 9 is read before"),
        ("3 2 4 XOR", "3 4 4 XOR", "line 7: wire 4 is read before"),
        ("3 2 4 XOR", "3 2 5 XOR", "line 7: wire 5 is written twice"),
        ("3 2 4 XOR", "3 2 1 XOR", "line 7: wire 1 is an input"),
        ("1 6 EQ", "2 6 EQ", "line 8: the constant of an EQ is 0 or 1"),
        ("4 2 4 7 6", "4 2 4 8 6", "line 10: wire 8 is read before"),
        ("4 2 4 7 6", "4 2 4 6", "line 10: this gate is written `2k k"),
    ],
)
def test_a_malformed_file_is_refused_with_its_line(old, new, message):
    with pytest.raises(InputError, match=f"^{message}"):
        read_circuit(FILE.replace(old, new).encode())


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_file_in_another_encoding_is_told_which_is_read(encoding):
    with pytest.raises(InputError, match="Save it as UTF-8"):
        read_circuit(f"{FILE}# é".encode(encoding))


def test_a_commented_file_is_the_and_of_three_bits():
    circuit = Circuit(read_circuit(COMMENTED))
    assert [bits for bits in product((0, 1), repeat=3) if circuit.accepts(bits)] == [(1, 1, 1)]


def test_each_output_bit_is_the_circuit_that_has_only_that_one():
    gates = "2 1 0 1 {} XOR\n2 1 0 1 {} AND\n"
    both = Circuit(read_circuit(f"2 4\n1 2\n2 1 1\n{gates.format(2, 3)}".encode()))
    assert (both.gates, both.and_gates, len(both.outputs)) == (2, 1, 2)
    for bit, wires in enumerate([(3, 2), (2, 3)]):
        alone = read_circuit(f"2 4\n1 2\n1 1\n{gates.format(*wires)}".encode())
        assert both.with_output(bit).data == alone


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.integers(0, len(FILE)), st.integers(0, 3), st.text("0123456789 \n-_ANDX²\0", max_size=3))
def test_a_damaged_file_is_refused_or_is_a_circuit(start, length, inserted):
    try:
        circuit = Circuit(read_circuit((FILE[:start] + inserted + FILE[start + length :]).encode()))
    except InputError as error:
        assert str(error).startswith("line ")
    else:
        assert circuit.accepts([1] * circuit.inputs) in (True, False)


def outcome(text):
    try:
        return read_circuit(text.encode())
    except InputError as error:
        return str(error)


@pytest.mark.parametrize(("gates", "files"), [(6, 600), (20_000, 3)])
def test_common_lines_read_in_blocks_as_they_do_one_at_a_time(gates, files):
    """A no-break space keeps a line out of the quick way. Most files have one wrong number."""
    draw, kinds = random.Random(2), set()
    for number in range(files):
        wires = [0, 1, *draw.sample(range(2, gates + 1), gates - 1), gates + 1]
        rows = [[gates, gates + 2], [1, 2], [1, 1]]
        for place, out in enumerate(wires[2:], 2):
            a, b = wires[draw.randrange(place)], wires[draw.randrange(place)]
            forms = [2, 1, a, b, out, "XOR"], [2, 1, a, b, out, "and"], [1, 1, a, out, "INV"]
            rows.append(draw.choice(forms))
        if number % 3:
            row = draw.choice([rows[0], *rows[3:]])
            row[draw.randrange(len(row) - 1)] = draw.randrange(gates + 4)
        text = "".join(" ".join(map(str, row)) + draw.choice(["\n", " \n\n"]) for row in rows)
        found = outcome(text)
        assert found == outcome(text.replace("\n", "\u00a0\n"))
        kinds.add(type(found))
    assert kinds == {bytes, str}


def test_a_file_that_is_cut_short_is_refused_with_its_line():
    whole = "2 4\n1 2\n1 1\n2 1 0 1 2 XOR\n2 1 0 2 3 AND"
    for end in range(whole.rindex("\n"), len(whole)):
        assert re.match("line [45]: ", outcome(whole[:end]))


def random_policy(draw, depth):
    if depth == 0 or draw.random() < 0.2:
        if draw.random() < 0.6:
            return draw.choice("abcde")
        operator = draw.choice(["=", "<", "<=", ">", ">="])
        return f"{draw.choice('xy')} {operator} {draw.randrange(1, 7)}#3"
    below = [random_policy(draw, depth - 1) for _ in range(draw.randrange(2, 7))]
    return f"{draw.randint(1, len(below))} of ({', '.join(below)})"


def test_a_compiled_policy_accepts_what_the_policy_does():
    draw, outcomes = random.Random(1), []
    for _ in range(150):
        policy = parse_policy(random_policy(draw, 2))
        circuit = compile_policy(policy)
        for _ in range(12):
            names = {name for name in "abcde" if draw.random() < 0.6}
            numbers = {
                Comparison(n, "=", draw.randrange(8), 3) for n in "xy" if draw.random() < 0.8
            }
            holds = Holds(policy, frozenset(names | numbers))
            outcomes.append(circuit.accepts(bits_held(holds)))
            assert outcomes[-1] == satisfies(policy, holds.attributes), (policy.text, holds.texts)
    assert 0.3 < sum(outcomes) / len(outcomes) < 0.7


def test_a_client_without_a_number_does_not_pass_for_one_of_zero():
    policy = parse_policy("age < 18")
    assert not compile_policy(policy).accepts(bits_held(Holds(policy, frozenset())))


def test_a_threshold_takes_about_one_and_gate_for_each_attribute():
    circuit = compile_policy(parse_policy(f"500 of ({', '.join(f'a{n}' for n in range(1000))})"))
    assert circuit.and_gates < 1020
    assert [circuit.accepts([1] * n + [0] * (1000 - n)) for n in (499, 500)] == [False, True]


@pytest.mark.parametrize("width", [1, 3])
def test_the_distance_circuit_accepts_exactly_the_places_in_reach(width):
    places = list(product(range(2**width), repeat=2))
    for (sx, sy), distance in product(places[:: 2 * width - 1], (0, 1, 2, 5, 9, 100)):
        circuit = compile_distance((sx, sy), distance, width)
        for x, y in places:
            near = (x - sx) ** 2 + (y - sy) ** 2 <= distance**2
            assert circuit.accepts(bits_at((x, y), width)) == near


def test_the_distance_circuit_is_exact_at_the_edge_with_wide_coordinates():
    x, y, step = 3_000_000_000, 5, 500_000_001
    circuit = compile_distance((x, y), 5 * step, 32)
    assert circuit.accepts(bits_at((x - 3 * step, y + 4 * step), 32))
    assert not circuit.accepts(bits_at((x - 3 * step - 1, y + 4 * step), 32))
