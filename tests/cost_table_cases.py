"""Tables of costs as users bring them. The command, the API and the page must agree on each."""

from typing import NamedTuple

HEADER = "curve,unit,g1_variable_mul,g1_hash,g2_variable_mul,g2_hash,gt_variable_exp,pairing"
ROW = "Mine,us,100,120,250,400,600,900"


def table(titles="", cells="", row=ROW):
    return f"{HEADER}{titles}\n{row}{cells}\n".encode()


class ReadTable(NamedTuple):
    data: bytes
    scheme: str
    goal: str
    figure: str
    # A part of how it was read.
    said: str
    arithmetic: str | None = None


_WITHOUT, _WITH = table(",g1_fixed_mul", ",40"), table(",g1_fixed_mul,gt_fixed_exp", ",40,600")
# RW13 encrypts with 501 multiples of fixed bases in G1, and one power in GT.
READ = {
    "misspelt column": ReadTable(
        table(",g1_fixed_mult", ",40"), "rw13", "OE", "50700", "did you mean g1_fixed_mul?"
    ),
    "column spelt right": ReadTable(_WITHOUT, "rw13", "OE", "20640", "pairing, g1_fixed_mul."),
    "last cell empty": ReadTable(
        table(",g1_fixed_mul", ",-", "A,us,100,120,250,400,1310,2900"),
        *("rw13", "OD", "585800", "gt_variable_exp = 1310, pairing = 2900."),
    ),
    "larger batch cheaper": ReadTable(
        table(",g1_multi_mul@16,g1_multi_mul@32", ",980,490"),
        *("rw13", "OE", "50700", "g1_multi_mul@32 costs less than g1_multi_mul@16"),
    ),
    "nanoseconds": ReadTable(table(row=ROW.replace("us", "ns")), "rw13", "OE", "0.0507", "in ns"),
    # BSW07's key has no element of GT. It pays 120 + 100 + 250 for each attribute, and 2 * 40.
    "no gt_fixed_exp": ReadTable(_WITHOUT, "bsw07", "OK", "47080", "reference: "),
    "gt_fixed_exp": ReadTable(_WITH, "bsw07", "OK", "47080", "Choose tuned to use gt_fixed_exp"),
    "no gt_fixed_exp, tuned": ReadTable(_WITHOUT, "bsw07", "OK", "47080", "tuned: ", "tuned"),
    "gt_fixed_exp, tuned": ReadTable(_WITH, "bsw07", "OK", "47080", "mul, gt_fixed_exp.", "tuned"),
}
REFUSED = {
    "shifted cells": (
        table(",pairing@2,note", ",1700,", ROW.replace("900", "1,310")),
        "line 2: 11 cells under a header of 10",
    ),
    "shifted into the last column": (
        table(",g1_fixed_mul", row="A,us,100,120,250,400,1,310,2900"),
        "line 2: g1_fixed_mul costs 2900, far too much beside g1_variable_mul at 100",
    ),
    "short row": (
        table(",g1_fixed_mul", row="A,us,100,120,250,600,900,40"),
        "line 2: 8 cells under a header of 9",
    ),
    "rates": (table(row="Mine,ops/s,10000,8000,4000,2500,1600,1000"), "line 2: ops/s is a rate"),
    "Windows-1252": (table(row=ROW.replace("us", "µs")).decode().encode("cp1252"), "Windows-1252"),
}
FAME_CAVEAT = "Its authors' proof is for the placement in their paper."
