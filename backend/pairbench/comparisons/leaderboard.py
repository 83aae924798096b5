"""Ranks the schemes of one comparison for one goal. The rules are in docs/reference/method.md."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from pydantic import BaseModel, Field

from pairbench.comparisons.captions import (
    caption,
    caveat_sentences,
    describe_increase,
    format_cost,
    gap_sentence,
    goal_name,
    name_schemes,
    variant_sentence,
)
from pairbench.comparisons.companions import companion_cost, companion_sentences
from pairbench.comparisons.computed import COMPUTED_SENTENCE, ComputedCell
from pairbench.comparisons.conditions import Conditions
from pairbench.comparisons.coverage import Declined, GapFinder, GapReport, Missing
from pairbench.comparisons.meanings import explaining_not
from pairbench.comparisons.pricing import (
    Cost,
    PricedCell,
    Question,
    Result,
    best_for_goal,
    cells_by_scheme,
    placements_tried,
)
from pairbench.comparisons.staleness import Renewable, whose_figures
from pairbench.model import Catalog, Curve, Parameters, Properties, Scheme, Summary, Workload
from pairbench.model.results import Budget, Output, Timing
from pairbench.planning.gaps import covering_sweep
from pairbench.planning.sweeps import Sweep


class OperationSummary(Timing, frozen=True):
    id: str = Field(description="The measurement's id, which leads to its provenance")
    counts: dict[str, int]
    output: Output
    budget: Budget | None
    notes: list[str]


class Precomputation(BaseModel, frozen=True):
    """All of a cell's tables. Its `prepare_` operations give the parts."""

    time_ns: int
    bytes: int


class SecurityLeft(BaseModel, frozen=True):
    """Cheon's attack takes log2(sqrt(q)) bits. In ABE, q is the policy matrix's columns."""

    curve_bits: int
    cheon_loss_bits: float
    bits: float


def security_left(
    scheme: Scheme, parameters: Parameters, curve: Curve, workload: Workload
) -> SecurityLeft | None:
    if scheme.q_type is None:
        return None
    q = workload.cheon_parameter(scheme, parameters) if scheme.q_type else 1
    loss = round(math.log2(q) / 2, 2)
    bits = curve.security_bits
    return SecurityLeft(curve_bits=bits, cheon_loss_bits=loss, bits=round(bits - loss, 2))


class Row(Result, frozen=True):
    rank: int
    properties: Properties
    increase: float | None = Field(description="0.25 is 25 % over the best. Null if that is 0")
    beside: Cost | None = Field(
        None, description="What comes with the goal and is not ranked, such as loading a ciphertext"
    )
    operations: dict[str, OperationSummary]
    sizes: dict[str, int] = Field(description="Bytes, by what each operation `makes`")
    precomputation: Precomputation | None = Field(description="Null for a computed cell")
    security_left: SecurityLeft | None = Field(description="Null for a submitted scheme")
    placements_tried: int
    placements_total: int
    incomplete: bool
    completing_sweep: Sweep | None


class Leaderboard(Renewable, frozen=True):
    """`completing_sweep` covers every incomplete row and every missing scheme."""

    conditions: Conditions
    question: Question
    caption: str
    verdict: str
    rows: list[Row]
    missing: list[Missing]
    declined: list[Declined]
    completing_sweep: Sweep | None


def rank(
    catalog: Catalog,
    conditions: Conditions,
    question: Question,
    measurements: Sequence[Summary],
    rest_of: Callable[[list[str]], Sequence[Summary]] = lambda _: [],
    computed: Sequence[ComputedCell] = (),
) -> Leaderboard:
    """Ranks the schemes. `measurements` come oldest first, and were all made under `conditions`.

    If they are only those of the goal and its companions, `rest_of` gives a cell's others. For a
    size, `computed` stand in for the cells that are not measured.
    """
    conditions.require(measurements)
    finder = GapFinder(catalog, conditions, question.goal, question.curves, question.variant)
    catalog = explaining_not(catalog, conditions.family, [finder.workload])
    entrants, report = [], GapReport(finder)
    priced = cells_by_scheme(catalog, conditions.family, question, measurements, computed)
    for scheme, own in report.of_one_meaning(priced):
        report.add(scheme, gaps := finder.gaps(scheme, own), has_figures=bool(own))
        if own:
            best = best_for_goal(own, question.tolerance)
            entrants.append((best, placements_tried(own), covering_sweep(gaps)))
    entrants.sort(key=lambda entrant: entrant[0].value)
    rest = rest_of([entry.cell.cell for entry, _, _ in entrants if not entry.computed])
    conditions.require(rest)
    rows = []
    leader = 0  # the best row of the current group
    for position, (entry, tried, sweep) in enumerate(entrants):
        if entrants[leader][0].beats(entry, question.tolerance):
            leader = position
        whole = entry if entry.computed else _with_others(entry, rest)
        rows.append(_row(catalog, conditions, leader + 1, whole, entrants[0][0], tried, sweep))
    verdict = _verdict(question, rows, report.missing, bool(report.declined))
    winners = [entry for (entry, _, _), row in zip(entrants, rows, strict=True) if row.rank == 1]
    family = catalog.families[conditions.family]
    ranked = question.model_copy(update={"schemes": [row.scheme for row in rows], "owners": []})
    companions = companion_sentences(catalog, family, ranked, measurements, winners)
    incomplete = [row.name for row in rows if row.incomplete]
    gaps_said = gap_sentence(incomplete, [each.name for each in report.missing]) if rows else ""
    held = variant_sentence(family, question) if rows else ""
    return Leaderboard(
        conditions=conditions,
        question=question,
        caption=caption(catalog, goal_name(question.goal), conditions, question)
        + (COMPUTED_SENTENCE if any(row.source == "computed" for row in rows) else ""),
        verdict=verdict + winners_caveats(conditions, rows) + held + companions + gaps_said,
        rows=rows,
        **report.fields(),
    )


def winners_caveats(conditions: Conditions, rows: Sequence[Row]) -> str:
    """The first rows' caveats, and their security if it is less than the band's."""
    least_bits = int(conditions.security.partition("-")[0])

    def caveats(row: Row) -> list[str]:
        if not row.security_left or row.security_left.bits >= least_bits:
            return row.caveats
        bits = math.floor(row.security_left.bits)
        return [*row.caveats, f"Cheon's attack leaves {bits} bits of security, below the band."]

    return caveat_sentences((row.name, caveats(row)) for row in rows if row.rank == 1)


def _with_others(entry: PricedCell, measurements: Sequence[Summary]) -> PricedCell:
    build = entry.cell.cell, entry.measurement.curve_options
    others = {m.operation: m for m in measurements if (m.cell, m.curve_options) == build}
    return replace(entry, operations={**entry.operations, **others})


def _row(
    catalog: Catalog,
    conditions: Conditions,
    rank: int,
    entry: PricedCell,
    best: PricedCell,
    tried: int,
    sweep: Sweep | None,
) -> Row:
    family = catalog.families[conditions.family]
    measured = [(o, entry.operations[o.id]) for o in family.operations if o.id in entry.operations]
    tables = [m for operation, m in measured if operation.id in family.precomputation]
    outputs = entry.computed.outputs if entry.computed else {o.id: m.output for o, m in measured}
    curve, workload = catalog.curves[entry.cell.curve], conditions.read_workload(catalog)
    return Row(
        **dict(entry.result()),
        rank=rank,
        properties=entry.scheme.properties,
        increase=entry.value / best.value - 1 if best.value else None,
        beside=companion_cost(family, entry),
        operations={
            operation.id: OperationSummary.model_validate(m, from_attributes=True)
            for operation, m in measured
        },
        sizes={
            o.makes: outputs[o.id].bytes for o in family.operations if o.makes and o.id in outputs
        },
        precomputation=None
        if entry.computed
        else Precomputation(
            time_ns=sum(m.time_ns for m in tables), bytes=sum(m.output.bytes for m in tables)
        ),
        security_left=security_left(entry.scheme, entry.cell.parameters, curve, workload),
        placements_tried=tried,
        placements_total=len(entry.scheme.placements),
        incomplete=sweep is not None,
        completing_sweep=sweep,
    )


def _verdict(question: Question, rows: list[Row], missing: list[Missing], declined: bool) -> str:
    if not rows:
        if missing:
            return "Nothing has been measured under these conditions."
        if declined:
            return "No scheme can be measured under these conditions."
        return "No scheme of the catalog passes these filters."
    best, goal = rows[0], goal_name(question.goal)
    winners = [row.name for row in rows if row.rank == 1]
    if len(rows) == 1:
        claim = f"{best.name} stands alone for {goal}, at {format_cost(best)}"
    elif len(winners) == 1:
        claim = f"{best.name} has the {goal}, at {format_cost(best)}"
    else:
        about = "" if question.goal.size_of else "about "
        claim = f"{name_schemes(winners)} tie for the {goal}, at {about}{format_cost(best)}"
    claim += whose_figures(best.source)
    if (following := next((row for row in rows if row.rank > 1), None)) and following.increase:
        claim += (
            f". Next is {following.name}, {describe_increase(question.goal, following.increase)}"
        )
    return f"{claim}."
