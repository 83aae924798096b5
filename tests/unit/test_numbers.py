"""One reader and one printer of numbers. The dashboard is held to the same table of cases."""

import json
import random
from contextlib import suppress
from decimal import Decimal

import pytest

from pairbench.common import InputError
from pairbench.common.number_lists import find_ambiguities, split_numbers
from pairbench.common.numbers import (
    format_count,
    format_figure,
    format_percent,
    format_times,
    read_count,
    read_number,
)
from pairbench.comparisons.goals import read_goal
from pairbench.comparisons.queries import ScalingQuery, SchemeQuery
from pairbench.families.broadcast.advisor.limits import read_bytes
from pairbench.planning.sweeps import read_sweep
from tests.support import ROOT
from tests.synthetic import CATALOG, cells

CASES = json.loads((ROOT / "tests/number_cases.json").read_text())
SERIES = ["10,100", "1,100", "64,128", "100,500", "10,100,200"]
FAMILIES = CATALOG.families
READERS = {
    "attributes": lambda text: FAMILIES["cp-abe"].read_workload({"attributes": text}).size,
    "users": lambda text: FAMILIES["broadcast"].read_workload({"users": text}).size,
    "gates": lambda text: FAMILIES["key-exchange"].read_workload({"gates": text}).fields["gates"],
    "batch": lambda text: FAMILIES["primitive"].read_workload({"batch": text}).size,
    "block size": lambda text: (
        CATALOG.schemes["bgw05-general"].parameters["block_size"].read(text, "")
    ),
    "uses": lambda text: ScalingQuery(uses=text).uses,
    "sizes": lambda text: ScalingQuery(sizes=text).sizes[0],
    "limit": read_bytes,
}


@pytest.mark.parametrize(
    ("kind", "function"),
    [
        ("figures", format_figure),
        ("counts", format_count),
        ("percentages", format_percent),
        ("factors", format_times),
        ("lists", split_numbers),
    ],
)
def test_the_table_of_cases_holds(kind, function):
    assert [[given, function(given)] for given, _ in CASES[kind]] == CASES[kind]


@pytest.mark.parametrize("field", READERS)
def test_a_count_reads_alike_wherever_it_is_typed(field):
    spellings = ["1000", "1,000", "1 000", "1'000", "1_000", " 1e3 ", "1000.0"]
    assert [READERS[field](text) for text in spellings] == [1000] * len(spellings)
    with pytest.raises(ValueError, match="thousands or decimals"):
        READERS[field]("1.000")


def test_a_weight_has_the_same_spellings():
    goal = read_goal(FAMILIES["cp-abe"], "keygen=1,000, encrypt=1e3, decrypt=1'000")
    assert set(goal.weights.values()) == {1000}
    goal = read_goal(FAMILIES["cp-abe"], "keygen=0,5,encrypt=0,500,decrypt=2,25")
    assert list(goal.weights.values()) == [0.5, 0.5, 2.25]


@pytest.mark.parametrize(
    "typed", ["", "ten", "1.5", "-3", "1,00,000", "1e400", "9" * 50, "\u0661", True, None]
)
def test_what_is_no_count_is_refused(typed):
    with pytest.raises(InputError):
        read_count(typed)


def test_a_printed_number_reads_back_in_any_locale():
    chance = random.Random(1)
    for _ in range(500):
        count = chance.randrange(10 ** chance.randrange(1, 13))
        assert read_count(format_count(count)) == count
        printed = f"{count:,}.{chance.randrange(100):02}"
        value = Decimal(printed.replace(",", ""))
        assert (
            read_number(printed)
            == read_number(printed.translate(str.maketrans(",.", ".,")))
            == value
        )


def block_sizes(given):
    sweep = {"schemes": "bgw05-general", "variants": "OE", "workloads": {"users": 10_000}}
    grid = cells(**sweep, parameters={"block_size": given})
    return [cell.parameters["block_size"] for cell in grid]


@pytest.mark.parametrize(("word", "one", "several"), CASES["ambiguous"])
def test_a_list_that_could_be_one_number_is_refused_with_both_readings(word, one, several):
    assert find_ambiguities(f"7, {word}") == [(word, one, several)]
    for read in () if word in SERIES else (lambda text: ScalingQuery(sizes=[text]), block_sizes):
        with pytest.raises(ValueError, match=f"`{one}`, or `{several}`"):
            read(word)


@pytest.mark.parametrize("word", SERIES)
def test_a_usual_series_stays_a_list(word):
    sizes = [int(size) for size in word.split(",")]
    assert ScalingQuery(sizes=word).sizes == block_sizes(word) == sizes


def test_no_other_list_is_ambiguous():
    ambiguous = {word for word, *_ in CASES["ambiguous"]}
    assert {text for text, _ in CASES["lists"] if find_ambiguities(text)} <= ambiguous


def test_a_list_is_read_as_it_was_meant_or_refused():
    chance, read = random.Random(1), 0
    for _ in range(2000):
        sizes = [
            chance.randrange(1, 10 ** chance.randint(1, 6)) for _ in range(chance.randint(1, 3))
        ]
        gap, separator = (
            chance.choice(["", ",", " ", "\u202f"]),
            chance.choice([", ", ";", ",", " "]),
        )
        if gap == separator and len(sizes) > 1:
            continue  # nobody could read that
        text = separator.join(f"{size:,}".replace(",", gap) for size in sizes)
        with suppress(ValueError):
            assert ScalingQuery(sizes=text).sizes == sizes, text
            read += 1
    assert read > 1000


@pytest.mark.parametrize(
    ("given", "sizes"),
    [
        (4.0, [4]),
        (None, ["N^1/2"]),
        ("1,024", [1024]),
        ("16 64; N ^ 1/4", [16, 64, "N^1/4"]),
        (["2 500", 4.0], [2500, 4]),
    ],
)
def test_a_block_size_is_read_as_other_fields_are(given, sizes):
    assert block_sizes(given) == sizes


@pytest.mark.parametrize("given", [4.5, ["6 4"], ["N^1/1 0"], "100,1,024", ["2,500"]])
def test_a_block_size_is_never_guessed(given):
    with pytest.raises(InputError, match="block_size"):
        block_sizes(given)


@pytest.mark.parametrize("separator", [",", " ", ";", "\n"])
def test_a_long_list_is_refused_before_it_is_split(separator):
    with pytest.raises(InputError, match="more items than the limit"):
        read_sweep({"schemes": "zha20", "parameters": {"a": f"1{separator}" * 2000}})


def test_a_band_may_be_given_by_bits_that_lie_in_it():
    bands = {128: "125-128", "128-bit": "125-128", "125\u2013128": "125-128", "129 bits": "129-135"}
    assert {bits: SchemeQuery(security=bits).security for bits in bands} == bands
    with pytest.raises(ValueError, match="Choose from 100, 125-128"):
        SchemeQuery(security="112")
