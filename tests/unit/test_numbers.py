"""One reader and one printer of numbers. The dashboard is held to the same table of cases."""

import json
import random
from decimal import Decimal

import pytest

from pairbench.common import InputError
from pairbench.common.numbers import (
    format_count,
    format_figure,
    format_percent,
    format_times,
    read_count,
    read_number,
    split_numbers,
)
from pairbench.comparisons.goals import read_goal
from pairbench.comparisons.queries import ScalingQuery
from pairbench.families.broadcast.advisor.limits import read_bytes
from tests.support import ROOT
from tests.synthetic import CATALOG

CASES = json.loads((ROOT / "tests/number_cases.json").read_text())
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
    with pytest.raises(ValueError, match=r"thousands or decimals|is no size"):
        READERS[field]("1.000")


def test_a_weight_has_the_same_spellings():
    goal = read_goal(FAMILIES["cp-abe"], "keygen=1,000, encrypt=1e3, decrypt=1'000")
    assert set(goal.weights.values()) == {1000}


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
