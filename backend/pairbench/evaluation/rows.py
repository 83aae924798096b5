"""What the tables and figures of a study share: a row's names, its marks, and the notes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from pairbench.common import group_by, join_words
from pairbench.comparisons.captions import describe_variant
from pairbench.comparisons.pricing import CellName
from pairbench.evaluation.study import ShownBuild, Study
from pairbench.model.features import NEGATION_KINDS
from pairbench.reports.comparisons import placement_value
from pairbench.reports.table import BUDGET, Column, Line, Table, Unit, Value, marks_where

# On a page, a note says what the last two hold.
_BUILD_COLUMNS = [
    Column("scheme", "Scheme", key=True),
    Column("placement", "Placement", printed=False),
    Column("curve", "Curve", printed=False),
]
NOT_MEASURED = Value(None, words="n/a")
_CLAIMED = {"security_model": "the security model", "q_type": "the assumption behind Bits"}


def build_line(
    study: Study, build: ShownBuild, values: Mapping[str, Value | str | float | None]
) -> Line:
    names: dict[str, Value | str | float | None] = {
        "scheme": build.scheme.name,
        "placement": placement_value(study.catalog, build.name),
        "curve": study.catalog.curves[build.name.curve].name,
    }
    return Line(names | dict(values))


def timed_line(study: Study, build: ShownBuild, values: Mapping[str, Value | str]) -> Line:
    """A line with the marks that only times need."""
    budgets = {m.budget for cell in build.cells.values() for m in cell.values()}
    marks = marks_where({BUDGET: budgets - {None, "ample"}}, study.testbed.source)
    return replace(build_line(study, build, values), marks=marks)


def by_scheme(notes: Iterable[tuple[str, str]]) -> list[str]:
    """Lists each note once, after the names of the schemes that it is about."""
    about = group_by(dict.fromkeys(notes), lambda pair: pair[1])
    return [f"{join_words([name for name, _ in own])}: {note}" for note, own in about.items()]


def negation_notes(study: Study) -> list[str]:
    """Says what NOT means to the builds that have it, unless their caveats do."""
    return by_scheme(
        (build.scheme.name, kind.meaning)
        for build in study.builds
        if (kind := NEGATION_KINDS.get(build.scheme.properties.negation))
        if kind.meaning not in (build.scheme.caveat or "")
    )


def claim_notes(study: Study, *fields: str) -> list[str]:
    """Says which of these fields of `SecurityClaim` are printed on the authors' word alone."""
    return by_scheme(
        (build.scheme.name, f"Its authors' claim, not checked: {join_words(parts)}.")
        for build in study.builds
        if (claim := study.roster.claims.get(build.scheme.id))
        if (parts := [_CLAIMED[name] for name in fields if getattr(claim, name) is not None])
    )


def caveats(study: Study) -> list[str]:
    """The builds' caveats, and the schemes that have no build."""
    notes = [
        (b.scheme.name, c) for b in study.builds for c in b.scheme.caveats_of(b.name.placement)
    ]
    shown = {build.scheme.id for build in study.builds}
    for scheme in (scheme for scheme in study.schemes if scheme.id not in shown):
        held = describe_variant(study.family, str(study.variant))
        notes.append((scheme.name, f"Left out, for want of a measured build that is {held}."))
    return by_scheme(notes)


def describe_builds(study: Study, cells: Sequence[CellName] = ()) -> str:
    """Says in words which build each scheme has. By default, they are the study's own."""
    cells = cells or [build.name for build in study.builds]
    several = len({cell.curve for cell in cells}) > 1

    def words(cell: CellName) -> str:
        curve = f", on {study.catalog.curves[cell.curve].name}" if several else ""
        return f"{placement_value(study.catalog, cell).spelled}{curve}"

    groups = group_by(cells, words)
    if len(groups) == 1:
        return f"Placement: {next(iter(groups))}."
    parts = (f"{join_words([cell.name for cell in own])} {how}" for how, own in groups.items())
    return f"Placement: {'; '.join(parts)}."


def study_table(
    study: Study,
    caption: str,
    columns: list[Column],
    lines: list[Line],
    notes: list[str],
    bold: str = "",
) -> Table:
    """A table whose rows are the study's builds."""
    notes = [describe_builds(study), *notes, *caveats(study)]
    return Table(caption, [*_BUILD_COLUMNS, *columns], lines, notes, bold=bold)


def with_unit_above(table: Table, unit: Unit) -> Table:
    """Moves the unit of times up to their group, as "100 (ms)" would misname a workload's size."""
    timed = [column for column in table.columns if column.kind == "time" and column.group]

    def scaled(line: Line) -> Line:
        values = dict(line.values)
        for column in timed:
            if isinstance((value := line[column]).content, int | float):
                low, high = (column.scaled(end, unit) for end in value.interval or (0, 0))
                content, interval = (
                    column.scaled(value.content, unit),
                    value.interval and (low, high),
                )
                values[column.id] = replace(value, content=content, interval=interval)
        return replace(line, values=values)

    columns = [
        replace(c, kind="number", group=f"{c.group} ({c.symbol(unit)})") if c in timed else c
        for c in table.columns
    ]
    return replace(table, columns=columns, lines=list(map(scaled, table.lines)))
