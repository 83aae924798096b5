"""Macros for a paper's running text. Their keys are listed in docs/guides/reports.md."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from pairbench.common import join_words, spend
from pairbench.common.numbers import format_count, format_figure
from pairbench.evaluation.citations import citation_key
from pairbench.evaluation.method import describe_rounds
from pairbench.evaluation.roster import slug
from pairbench.evaluation.study import Metric, Study
from pairbench.reports.table import Column, Unit
from pairbench.reports.tex_text import escape

_STEPS_PER_RATIO = 10
_TIME = Column("time", "Time", "time")
# After the error, reading from the terminal in batch mode stops even a run in nonstop mode.
_DEFINITIONS = r"""% \pairbench{KEY} prints one of the values below.
\DeclareRobustCommand{\pairbench}[1]{%
  \ifcsname pairbench:#1\endcsname\csname pairbench:#1\endcsname
  \else\PackageError{pairbench}{The report has no value `#1'}{Its macros.tex lists the keys.}%
    \batchmode\read-1 to\pairbenchstop
  \fi}
\def\pairbenchvalue#1#2{\expandafter\def\csname pairbench:#1\endcsname{#2}}
"""

_Entries = Iterator[tuple[str, str]]


def _amounts(study: Study, metric: Metric, size: int) -> dict[str, float]:
    """The nanoseconds or bytes of each scheme that has them, by its key."""
    amounts: dict[str, float] = {}
    for build in study.builds:
        key = study.roster.keys[build.scheme.id]
        if metric.goal.size_of:
            if output := study.output(build, metric.goal.size_of, size):
                amounts[key] = output.bytes
        elif cost := study.cost(build, metric.goal, size):
            amounts[key] = cost.cost().value
    return amounts


def _figures(study: Study, unit: Unit) -> _Entries:
    for metric in (*study.times, *study.outputs):
        for size in study.sizes:
            amounts = _amounts(study, metric, size)
            what = f"{metric.key}/{size}" if study.has_size else metric.key
            for key, amount in amounts.items():
                if metric.goal.size_of:
                    yield f"bytes/{key}/{what}", format_count(amount)
                else:
                    symbol = escape(_TIME.symbol(unit))
                    yield f"time/{key}/{what}", rf"{_TIME.printable(amount, unit)}\,{symbol}"
            if size in study.table_sizes:
                spend(_STEPS_PER_RATIO * len(amounts) ** 2, "making the report")
                for a, b in permutations(amounts, 2):
                    if amounts[b]:
                        yield f"ratio/{a}/{b}/{what}", format_figure(amounts[a] / amounts[b])


def _facts(study: Study) -> _Entries:
    curves = [study.catalog.curves[curve].name for curve in study.curves]
    yield "cpu", escape(study.machine)
    yield "compiler", escape(study.testbed.compiler)
    yield "relic", escape(study.testbed.relic_version)
    yield "curve", escape(join_words(curves))
    yield "rounds", describe_rounds(study)
    yield "size", format_count(study.main_size)
    for board in study.rankings:
        goal = slug(board.question.goal.id)
        yield f"best/{goal}", escape(join_words([row.name for row in board.rows if row.rank == 1]))
        for row in board.rows:
            yield f"rank/{study.roster.keys[row.scheme]}/{goal}", str(row.rank)


def macros(studies: Sequence[Study], units: Sequence[Unit]) -> str:
    """`units` has the unit of each study's table of times."""
    roster, values = studies[0].roster, {}
    for scheme_id, key in roster.keys.items():
        scheme = roster.catalog.schemes[scheme_id]
        values[f"name/{key}"] = escape(scheme.name)
        if scheme.citation:
            values[f"cite/{key}"] = rf"\cite{{{citation_key(scheme.citation)}}}"
    for study, unit in zip(studies, units, strict=True):
        values |= {f"{study.name}/{k}": v for k, v in (*_facts(study), *_figures(study, unit))}
    return _DEFINITIONS + "".join(f"\\pairbenchvalue{{{k}}}{{{v}}}\n" for k, v in values.items())
