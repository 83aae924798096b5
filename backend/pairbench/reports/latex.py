"""LaTeX that needs only booktabs and compiles under pdflatex, and BibTeX."""

import re
import textwrap
from dataclasses import dataclass, field

from pairbench.common import join_words
from pairbench.reports.fitting import Room, fit
from pairbench.reports.paper import LEGEND_SYMBOL, PaperTable, for_paper
from pairbench.reports.table import Mark, Table, Unit
from pairbench.reports.tabular import PADDING_PT, Panel, superscript
from pairbench.reports.tex_text import comment, escape, paragraph, width

__all__ = ["escape", "to_bibtex", "to_latex"]

_SIZE = rf"\footnotesize\setlength{{\tabcolsep}}{{{PADDING_PT}pt}}"
# LaTeX holds back only so many floats.
_FLOATS_AT_ONCE = 16
# In characters. A longer note may continue in the next float.
_LONGEST_NOTE = 800


@dataclass
class _Float:
    """`free` counts the lines that its page still has."""

    free: float
    tabulars: list[list[str]] = field(default_factory=list)
    marks: set[Mark] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)


def _height(text: str, ems: float) -> float:
    """Counts the lines of running text, which does not fill them."""
    return width(text) / (0.92 * ems)


def _paginate(paper: PaperTable, panels: list[Panel], room: Room, ems: float) -> list[_Float]:
    """Fills floats with the panels and then the notes, as a float cannot break across pages."""
    legend = " ".join(mark.explanation for mark in paper.marks)
    # A caption may be in the body's font, and each of the two has space around it.
    lines = room.lines - 1.5 * _height(paper.caption, ems) - _height(legend, ems) - 4
    floats = [_Float(lines)]
    for panel in panels:
        start = 0
        while True:
            last = floats[-1]
            end, height = panel.take(start, last.free)
            if last.tabulars and (end < len(panel.rows) or height > last.free):
                floats.append(_Float(lines))
                continue
            last.tabulars.append(panel.tabular(start, end))
            last.marks.update(m for row in panel.rows[start:end] for m in paper.rows[row].marks)
            last.free -= height
            if (start := end) == len(panel.rows):
                break
    for note in paper.notes:
        longest = _LONGEST_NOTE if note.isascii() else _LONGEST_NOTE // 8
        for part in textwrap.wrap(note, longest, break_on_hyphens=False):
            if _height(part, ems) > floats[-1].free:
                floats.append(_Float(lines))
            floats[-1].notes.append(part)
            floats[-1].free -= _height(part, ems)
    return floats


def _stacked(tabulars: list[list[str]]) -> list[str]:
    return [line for tabular in tabulars for line in [r"\par\medskip", *tabular]][1:]


def _float(paper: PaperTable, content: _Float, environment: str, label: str, page: int) -> str:
    caption = paragraph(paper.caption) + (" (Continued.)" if page > 1 else "")
    legend = [
        superscript(m.letter) + rf"\,{paragraph(m.explanation)}" for m in sorted(content.marks)
    ]
    notes = list(map(paragraph, content.notes))
    if paper.has_formulas:
        notes = [LEGEND_SYMBOL.sub(r"($\1_{\2}$)", note).replace("_{}$", "$") for note in notes]
    body = [
        rf"\caption{{{caption}}}",
        rf"\label{{tab:{label}{f'-part-{page}' if page > 1 else ''}}}",
        rf"\centering{_SIZE}\smallskip",
        *_stacked(content.tabulars),
        r"\par\smallskip\raggedright",
        *notes,
        *([r"\par", *legend] if legend else []),
    ]
    inner = "".join(f"  {line}\n" for line in body)
    flush = "\\clearpage\n" if page % _FLOATS_AT_ONCE == 0 else ""
    return f"\\begin{{{environment}}}[htbp]\n{inner}\\end{{{environment}}}\n{flush}"


def _remarks(table: Table, paper: PaperTable, panels: list[Panel]) -> list[str]:
    """What the page does not show: identifiers, and what was done to make the table fit."""
    remarks = [r"Needs \usepackage{booktabs}.", table.caption]
    if paper.codes:
        remarks.append(f"Codes: {'; '.join(paper.codes)}.")
    if paper.dropped:
        remarks.append(f"Left out, as empty or the same in every row: {join_words(paper.dropped)}.")
    if len(panels) > 1:
        remarks.append(f"The columns are split into {len(panels)} parts, to fit.")
    cut = (text for panel in panels for column in panel.columns for text in column.cut_texts)
    return remarks + [f"Cut short: {text}" for text in dict.fromkeys(cut)]


def to_latex(
    table: Table, unit: Unit, document_class: str | None = None, bare: bool = False
) -> str:
    """Renders floats that fit the class, or else every class. If `bare`, only their tabulars."""
    room = Room.of(document_class)
    paper = for_paper(table, unit).condensed(notes_shown=not bare)
    panels, wide = fit(paper, room)
    environment = "table*" if wide else "table"
    remarks = _remarks(table, paper, panels)
    if bare:
        remarks.append(f"Put this in a {environment}, and tell your readers the following.")
        remarks += [*paper.notes, *(f"{m.letter}: {m.explanation}" for m in paper.marks)]
        tabulars = _stacked([panel.tabular(0, len(panel.rows)) for panel in panels])
        body = "\n".join([f"{{{_SIZE}%", *tabulars]) + "}\n"
    else:
        label = "-".join(re.findall(r"[a-z0-9]+", table.label.lower()))
        floats = _paginate(paper, panels, room, room.page if wide else room.column)
        if floats[1:] and len(whole := _paginate(paper, panels, room, room.page)) == 1:
            # Its notes take fewer lines across the page.
            environment, floats = "table*", whole
        body = "".join(
            _float(paper, each, environment, label, page) for page, each in enumerate(floats, 1)
        )
    return "".join(f"{line}\n" for remark in remarks for line in comment(remark)) + body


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
