"""Comparisons as CSV, Markdown and LaTeX: one table model, and a renderer for each format."""

from collections.abc import Callable
from typing import Literal

from pairbench.reports.latex import to_latex
from pairbench.reports.plain import to_csv, to_markdown
from pairbench.reports.table import Table, Unit

Format = Literal["json", "csv", "markdown", "latex"]

RENDERERS: dict[str, Callable[[Table, Unit], str]] = {
    "csv": to_csv,
    "markdown": to_markdown,
    "latex": to_latex,
}
