import csv
from dataclasses import replace

import pytest

from pairbench.common.numbers import format_figure
from pairbench.reports import RENDERERS, export
from pairbench.reports.html import to_html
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
    assert r"\textbf{1235} & {[1200, 1300]}" in to_latex(table("a"), "us")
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
    log = compile_latex(text, tmp_path)
    assert "Float too large" not in log and "Overfull" not in log
    assert escape("é☃") == r"{\'{e}}{[U+2603]}"


def page(latex):
    return "\n".join(line for line in latex.splitlines() if not line.startswith("%"))


def timed(*milliseconds, **fields):
    lines = [
        Line({"scheme": f"S{place}", "goal": Value(ms * 1e6, noisy=place == 0)})
        for place, ms in enumerate(milliseconds)
    ]
    return Table("Caption.", COLUMNS, lines, [], **fields)


def test_a_column_has_the_same_decimals_and_a_mark_shifts_no_digit():
    text = to_latex(timed(1.234, 56.78, 912.345), "ms")
    assert r"& 1.23\rlap{$^{\mathrm{n}}$} \\" in text
    assert r"& 56.78 \\" in text and r"& 912.35 \\" in text
    assert r"$^{\mathrm{n}}$\,Noisy:" in text and r"10\,\% of it" in text
    assert r"& 2598.40\phantom{000} \\" in to_latex(timed(0.00123, 2598.4), "ms")


def test_a_figure_takes_on_no_decimal_that_its_interval_does_not_support():
    values = [
        Value(0.123e6),
        Value(8766.54e6, noisy=True),
        Value(285.16e6, (280e6, 290e6)),
        Value(31.416e6, (31.40e6, 31.45e6)),
    ]
    lines = [Line({"scheme": "S", "goal": value}) for value in values]
    text = to_latex(Table("Caption.", COLUMNS, lines, []), "ms")
    assert r"& 8767\rlap{$^{\mathrm{n}}$}\phantom{.000} &" in text
    assert r"& 285\phantom{.000} & {[280, 290]}" in text and r"& 31.42\phantom{0} &" in text


def test_no_line_breaks_between_a_number_and_its_unit():
    text = to_latex(table("a", caption="At 0.917 ms, 2 µs or 3 s (95 %), for 3 schemes."), "ms")
    assert text.count(r"0.917\,ms, 2\,\ensuremath{\mu}s or 3\,s (95\,\%), for 3 schemes") == 2


@pytest.mark.parametrize(("ms", "heading"), [(0.2, "goal_us"), (20, "goal_ms"), (2000, "goal_s")])
def test_the_unit_auto_follows_the_times(ms, heading):
    assert export(timed(ms), "csv", "auto").split(",")[1] == heading


def test_a_paper_names_the_machine_and_leaves_ids_and_codes_to_a_comment():
    ids = "testbed 0f3 at revision def"
    coded = table("a", caption=f"Times\non {ids}. More.\r\\bad", goal=Value("OD", spelled="words"))
    coded = replace(coded, notes=[], provenance=ids, machine="Z80", label="A_b c")
    text = to_latex(coded, "ms")
    assert f"% Times on {ids}. More. \\bad\n% Codes: words = OD." in text
    assert "\\caption{Times on Z80.}\n  \\label{tab:a-b-c}" in text
    assert "More." in page(text) and "0f3" not in page(text) and "\\bad" not in page(text)


def test_a_table_takes_both_columns_and_then_splits_only_where_it_must():
    def latex(count, document_class):
        columns = [COLUMNS[0], *(Column(f"c{i}", "Count", "count") for i in range(count))]
        line = Line({"scheme": "Name"} | {f"c{i}": 100_000 + i for i in range(count)})
        text = to_latex(Table("C.", columns, [line], []), "ms", document_class)
        assert all(f"{100_000 + i:,}" in text for i in range(count))
        return "{table*}" in text, text.count("Name &")

    assert latex(3, "acmart") == latex(3, None) == latex(7, "llncs") == (False, 1)
    assert latex(7, None) == latex(12, "acmart") == (True, 1)
    assert latex(12, None) == (True, 2)


def test_a_key_that_all_rows_share_becomes_a_note_unless_the_table_is_bare():
    shared = table("a", "b", build="for speed")
    shared = replace(shared, columns=[*COLUMNS, Column("build", "Build", key=True)])
    assert "Build: for speed." in page(to_latex(shared, "ms"))
    bare = to_latex(shared, "ms", bare=True)
    assert page(bare).count("& for speed") == 2
    assert "caption" not in page(bare) and "\\begin{table" not in bare
    assert "% i: Incomplete:" in bare


def test_only_formats_with_bold_type_explain_it():
    for format, render in RENDERERS.items():
        assert ("Bold: the best." in render(timed(1, bold="the best"), "ms")) == (format != "csv")


def test_spanning_headings_groups_and_formulas_in_every_printed_format():
    columns = [COLUMNS[0], *(Column(name, name, group="<Size>") for name in ("Key", "Text"))]
    lines = [
        Line({"scheme": "<a>", "Key": Value("n^2", tex="n^2"), "Text": "n^2"}, group=group)
        for group in ("First", "Second")
    ]
    grouped = Table("<Caption>", columns, lines, ["<note>"], subheadings=True)
    latex = to_latex(grouped, "ms")
    assert r"\cmidrule(lr){2-3}" in latex and r"$n^2$ & n\textasciicircum{}2" in latex
    assert r"\multicolumn{3}{@{}l}{\textit{Second}}" in latex
    assert "| *Second* |" in to_markdown(grouped, "ms")
    html = to_html(grouped, "ms")
    for part in [
        "<caption>&lt;Caption&gt;</caption>",
        '<th scope="col" rowspan="2">Scheme</th><th scope="colgroup" colspan="2">&lt;Size&gt;</th>',
        '<th scope="rowgroup" colspan="3">Second</th>',
        '<th scope="row">&lt;a&gt;</th><td>n^2</td>',
        '<p class="notes">&lt;note&gt;</p>',
    ]:
        assert part in html


def test_a_bibtex_entry_can_be_cited_whatever_its_caption_holds(tmp_path):
    entry = to_bibtex("abc", NAMES[1], " ".join(NAMES), 2030, "http://example.org/a%20b_c")
    (tmp_path / "cited.bib").write_text(entry)
    body = r"\cite{pairbench-abc}\bibliographystyle{plain}\bibliography{cited}"
    compile_latex(body, tmp_path)
    output("bibtex", "paper", cwd=tmp_path)
    compile_latex(body, tmp_path)
    assert "Snapshot abc" in (tmp_path / "paper.bbl").read_text()
