"""A study's times and rankings as tables."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from pairbench.common.numbers import format_count
from pairbench.comparisons.captions import goal_name
from pairbench.comparisons.leaderboard import Leaderboard
from pairbench.evaluation.rows import (
    NOT_MEASURED,
    build_line,
    by_scheme,
    claim_notes,
    describe_builds,
    study_table,
    timed_line,
)
from pairbench.evaluation.study import ShownBuild, Study
from pairbench.model import Goal, Measurement
from pairbench.model.features import what_it_counts
from pairbench.reports.comparisons import capitalised, cost_value, leaderboard_table
from pairbench.reports.table import Column, Table, Value

_RANKING_COLUMNS = {"rank", "scheme", "goal", "increase", "security_bits"}


def _size_title(study: Study, size: int) -> str:
    return format_count(size) if study.has_size else "Measured"


def _by_size(study: Study) -> str:
    field = what_it_counts(study.family.size_field)
    return f" by {'number of ' if field.endswith('s') else ''}{field}" if study.has_size else ""


def _values(study: Study, goal: Goal, size: int) -> list[Value]:
    """The builds' times. Those that the fastest does not beat beyond noise are bold."""
    costs = [study.cost(build, goal, size) for build in study.builds]
    rivals = sorted(filter(None, costs), key=lambda cost: cost.value)
    tolerance = study.testbed.tolerance
    return [
        cost_value(cost.cost(), len(rivals) > 1 and not rivals[0].beats(cost, tolerance))
        if cost
        else NOT_MEASURED
        for cost in costs
    ]


def spread_notes(values: Iterable[Value]) -> list[str]:
    """Notes how far the intervals reach, which a table of many times has no room to print."""
    values = list(values)
    reaches = [
        abs(end / value.content - 1)
        for value in values
        if isinstance(value.content, int | float) and value.interval and not value.noisy
        for end in value.interval
    ]
    percent = max(math.ceil(100 * max(reaches, default=0)), 1)
    but = ", unless that is noisy" if any(value.noisy for value in values) else ""
    notes = [f"Each 95 % interval lies within {percent} % of its time{but}."] if reaches else []
    return notes + (["n/a: not measured."] if NOT_MEASURED in values else [])


def _measurement_notes(study: Study) -> list[str]:
    return by_scheme(
        (build.scheme.name, note)
        for build in study.builds
        for size in study.table_sizes
        for m in build.cells.get(size, {}).values()
        for note in m.notes
    )


def times_table(study: Study) -> Table:
    columns, values, several = [], {}, len(study.table_sizes) > 1
    for metric in study.times:
        for size in study.table_sizes:
            key = f"{metric.key}-{size}"
            title, group = (format_count(size), metric.title) if several else (metric.title, "")
            columns.append(Column(key, title, "time", interval="csv", group=group))
            values[key] = _values(study, metric.goal, size)
    lines = [
        timed_line(study, build, {key: own[index] for key, own in values.items()})
        for index, build in enumerate(study.builds)
    ]
    notes = [
        "Each row is one build. Precomputation is left out.",
        *spread_notes(value for own in values.values() for value in own),
        *_measurement_notes(study),
    ]
    sizes = _by_size(study) if several else study.at(study.main_size)
    caption = f"Times{sizes}{study.setting()}, on {study.machine}."
    bold = "the fastest of these builds, with any that ties with it" if len(lines) > 1 else ""
    return study_table(study, caption, columns, lines, notes, bold)


def _time(measurement: Measurement | None) -> Value:
    if measurement is None:
        return NOT_MEASURED
    return Value(measurement.time_ns, measurement.interval_ns, noisy=measurement.noisy)


def operations_table(study: Study, sizes: Sequence[int]) -> Table:
    """Every operation that was timed, precomputation included."""
    columns = [
        Column(str(s), _size_title(study, s), "time", interval="csv", group="Time") for s in sizes
    ]
    lines = []
    every: list[Value] = []
    for build in study.builds:
        for operation in study.family.operations:
            times = {str(s): _time(build.cells.get(s, {}).get(operation.id)) for s in sizes}
            if any(time != NOT_MEASURED for time in times.values()):
                line = timed_line(study, build, {"operation": operation.name, **times})
                lines.append(replace(line, group=build.scheme.id))
                every += times.values()
    caption = f"Every operation{_by_size(study)}{study.setting()}, on {study.machine}."
    notes = [*spread_notes(every), *_measurement_notes(study)]
    return study_table(
        study, caption, [Column("operation", "Operation", key=True), *columns], lines, notes
    )


def ranking_table(study: Study, board: Leaderboard) -> Table:
    """The leaderboard's own table, without its verdict. Only CSV has the other operations."""
    table, goal = leaderboard_table(study.catalog, board), board.question.goal
    where = study.setting(board.question.curves) + ("" if goal.size_of else f", on {study.machine}")
    notes = [describe_builds(study, board.rows), *table.notes[1:], *claim_notes(study, "q_type")]
    notes += (
        [] if goal.size_of else ["Brackets hold the 95 % interval. Precomputation is left out."]
    )
    titles = {"goal": "Size" if goal.size_of else "Time"}
    return replace(
        table,
        caption=f"{capitalised(goal_name(goal))}{study.at(study.main_size)}{where}.",
        columns=[
            replace(c, title=titles.get(c.id, c.title), printed=c.id in _RANKING_COLUMNS)
            for c in table.columns
        ],
        notes=notes,
    )


def cell_on(study: Study, cell: str) -> dict[str, Measurement]:
    return {m.operation: m for m in study.document.measurements if m.cell == cell}


def machines_table(studies: Sequence[Study]) -> Table:
    """The first study's builds on each machine that has a study of its topic. Nothing is ranked."""
    first = studies[0]
    size = max(first.sizes, key=lambda s: (sum(s in each.sizes for each in studies), s))

    def values(build: ShownBuild) -> dict[str, Value]:
        found = {}
        for number, study in enumerate(studies, 1):
            cell = cell_on(study, first.cell(build, size).id)
            for metric in first.times:
                priced = study.price(build.scheme, metric.goal, [cell])
                value = cost_value(priced[0].cost()) if priced else NOT_MEASURED
                found[f"{metric.key}-{number}"] = value
        return found

    numbers = range(1, len(studies) + 1)
    columns = [
        Column(f"{metric.key}-{number}", f"M{number}", "time", interval="csv", group=metric.title)
        for metric in first.times
        for number in numbers
    ]
    rows = list(map(values, first.builds))
    alike = len({study.machine for study in studies}) < len(studies)
    notes = [
        f"M{number}: {study.machine}{f' (study {study.name})' if alike else ''}."
        for number, study in enumerate(studies, 1)
    ]
    notes.append("Each row is the build that was picked on M1. Machines are not ranked.")
    if len({study.common.revision for study in studies}) > 1:
        notes.append("They ran different revisions of the measuring code.")
    notes += spread_notes(value for row in rows for value in row.values())
    lines = [build_line(first, b, row) for b, row in zip(first.builds, rows, strict=True)]
    caption = f"Times on each machine{first.at(size)}{first.setting()}."
    return study_table(first, caption, columns, lines, notes)
