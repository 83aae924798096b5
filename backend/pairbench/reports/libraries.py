"""Rankings of libraries as tables. Promises and caveats go into each."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from pairbench.common import group_by, join_words
from pairbench.comparisons.libraries.question import PROMISES
from pairbench.comparisons.libraries.ranking import LibraryRanking
from pairbench.comparisons.libraries.rows import Baseline, LibraryRow
from pairbench.comparisons.libraries.wording import describe_lag, origin_sentence
from pairbench.model import Catalog
from pairbench.model.adapters import Promises
from pairbench.reports.comparisons import capitalised, cost_value
from pairbench.reports.table import Column, Line, Mark, Table, Value, marks_where

_OWN = "pairbench"
_FOR_SCALE = Mark("unranked", "u", "pairbench's own code, for scale, and no library to deploy")
_BOLD = "the fastest library, with any that ties with it"
_TITLES = {"constant_time": "Constant time", "cca_security": "CCA", "validation": "Validates"}


def _about(rows: Sequence[LibraryRow], *, in_columns: bool) -> list[str]:
    """What goes with these figures of one library. A plain yes in a column is not repeated."""
    caveat = list(dict.fromkeys(f"Caveat: {each.caveat}" for each in rows if each.caveat))
    row = rows[0]
    if not row.promises:
        return [*caveat, "This version is not installed, so its promises are not known."]
    promises = [
        f"{Promises.model_fields[name].title}: {promise.holds}."
        + ("" if promise.holds == "yes" else f" {promise.detail}")
        for name, promise in row.promises
        if promise.holds != "not applicable"
        and (promise.holds != "yes" or (name in PROMISES and not in_columns))
    ]
    return [*caveat, *promises]


def _once_each(notes: Iterable[tuple[str, str]]) -> list[str]:
    """Lists each note once, after the names of those that it is about."""
    about = group_by(dict.fromkeys(notes), lambda pair: pair[1])
    return [f"{join_words([name for name, _ in own])}: {note}" for note, own in about.items()]


def _notes(rankings: Sequence[LibraryRanking], *, in_columns: bool = False) -> list[str]:
    rows = [row for each in rankings for row in each.rows]
    notes = [
        " ".join([f"{name} {version}.", *_about(own, in_columns=in_columns), *remarks])
        for (name, version), own in group_by(rows, lambda row: (row.name, row.version)).items()
        for remarks in [
            dict.fromkeys(
                f"{row.scheme_name}: {' '.join(row.remarks)}" if row.scheme_name else remark
                for row in own
                for remark in row.remarks
            )
        ]
    ]
    timed = group_by((row for row in rows if row.timed), lambda row: row.timed)
    for text, own in timed.items():
        notes.append(f"Timed in {join_words([*dict.fromkeys(row.name for row in own)])}: {text}")
    baselines = [own for each in rankings for own in each.baselines]
    notes += _once_each((row.name, note) for row in rows for note in row.notes)
    notes += _once_each((f"{_OWN} ({b.build})", n) for b in baselines for n in b.notes)
    return notes


def _measured_under(table: Table, ranking: LibraryRanking) -> Table:
    conditions = ranking.conditions
    provenance = f"testbed {conditions.testbed} at revision {conditions.revision}"
    return replace(table, testbed=conditions.testbed, provenance=provenance)


def _row_line(row: LibraryRow, best: LibraryRow) -> Line:
    lag = "" if row is best else "tied" if row.rank == 1 else describe_lag(row)
    holds = {name: promise.holds for name, promise in row.promises or ()}
    values: dict[str, Value | str | float | None] = {
        "rank": row.rank,
        "library": Value(row.name, bold=row.rank == 1, words=f"{row.name} {row.version}"),
        "version": row.version,
        "scheme": row.scheme_name,
        "curve": row.curve_name,
        "cell": row.cell,
        "time": cost_value(row, bold=row.rank == 1),
        "increase": Value(row.increase, words=lag),
        "output": row.output_bytes,
        "timed": row.timed,
        "caveat": row.caveat,
    }
    values |= {name: holds.get(name, "unknown") for name in Promises.model_fields}
    return Line(values, marks_where({}, row.source))


def _baseline_line(baseline: Baseline) -> Line:
    values: dict[str, Value | str | float | None] = {
        "library": _OWN,
        "scheme": baseline.scheme_name,
        "curve": baseline.curve_name,
        "cell": baseline.cell,
        "time": cost_value(baseline),
        "constant_time": "no",
        "cca_security": "no",
    }
    return Line(values, marks_where({_FOR_SCALE: True}, baseline.source), group=_OWN)


def libraries_table(catalog: Catalog, ranking: LibraryRanking) -> Table:
    """Tabulates one ranking. A page leaves out a promise that applies to no row."""
    rows, conditions = ranking.rows, ranking.conditions

    def applies(name: str) -> bool:
        return any(not r.promises or dict(r.promises)[name].holds != "not applicable" for r in rows)

    columns = [
        Column("rank", "Rank", "count"),
        Column("library", "Library", key=True),
        Column("version", "Version", printed=False),
        Column("scheme", "Scheme", printed=any(row.scheme_name for row in rows), key=True),
        Column("curve", "Curve", key=True),
        Column("cell", "Cell", printed=False),
        Column("time", "Time", "time", interval="printed"),
        Column("increase", "Slower", "percent"),
        Column("output", "Size", "bytes", printed=any(row.output_bytes for row in rows)),
        *(
            Column(name, _TITLES.get(name, name), printed=name in _TITLES and applies(name))
            for name in Promises.model_fields
        ),
        Column("timed", "Timed", printed=False),
        Column("caveat", "Caveat", printed=False),
    ]
    lines = [_row_line(row, rows[0]) for row in rows]
    lines += map(_baseline_line, ranking.baselines)
    notes = [ranking.verdict, *_notes([ranking], in_columns=True)]
    notes += [ranking.baseline_note] if ranking.baselines else []
    notes += _once_each((each.name, f"Left out. {each.reason}") for each in ranking.declined)
    size = conditions.workload.get(catalog.families[conditions.family].size_field, "")
    label = f"libraries {conditions.family} {ranking.question.task.id} {size} {conditions.security}"
    bold = _BOLD if rows else ""
    table = Table(ranking.caption, columns, lines, notes, "library", bold, label=label)
    return _measured_under(table, ranking)


def tasks_table(catalog: Catalog, rankings: Sequence[LibraryRanking]) -> Table:
    """Tabulates rankings that differ only in their tasks, with a line for each task."""
    columns: dict[str, Column] = {}
    own: dict[str, Column] = {}
    lines = []
    for ranking in rankings:
        values: dict[str, Value | str | float | None] = {}
        for row in ranking.rows:
            key, name = f"{row.library}-{row.version}-{row.scheme}", f"{row.name} {row.version}"
            title, group = (row.scheme_name, name) if row.scheme_name else (row.name, "Libraries")
            columns[key] = Column(key, title, "time", interval="csv", group=group)
            values[key] = cost_value(row, bold=row.rank == 1 and len(ranking.rows) > 1)
        for baseline in ranking.baselines:
            key, title = f"{_OWN}-{baseline.scheme}", baseline.scheme_name or _OWN
            elsewhere = (
                "" if baseline.curve == ranking.rows[0].curve else f" on {baseline.curve_name}"
            )
            group = f"Unranked: {_OWN}" if baseline.scheme_name else "Unranked"
            own[key] = Column(key, title, "time", interval="csv", group=group + elsewhere)
            values[key] = cost_value(baseline)
        values["task"] = capitalised(ranking.question.subject)
        lines.append(Line(values, marks_where({}, ranking.conditions.source)))
    first = rankings[0]
    conditions, family = first.conditions, catalog.families[first.conditions.family]
    caption = (
        f"{family.name} in libraries, on {first.rows[0].curve_name}, security band "
        f"{conditions.security}; {family.describe(conditions.workload)}. "
        + origin_sentence(conditions)
    )
    notes = _notes(rankings)
    notes += dict.fromkeys(each.stale_reason for each in rankings if each.stale_reason)
    notes += [first.baseline_note] if own else []
    every = [Column("task", "Task", key=True), *(columns[k] for k in sorted(columns))]
    table = Table(caption, [*every, *(own[k] for k in sorted(own))], lines, notes, "task", _BOLD)
    return _measured_under(table, first)
