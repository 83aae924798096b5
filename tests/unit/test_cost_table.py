"""Tables of building-block costs: reading a user's, and pricing with one."""

import csv
import io
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pairbench.common import InputError
from pairbench.families.primitive.family import PRIMITIVE
from pairbench.families.primitive.published import example_table
from pairbench.planning.cost_model import REQUIRED, STAND_INS, CurveCosts
from pairbench.planning.cost_tables import MOST_BYTES, read_cost, read_cost_table

HEADER = "curve,g1_variable_mul,g1_hash,g2_variable_mul,g2_hash,gt_variable_exp,pairing,pairing@2"
ROW = "KSS16-330,0.5,2,3,4,5,1245.5,1618"
CLEAN = f"{HEADER}\n{ROW}\n"
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")
TRANSPOSED = "".join(f"{a},{b}\n" for a, b in zip(HEADER.split(","), ROW.split(","), strict=True))


def in_unit(unit):
    return f"unit,{HEADER}\n{unit},{ROW}"


def read(text):
    return read_cost_table(text.encode()).curves


def costs(**blocks):
    return CurveCosts(curve="c", arithmetic="tuned", unit="ns", blocks=blocks)


def test_the_example_is_table_1():
    curves = {
        table.curve: table
        for table in [curve.costs for curve in read_cost_table(example_table().encode()).curves]
    }
    assert list(curves) == ["BN254", "BLS12-381", "BN382", "BLS12-446", "BN446"]
    blocks = curves["BLS12-381"].blocks
    assert blocks["pairing"] == {1: 1245, 2: 1618}
    assert blocks["g2_multi_mul"] == {1: 324, 2: 548}
    assert (blocks["g1_two_base_mul"], blocks["gt_variable_exp"]) == ({1: 266}, {1: 496})
    doubted = [curve.costs.curve for curve in read(example_table()) if curve.notes]
    assert doubted == ["BLS12-446", "BN446"]


@pytest.mark.parametrize(
    "text",
    [
        SEMICOLONS,
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        f"\ufeff{CLEAN}",
        f"Costs of a curve, 2024;;\n;;\n{SEMICOLONS};;\nSource: a slide;;\n",
        f"{CLEAN}Total,1,2,3,4,5,6,7",
        *(
            f"{CLEAN}{name},1,2,3,4,5,6,7"
            for name in ("Std dev", "Min", "# old", "max (us)", "KSS16 st.dev.", "Grand total")
        ),
        f"{CLEAN}# was 1,245, or so\nMedian,1,2",
        f"{HEADER},note\n{ROW}",
        TRANSPOSED.replace("\n", ",3,100\n").replace("3,100", "stddev,iterations", 1),
        f"{TRANSPOSED}# pairing,900",
        TRANSPOSED,
        TRANSPOSED.replace("curve", "Operation").replace(",", "\t"),
        f"Costs of 2024\n\n{TRANSPOSED.replace('curve', '')}\nSource: a slide",
        "".join(f",{line}\n" for line in TRANSPOSED.splitlines()),
        f"sep=;\n{SEMICOLONS}",
        f"{HEADER}\n\n{HEADER}\n{ROW}",
        f",{HEADER},,\n,{ROW},,\n",
        f"{HEADER.upper().replace('_', ' ')}\n{ROW}",
        f"{HEADER},g1_fixed_mul,g2_fixed_mul\n{ROW},n/a,-",
        SEMICOLONS.replace("1245,5", "1.245,5").replace("1618", "1.618"),
        SEMICOLONS.replace("1245,5", "1\u202f245,5").replace("1618", "1,618E+03"),
        CLEAN.replace("1245.5", '"1,245.5"').replace("1618", '"1,618"'),
        CLEAN.replace("0.5", '"0,5"').replace("1245.5", '"1245,5"'),
    ],
)
def test_a_table_as_a_spreadsheet_saves_it_reads_as_the_clean_one(text):
    assert read(text) == read(CLEAN)
    assert read(text)[0].costs.blocks["pairing"] == {1: 1245.5, 2: 1618}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no header"),
        (ROW, "no header"),
        (HEADER, "has 0 curves"),
        (f"{HEADER}\nc,1,2,3,4,5,1.245,1618", "line 2, pairing: 1.245 may be .* or 1245"),
        (f'{HEADER}\nc,"0,5",0.5,3,4,5,"1,245",1618', "do not settle which"),
        (CLEAN.replace("0.5", "0,5"), "line 2: 9 cells under a header of 8.*semicolons"),
        (f"{HEADER},\n{ROW.replace('0.5', '0,5')}", "'1618' is in column 9, which has no title"),
        (f"{HEADER},note\nc,1,2,3,4,5,1,245,1618", "the note is the bare number 1618"),
        (f"{HEADER},g1_table\nc,100,200,300,400,500,1,245,1618", "a pairing costs 1, .*shifted"),
        (TRANSPOSED.replace("1245.5", "1,245"), "line 7: 3 cells under a header of 2"),
        (f"{HEADER}\nc,100,120,250,400,1,310,2900", "pairing@2 costs 2900.*thousands comma"),
        (f"{HEADER},bits\nc,100,120,250,400,1,310,900,1200", "beside gt_variable_exp at 1\\."),
        (f"{HEADER},gt_fixed_exp\n{ROW},11", "gt_fixed_exp costs 11.*gt_variable_exp at 5"),
        (SEMICOLONS.replace(";3;", ";"), "7 cells under a header of 8. Either pairing@2"),
        (f"{HEADER},note\n{ROW.replace(',3,', ',')},", "8 cells under a header of 9"),
        (TRANSPOSED.replace("330", "330,BN254"), "line 2: 2 cells .* Either BN254"),
        (TRANSPOSED.replace("KSS16-330", "mean"), r"0 curves.*Column 2 \(mean\)"),
        (TRANSPOSED.replace("1245.5", "slow"), "column 2, pairing: 'slow' is not a number"),
        *(
            (in_unit(unit), "is a rate")
            for unit in ("ops/s", "op/sec", "per second", "1/ms", "kHz", "s^-1", "kops", "ops / µs")
        ),
        (f"{HEADER}\nc,9000,8000,4000,2500,1600,1000,", "These may be rates"),
        (CLEAN.replace("pairing,", "pairing (ms),"), "is in no unit and pairing is in ms"),
        (CLEAN.replace("g1_hash", "g1_hsah"), "needs g1_hash. No block is named 'g1_hsah'.*mean"),
        ("curve,VBE,FBE\nc,1,2", "line 1: no column is a block"),
        (CLEAN.replace("pairing@2", "Pairing @ 1"), "column pairing is there twice"),
        (CLEAN.replace(",2,", ",,"), "line 2: every estimate needs g1_hash"),
        (CLEAN.replace(",2,", ",2 ms,"), "line 2, g1_hash: '2 ms' is not a number.*`unit`"),
        *((CLEAN.replace(",2,", f",{bad},"), "above zero") for bad in (0, -2, "nan", "1e999")),
        (CLEAN.replace("1618", "373"), "pairing@2: .*the whole batch"),
        (CLEAN.replace("KSS16-330", ""), "names no curve"),
        (CLEAN + ROW.lower(), "line 3: .* has a row already"),
        (HEADER + "".join(f"\n{n}{ROW}" for n in range(21)), "has 21 curves"),
        (CLEAN + "\n" * MOST_BYTES, "past the limit"),
    ],
)
def test_a_table_that_cannot_be_read_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.parametrize("name", ["BN254 median", "BN254 (100 runs)", "P256", "Mine", "SS512"])
def test_a_curve_is_not_taken_for_a_statistic(name):
    assert read(CLEAN.replace("KSS16-330", name))[0].costs.curve == name


def test_another_encoding_is_refused_with_the_remedy():
    with pytest.raises(InputError, match=r"UTF-16.*Save it as UTF-8"):
        read_cost_table(CLEAN.encode("utf-16"))


def test_the_reading_names_what_was_used_and_what_was_not():
    text = f"{HEADER},Security bits,g1_read\n{ROW},128,7\nTotal,1,2,3,4,5,6,7"
    table = read_cost_table(text.replace(",", ";").replace(".", ",").encode())
    assert table.reading.used_columns == HEADER.split(",")[1:]
    assert table.reading.unused_columns == ["Security bits", "g1_read"]
    assert (table.reading.decimal_mark, table.reading.arithmetic) == (",", "reference")
    assert table.reading.facts["Passed over"] == "Line 3 (Total)."
    assert table.reading.facts["Layout"] == "A row for each curve, with semicolons between cells."


@pytest.mark.parametrize("unit", ["us", "µs", "ns/op", "cycles per call", "10^3 clock cycles"])
def test_a_unit_of_cost_stands_in_its_column_or_in_every_title(unit):
    titles = HEADER.replace(",", f" ({unit}),").replace(f"curve ({unit})", "curve")
    assert read(f"{titles} [{unit}]\n{ROW}") == read(in_unit(unit))
    assert read(in_unit(unit))[0].costs.unit == unit


def test_a_pairing_may_be_cheaper_than_a_multiplication_as_on_a_supersingular_curve():
    (curve,) = read(f"unit,{HEADER}\nms,SS512,1.5,3.4,1.5,3.4,0.1,0.9,")
    assert curve.costs.cost("pairing") == 0.9


def test_a_larger_batch_may_be_cheaper_and_no_price_falls_past_it():
    (curve,) = read(f"{HEADER},g1_multi_mul@16,g1_multi_mul@32\n{ROW},980,490")
    assert [curve.costs.cost("g1_multi_mul", n) for n in (16, 32, 320)] == [980, 490, 4900]


def test_a_table_says_what_stands_in_for_the_blocks_that_it_lacks():
    (curve,) = read(CLEAN.replace(",pairing@2", "").replace(",1618", ""))
    assert "With no g2_fixed_mul, it is priced as g2_variable_mul." in curve.notes
    assert "pairing@2" in curve.notes[-1]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.integers(1, 10**9), st.integers(0, 6), st.sampled_from([".,", ",.", ", ", ".'"]))
def test_a_number_is_read_as_meant_or_not_at_all(digits, places, marks):
    text = f"{digits / 10**places:,.{places}f}".translate(str.maketrans(".,", marks))
    assert read_cost(text, marks[0]) == pytest.approx(digits / 10**places)
    with suppress(InputError):
        assert read_cost(text, None) == pytest.approx(digits / 10**places)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.integers(0, 40), st.text('",;\t\r\n\0 .@e-19x', max_size=6), st.booleans())
def test_a_damaged_table_fails_only_with_our_own_error(place, damage, in_header):
    place += 0 if in_header else len(HEADER)
    with suppress(InputError):
        for curve in read(CLEAN[:place] + damage + CLEAN[place + 1 :]):
            assert curve.costs.pairings(100) > 0


def test_the_order_of_columns_does_not_matter():
    out = io.StringIO()
    csv.writer(out).writerows(row[::-1] for row in csv.reader(example_table().splitlines()))
    assert read(out.getvalue()) == read(example_table())


def test_a_cost_lies_on_the_line_through_the_nearest_sizes():
    table = costs(pairing={1: 10, 2: 14, 10: 38}, g1_hash={1: 3})
    assert [table.cost("pairing", n) for n in (0, 1, 2, 6, 10, 20)] == [0, 10, 14, 26, 38, 68]
    assert table.cost("g1_hash", 7) == 21


def test_a_lacking_block_is_priced_by_its_stand_in_or_is_free():
    table = costs(g1_variable_mul={1: 5})
    assert table.cost("g1_two_base_mul", 3) == 30
    assert table.cost("g1_coefficients", 3) == 15
    assert table.cost("g1_addition", 3) == 0


def test_a_mixed_product_pays_for_one_final_exponentiation():
    table = costs(pairing={1: 104, 2: 108}, fixed_pairing={1: 101, 2: 102})
    assert [table.pairings(5, fixed) for fixed in (0, 2, 5)] == [120, 114, 105]


def test_prices_name_only_blocks_that_are_measured():
    named = {*REQUIRED, *STAND_INS, *(block for block, _ in STAND_INS.values())}
    assert named <= {operation.id for operation in PRIMITIVE.operations}


def test_a_table_with_too_many_columns_is_refused():
    header = ",".join(["curve", "pairing", *(f"note@{number}" for number in range(2, 600))])
    with pytest.raises(InputError, match="at most 500 columns"):
        read_cost_table(f"{header}\nc,1".encode())
