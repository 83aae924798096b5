import csv

import pytest

from pairbench.common.numbers import format_figure
from pairbench.reports import RENDERERS
from pairbench.reports.latex import escape, to_bibtex, to_latex
from pairbench.reports.plain import to_csv, to_markdown
from pairbench.reports.table import INCOMPLETE, Column, Line, Table, Value
from tests.support import compile_latex, output

NAMES = [
    "[first] *",
    r"\input{nothing} & 100% $x^2_y$ #1 ~ }{",
    '<b>|`a`|"q" --- ?` ^^M',
    "médecin Ångström ß µ ☃ 日本 ð « \x7f \u202e",
    "two\n\nlines",
]
COLUMNS = [
    Column("scheme", "Scheme"),
    Column("goal", "OD", "time", interval="printed"),
    Column("setup", "Setup", "time", printed=False),
]


def table(*names, caption="Caption.", **values):
    cost = Value(1_234_567, (1_200_000, 1_300_001), bold=True)
    lines = [Line({"scheme": name, "goal": cost} | values, [INCOMPLETE]) for name in names]
    return Table(caption, COLUMNS, lines, [caption])


@pytest.mark.parametrize(
    ("value", "text"),
    [(0, "0"), (0.00012345, "0.000123"), (9.996, "10.0"), (123456.7, "123457"), (-1.5, "-1.50")],
)
def test_a_number_has_three_significant_digits_and_no_exponent(value, text):
    assert format_figure(value) == text


def test_the_unit_changes_the_figures_and_their_headings_together():
    assert "| OD (ms) |" in to_markdown(table("a"), "ms")
    assert "**1.23** [1.20, 1.30]" in to_markdown(table("a"), "ms")
    assert "| OD (µs) |" in to_markdown(table("a"), "us")
    assert r"\textbf{1235} {\tiny [1200, 1300]}" in to_latex(table("a"), "us")
    (row,) = csv.DictReader(to_csv(table("a"), "us").splitlines())
    assert (row["goal_us"], row["goal_low_us"], row["goal_high_us"]) == (
        "1234.567",
        "1200",
        "1300.001",
    )


@pytest.mark.parametrize("format", RENDERERS)
def test_a_noisy_figure_marks_only_the_formats_that_have_it(format):
    text = RENDERERS[format](table("a", setup=Value(1, noisy=True)), "ms")
    assert ("noisy" in text.lower()) == (format == "csv")


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t1", "\uff1d1"])
def test_a_name_is_never_a_formula_in_a_spreadsheet(name):
    (row,) = csv.DictReader(to_csv(table(name, caption=name), "ms").splitlines())
    assert row["scheme"] == row["conditions"] == row["notes"] == f"'{name}"


def test_a_name_is_never_markup_in_markdown():
    line = to_markdown(table("a|b <i> [x](y) *c* _d_ e_f\nwww.g"), "ms").splitlines()[4]
    assert line.startswith(r"| a\|b \<i\> \[x\](y) \*c\* \_d\_ e_f www\.g (i) |")


def test_latex_compiles_whatever_the_names_hold_and_however_long_the_table_is(tmp_path):
    everything = "".join(map(chr, range(1, 0x180)))
    tables = [table(*NAMES, caption=" ".join(NAMES)), table(), table("a", caption=everything)]
    tables.append(table(*["many"] * 2500))
    text = "".join(to_latex(each, "us") for each in tables)
    assert text.isascii()
    assert text.count("many") == 2500
    assert "Float too large" not in compile_latex(text, tmp_path)
    assert escape("é☃") == r"{\'{e}}{[U+2603]}"


def test_a_bibtex_entry_can_be_cited_whatever_its_caption_holds(tmp_path):
    entry = to_bibtex("abc", NAMES[1], " ".join(NAMES), 2030, "http://example.org/a%20b_c")
    (tmp_path / "cited.bib").write_text(entry)
    body = r"\cite{pairbench-abc}\bibliographystyle{plain}\bibliography{cited}"
    compile_latex(body, tmp_path)
    output("bibtex", "paper", cwd=tmp_path)
    compile_latex(body, tmp_path)
    assert "Snapshot abc" in (tmp_path / "paper.bbl").read_text()
