"""LaTeX that needs only booktabs and compiles under pdflatex, and BibTeX."""

import string
import textwrap
import unicodedata

from pairbench.reports.table import Column, Printed, Table, Unit

# A float cannot break across pages.
_LINES_PER_FLOAT = 45
# A longer heading is set in several lines, so that it does not widen its column.
_HEADING_WIDTH = 12

# Only what the default font encoding has, so that no further font is needed.
_SYMBOLS = {
    **{character: f"\\{character}" for character in "&%#_"},
    **{character: f"{{{character}}}" for character in "[]*'"},
    "$": r"{\char36}",
    "{": r"\ensuremath{\lbrace}",
    "}": r"\ensuremath{\rbrace}",
    "\\": r"\ensuremath{\backslash}",
    "<": r"\ensuremath{<}",
    ">": r"\ensuremath{>}",
    "|": r"\ensuremath{|}",
    "µ": r"\ensuremath{\mu}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "`": r"\`{}",
    '"': r"\texttt{\char34}",
    "…": r"\ldots{}",
    "ß": r"\ss{}",
    "ø": r"\o{}",
    "æ": r"\ae{}",
}
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327", "`'^~\"rvc", strict=True))


def _character(character: str) -> str:
    if character in _SYMBOLS:
        return _SYMBOLS[character]
    if " " <= character <= "~":
        return character
    parts = unicodedata.normalize("NFD", character)
    if parts[0] in string.ascii_letters and parts[1:] in _ACCENTS:
        return f"{{\\{_ACCENTS[parts[1]]}{{{parts[0]}}}}}"
    return f"{{[U+{ord(character):04X}]}}"


def escape(text: str) -> str:
    """Escapes text. A character that pdflatex has no glyph for becomes its code point."""
    escaped = "".join(map(_character, " ".join(text.split())))
    return escaped.replace("--", "-{}-").replace("--", "-{}-")


def _cell(cell: Printed) -> str:
    text = f"\\textbf{{{escape(cell.text)}}}" if cell.bold else escape(cell.text)
    text += f"$^{{\\mathrm{{{cell.letters}}}}}$" if cell.letters else ""
    return text + (f" {{\\tiny {cell.interval}}}" if cell.interval else "")


def _heading(column: Column) -> str:
    lines = textwrap.wrap(column.title, _HEADING_WIDTH, break_long_words=False)
    if len(lines) < 2:
        return escape(column.title)
    stack = r"\\".join(map(escape, lines))
    return f"\\shortstack[{_alignment(column)}]{{{stack}}}"


def _alignment(column: Column) -> str:
    return "l" if column.kind == "text" else "r"


def _row(cells: list[str]) -> str:
    return f"    {' & '.join(cells)} \\\\"


def to_latex(table: Table, unit: Unit) -> str:
    columns = table.printed_columns
    head = [_row([_heading(column) for column in columns])]
    head += [_row([f"({escape(c.symbol(unit))})" if c.symbol(unit) else "" for c in columns])]
    body = [_row([_cell(cell) for cell in table.printed(line, unit)]) for line in table.lines]
    alignment = "".join(map(_alignment, columns))
    floats = [
        [
            r"\begin{table}[htbp]",
            f"  \\caption{{{'Continued. ' * bool(start)}{escape(table.caption)}}}",
            r"  \centering\scriptsize\setlength{\tabcolsep}{2.5pt}\smallskip",
            f"  \\makebox[\\linewidth]{{\\begin{{tabular}}{{@{{}}{alignment}@{{}}}}",
            r"    \toprule",
            *head,
            r"    \midrule",
            *body[start : start + _LINES_PER_FLOAT],
            r"    \bottomrule",
            r"  \end{tabular}}",
            r"  \par\smallskip\raggedright",
            *(f"  {escape(note)}" for note in table.footnotes()),
            r"\end{table}",
        ]
        for start in range(0, len(body) or 1, _LINES_PER_FLOAT)
    ]
    text = "\n\\clearpage\n".join("\n".join(lines) for lines in floats)
    return f"% Needs \\usepackage{{booktabs}}.\n{text}\n"


def to_bibtex(snapshot_id: str, title: str, caption: str, year: int, url: str | None) -> str:
    """Cites a snapshot by its percent-encoded `url` or, without one, by its id alone."""
    fields = {
        "author": "{pairbench}",
        "title": f"{{{escape(title)}}}",
        "year": year,
        "howpublished": f"Snapshot {snapshot_id}" + (f", {escape(url)}" if url else ""),
        "url": url,
        "note": escape(caption),
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@misc{{pairbench-{snapshot_id},\n{lines}}}\n"
