"""Each kind of comparison as a table."""

import math
from collections.abc import Iterable
from dataclasses import replace

from pairbench.common import group_by, join_words
from pairbench.common.numbers import format_count, format_figure
from pairbench.comparisons.captions import describe_increase, describe_variant
from pairbench.comparisons.conditions import CommonConditions, Conditions
from pairbench.comparisons.coverage import Declined, Missing
from pairbench.comparisons.head_to_head import HeadToHead, Ratio
from pairbench.comparisons.layers import Layers
from pairbench.comparisons.leaderboard import Leaderboard, Row
from pairbench.comparisons.pricing import CellName, Cost
from pairbench.comparisons.scaling import Crossover, Scaling, Series
from pairbench.comparisons.trade_offs import TradeOffs
from pairbench.model import Catalog, Goal
from pairbench.model.features import FEATURE_OPERATIONS, property_in_words, what_it_counts
from pairbench.model.parameters import describe_parameters
from pairbench.reports import table as marks
from pairbench.reports.table import Column, Line, Mark, Table, Value, marks_where

_Values = dict[str, Value | str | float | None]

# With more operations than this, a page has room only for those of the goal asked.
_MOST_TIMED = 7
# More schemes that decline for one reason share a note.
_MOST_DECLINED_APART = 3

_NAMES = [
    Column("scheme", "Scheme", key=True),
    Column("placement", "Placement", key=True),
    Column("curve", "Curve", key=True),
    Column("cell", "Cell", printed=False),
]
_METHODS = [Column("arithmetic", "Arithmetic", key=True), Column("sharing", "Sharing", key=True)]


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _cost_column(goal: Goal, column: str = "goal") -> Column:
    title = capitalised(goal.name.partition(" ")[2])
    if goal.size_of:
        return Column(column, title, "bytes")
    return Column(column, title, "time", interval="printed")


def cost_value(cost: Cost, bold: bool = False) -> Value:
    return Value(cost.value, cost.interval_ns, bold, cost.noisy)


def _ratio(ratio: Ratio | None) -> Value | None:
    return Value(ratio.ratio, ratio.interval, noisy=ratio.noisy) if ratio else None


def measured_under(table: Table, conditions: CommonConditions, *label: object) -> Table:
    """Says where the table's caption has ids, and labels it by its family and these words."""
    return replace(
        table,
        label=" ".join(map(str, [conditions.family, *label])),
        testbed=conditions.testbed,
        provenance=f"testbed {conditions.testbed} at revision {conditions.revision}",
    )


def _size(catalog: Catalog, conditions: Conditions) -> object:
    return conditions.workload.get(catalog.families[conditions.family].size_field, "")


def placement_value(catalog: Catalog, cell: CellName) -> Value:
    family = catalog.families[catalog.schemes[cell.scheme].family]
    purpose = describe_variant(family, cell.placement_name).removeprefix("placed ")
    code, words = (
        ", ".join(filter(None, [name, describe_parameters(cell.parameters)]))
        for name in (cell.placement_name, purpose)
    )
    return Value(code, spelled=words)


def _line(catalog: Catalog, cell: CellName, incomplete: bool, values: _Values, *more: Mark) -> Line:
    names: _Values = {
        "scheme": cell.name,
        "placement": placement_value(catalog, cell),
        "curve": catalog.curves[cell.curve].name,
        "cell": cell.cell,
    }
    own = marks_where({marks.INCOMPLETE: incomplete}, cell.source)
    return Line(names | values, [*own, *more])


def _missing(missing: Iterable[Missing]) -> list[Line]:
    return [Line({"scheme": m.name, "placement": "not measured"}, [marks.MISSING]) for m in missing]


def declined_notes(declined: Iterable[Declined]) -> list[str]:
    notes = []
    for reason, own in group_by(declined, lambda each: each.reason).items():
        names = [each.name for each in own]
        if len(names) > _MOST_DECLINED_APART:
            notes.append(f"{join_words(names)} are left out, each for this reason. {reason}")
        else:
            notes += [f"{name} is left out. {reason}" for name in names]
    return notes


def _notes(catalog: Catalog, results: Iterable[tuple[CellName, Cost]]) -> list[str]:
    """Lists each note once, after its schemes and, unless it is about all, their placements."""
    placements: dict[str, set[str]] = {}
    about: dict[str, dict[str, dict[str, None]]] = {}
    for cell, cost in results:
        name = f"{cell.name} on {catalog.curves[cell.curve].name}"
        placement = str(placement_value(catalog, cell).spelled)
        placements.setdefault(name, set()).add(placement)
        for note in cost.notes:
            about.setdefault(note, {}).setdefault(name, {})[placement] = None

    def subject(name: str, own: list[str]) -> str:
        if not (others := sorted(placements[name].difference(own))):
            return name
        if len(others) < len(own):
            return f"{name} (except placed {join_words(others)})"
        return f"{name} (placed {join_words(own)})"

    return [
        f"{join_words([subject(name, list(own)) for name, own in names.items()])}: {note}"
        for note, names in about.items()
    ]


def _increase(board: Leaderboard, row: Row) -> Value:
    best = board.rows[0]
    if row is best or row.increase is None:
        return Value(row.increase, words="")
    # The heading has the last word: "slower" or "larger".
    amount = describe_increase(board.question.goal, row.increase).rpartition(" ")[0]
    words = "tied" if row.rank == best.rank else amount
    return Value(row.increase, noisy=row.noisy or best.noisy, words=words)


def _leaderboard_line(catalog: Catalog, board: Leaderboard, row: Row) -> Line:
    values: _Values = {
        "rank": row.rank,
        "scheme": Value(row.name, bold=row.rank == 1),
        "goal": cost_value(row, bold=row.rank == 1),
        "increase": _increase(board, row),
        "precomputation": row.precomputation.bytes if row.precomputation else None,
        "security_bits": math.floor(row.security_left.bits) if row.security_left else None,
    }
    values |= {name: property_in_words(name, value) for name, value in row.properties}
    for name, operation in row.operations.items():
        values[name] = Value(operation.time_ns, operation.interval_ns, noisy=operation.noisy)
    cut = any(operation.budget not in (None, "ample") for operation in row.operations.values())
    return _line(
        catalog, row, row.incomplete, values | row.sizes, *marks_where({marks.BUDGET: cut})
    )


def leaderboard_table(catalog: Catalog, board: Leaderboard) -> Table:
    """Tabulates a ranking. A page shows the operations and sizes that have goals."""
    family, goal = catalog.families[board.conditions.family], board.question.goal
    timed = {name for each in family.goals for name in each.weights}
    for name in FEATURE_OPERATIONS:
        if not (board.rows and all(name in row.operations for row in board.rows)):
            timed.discard(name)
    timed |= goal.weights.keys()
    if len(timed) > _MOST_TIMED:
        timed = set(goal.weights)
    timed |= {o.id for o in family.operations if o.beside in timed}
    if len(goal.weights) == 1 and "=" not in goal.id and not board.question.uses:
        timed -= goal.weights.keys()  # it would repeat the goal's column
    sized = {each.size_of for each in family.size_goals} - {goal.size_of}
    columns = [
        Column("rank", "Rank", "count"),
        *_NAMES,
        _cost_column(goal),
        Column("increase", "Larger" if goal.size_of else "Slower", "percent"),
        *(
            Column(o.id, o.name, "time", o.id in timed, "csv", appended=o.id in FEATURE_OPERATIONS)
            for o in family.operations
        ),
        *(
            Column(o.makes, capitalised(o.makes.replace("_", " ")), "bytes", o.id in sized)
            for o in family.operations
            if o.makes
        ),
        Column("precomputation", "Tables", "bytes", printed=False),
        Column("security_bits", "Bits", "count"),
        *(Column(name, name, printed=False, appended=True) for name in family.properties),
    ]
    lines = [_leaderboard_line(catalog, board, row) for row in board.rows]
    lines += _missing(board.missing)
    measured = "" if any(row.source == "computed" for row in board.rows) else "measured "
    best = f"Each row is in its best {measured}placement for the goal. "
    best = "" if board.question.variant else best
    note = f"{best}Bits: the security left after Cheon's attack, rounded down."
    if any(row.security_left is None for row in board.rows):
        note += " It is blank where a submitted scheme's assumption is not stated."
    more = _notes(catalog, ((row, row) for row in board.rows)) + declined_notes(board.declined)
    bold = "the best, with any row that ties with it"
    table = Table(board.caption, columns, lines, [board.verdict, note, *more], bold=bold)
    size, curves = _size(catalog, board.conditions), board.question.curves
    return measured_under(table, board.conditions, "leaderboard", goal.id, size, *curves)


def _series_lines(catalog: Catalog, series: Series, several: bool) -> list[Line]:
    fit = series.fit
    slope = Value(fit.slope, fit.slope_interval, noisy=fit.noisy) if fit and fit.linear else None
    by_size = {
        p.size: _line(catalog, p, p.incomplete, {"goal": cost_value(p, bold=several and p.best)})
        for p in series.points
    }
    for estimate in series.estimates:
        values: _Values = {"scheme": series.name, "curve": catalog.curves[series.curve].name}
        cost = Value(estimate.time_ns or estimate.size_bytes, noisy=estimate.noisy)
        values |= {"placement": "estimated", "goal": cost}
        beyond = estimate.method == "extrapolated"
        by_size[estimate.size] = Line(
            values, [marks.EXTRAPOLATED if beyond else marks.INTERPOLATED]
        )
    group = f"{series.name} on {series.curve}"
    return [
        replace(line, values=line.values | {"size": size, "slope": slope}, group=group)
        for size, line in sorted(by_size.items())
    ]


def _crossover_note(catalog: Catalog, crossover: Crossover, field: str) -> str:
    after, before = (
        f"{side.name} on {catalog.curves[side.curve].name}"
        for side in (crossover.after, crossover.before)
    )
    # A half goes up, as on the dashboard.
    start, end, size = map(format_count, (*crossover.between, crossover.size))
    note = f"{after} overtakes {before} between {start} and {end} {what_it_counts(field)}"
    if not crossover.method:
        return f"{note}{', on noisy figures' if crossover.noisy else ''}."
    return (
        f"{note}, at about {size} by interpolation{' of noisy figures' if crossover.noisy else ''}."
    )


def scaling_table(catalog: Catalog, scaling: Scaling) -> Table:
    cost = _cost_column(scaling.question.goal)
    columns = [
        *_NAMES,
        Column("size", capitalised(what_it_counts(scaling.size_field)), "count", key=True),
        cost,
        replace(cost, id="slope", title="Fitted slope", printed=not scaling.verdict),
    ]
    several = len(scaling.series) > 1
    lines = [line for series in scaling.series for line in _series_lines(catalog, series, several)]
    bold = "the best at that size, with any row that ties with it" if several else ""
    notes = [scaling.verdict] if scaling.verdict else []
    notes += [_crossover_note(catalog, c, scaling.size_field) for c in scaling.crossovers]
    notes += _notes(catalog, ((p, p) for series in scaling.series for p in series.points))
    notes += declined_notes(scaling.declined)
    table = Table(scaling.caption, columns, lines + _missing(scaling.missing), notes, bold=bold)
    question, kind = scaling.question, f"by {scaling.size_field}" if scaling.verdict else "scaling"
    return measured_under(table, scaling.conditions, kind, question.goal.id, *question.curves)


def trade_offs_table(catalog: Catalog, answer: TradeOffs) -> Table:
    axes = [_cost_column(answer.x, "x"), _cost_column(answer.y, "y")]
    lines = [
        _line(
            catalog,
            point,
            point.incomplete,
            {
                "x": cost_value(point.x, point.on_front),
                "y": cost_value(point.y, point.on_front),
                "on_front": "yes" if point.on_front else "no",
            },
        )
        for point in sorted(answer.points, key=lambda point: not point.on_front)
    ]
    columns = [*_NAMES, *axes, Column("on_front", "On the front")]
    notes = declined_notes(answer.declined)
    notes += _notes(catalog, ((p, cost) for p in answer.points for cost in (p.x, p.y)))
    lines += _missing(answer.missing)
    table = Table(answer.caption, columns, lines, notes, bold="on the Pareto front")
    size = _size(catalog, answer.conditions)
    return measured_under(table, answer.conditions, "trade-offs", answer.x.id, answer.y.id, size)


def head_to_head_table(catalog: Catalog, answer: HeadToHead) -> Table:
    ratios = [
        Column("ratio", "First over second", "number", printed=False, interval="csv"),
        Column("over_lower", "Ratio", "number", interval="printed"),
    ]
    higher = "a" if answer.ratio >= 1 else "b"
    lines = [
        _line(
            catalog,
            side,
            side.incomplete,
            {
                "arithmetic": side.conditions.arithmetic,
                "sharing": side.conditions.sharing,
                "goal": cost_value(side, bold=answer.winner == letter),
                "ratio": _ratio(answer) if letter == "a" else 1,
                "over_lower": _ratio(answer.at_least_one()) if letter == higher else 1,
            },
            *marks_where({marks.OUTDONE: side.outdone}),
        )
        for letter, side in (("a", answer.a), ("b", answer.b))
    ]
    columns = [*_NAMES, *_METHODS, _cost_column(answer.question.goal), *ratios]
    notes = [answer.verdict, *_notes(catalog, ((side, side) for side in (answer.a, answer.b)))]
    label = "head-to-head", answer.question.goal.id, answer.a.scheme, answer.b.scheme
    return measured_under(Table(answer.caption, columns, lines, notes), answer.a.conditions, *label)


def layers_table(catalog: Catalog, answer: Layers) -> Table:
    least = min((layer.result.value for layer in answer.layers if layer.result), default=0)
    lines = []
    for layer in answer.layers:
        values: _Values = {"layer": layer.name, "gain": _ratio(layer.gain)}
        values |= {"arithmetic": layer.arithmetic, "sharing": layer.sharing}
        if result := layer.result:
            values["goal"] = cost_value(result, bold=result.value == least)
            lines.append(_line(catalog, result, layer.incomplete, values))
        else:
            lines.append(Line(values | {"placement": "not measured"}, [marks.MISSING]))
    columns = [
        Column("layer", "Layer", key=True),
        *_NAMES,
        *_METHODS,
        _cost_column(answer.question.goal),
        Column("gain", "Gain", "number", interval="printed"),
    ]
    notes = ["Gain: the cost of the row above, over this row's."]
    notes += _notes(catalog, ((s.result, s.result) for s in answer.layers if s.result))
    if answer.gain:
        low, high = map(format_figure, answer.gain.interval)
        notes.append(
            f"All layers together gain {format_figure(answer.gain.ratio)} ({low} to {high})"
            f"{', on noisy figures' if answer.gain.noisy else ''}."
        )
    table = Table(answer.caption, columns, lines, notes, marked="layer")
    question = answer.question
    return measured_under(table, answer.conditions, "layers", question.goal.id, *question.schemes)
