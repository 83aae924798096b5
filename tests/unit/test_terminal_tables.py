"""The renderer of a `Table` for a terminal."""

from pairbench.reports.table import Column, Line, Table, Value
from pairbench_cli.tables import Printer, print_listing

HOSTILE = "[/red] :smile: \x1b[2J"


def test_text_is_inert_in_every_part_of_a_table(capsys):
    table = Table(HOSTILE, [Column("a", HOSTILE)], [Line({"a": HOSTILE})], [HOSTILE])
    Printer().table(table)
    assert capsys.readouterr().out.count("[/red] :smile: \\x1b[2J") == 4


def test_long_text_wraps_and_figures_stay_whole(capsys):
    columns = [Column("scheme", "Scheme"), Column("time", "Time", "time", interval="printed")]
    line = Line({"scheme": "x" * 200, "time": Value(123e9, (122e9, 124e9), noisy=True)})
    Printer().table(Table("", columns, [line], []))
    text = capsys.readouterr().out
    assert max(map(len, text.splitlines())) <= 80
    assert text.count("x") == 200
    assert "123000  [122000, 124000] (n)" in text


def test_a_long_interval_goes_under_its_figure_and_breaks_no_name(capsys):
    columns = [Column(name, name) for name in ("Scheme", "Placement", "Curve")]
    columns += [Column("time", "Time", "time", interval="printed"), Column("raw", "Raw", "time")]
    values = {"Scheme": "AC17-LU", "Placement": "OE OD BKE BED", "Curve": "BLS12-381", "raw": 12}
    line = Line(values | {"time": Value(12, (11, 14), noisy=True), "size": 0})
    Printer().table(Table("", [*columns, Column("size", "Size", "bytes")], [line], []))
    assert {"Placement", "BLS12-381", "0.0000140]"} <= set(capsys.readouterr().out.split())


def test_a_pipe_gets_one_whole_line_for_each_record_of_a_listing(capsys):
    print_listing(["Name", "Role"], [])
    print_listing(["Name", "Role"], [["ci", "admin"], ["alice", "long " * 50 + "end"]])
    assert capsys.readouterr().out == f"ci     admin\nalice  {'long ' * 50}end\n"
