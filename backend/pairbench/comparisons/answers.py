"""Each kind of comparison, from its query to its answer."""

from collections.abc import Iterable
from functools import partial
from itertools import product

from pairbench.common import InputError, shorten, spend
from pairbench.common.metering import declare_heavy
from pairbench.comparisons.axes import read_axis
from pairbench.comparisons.computed import ComputedCell
from pairbench.comparisons.conditions import Conditions
from pairbench.comparisons.coverage import named_cell, needed_placements
from pairbench.comparisons.goals import read_goal
from pairbench.comparisons.head_to_head import Contender, HeadToHead, compare
from pairbench.comparisons.layers import Layers, ablate, layer_conditions, layer_placements
from pairbench.comparisons.leaderboard import Leaderboard, rank
from pairbench.comparisons.meanings import explaining_not
from pairbench.comparisons.pricing import Question, companion_weights
from pairbench.comparisons.queries import (
    HeadToHeadQuery,
    LayersQuery,
    LeaderboardQuery,
    ScalingQuery,
    SizeQuery,
    TradeOffQuery,
)
from pairbench.comparisons.resolver import QueryResolver, ResolvedQuery
from pairbench.comparisons.scaling import Scaling, scale
from pairbench.comparisons.staleness import Renewable, mark_stale
from pairbench.comparisons.trade_offs import TradeOffs, trade_off
from pairbench.model import Catalog, Cell, Family, Summary, WorkloadFields
from pairbench.model.revisions import family_part
from pairbench.planning.gaps import at_effort, covering_sweep

# More would prove heavy after some work, which would then be done twice.
_MOST_LIGHT_SIZES = 30
_STEPS_PER_COMPUTED_CELL = 40


def _priced_operations(question: Question, family: Family) -> list[str]:
    """The operations to read. A cell may have no precomputation, so that alone will not do."""
    operations = question.operations(family)
    if set(operations) <= set(family.precomputation):
        operations.append(family.operations[0].id)
    return operations


def _measurements(
    resolver: QueryResolver, found: ResolvedQuery, operations: list[str]
) -> list[Summary]:
    """Reads only the schemes that take part, so that other people's cost nothing."""
    schemes = [s.id for s in found.question.admitted(found.catalog, found.conditions.family)]
    return resolver.source.measurements(found.comparisons, operation=operations, scheme=schemes)


def _computed_cells(
    resolver: QueryResolver,
    query: SizeQuery,
    found: ResolvedQuery,
    measurements: Iterable[Summary],
    under: Iterable[Conditions],
) -> list[ComputedCell]:
    """Every cell that a question about a size asks for, with the schemes' default parameters."""
    catalog, question = found.catalog, found.question
    if query.measured_only or not question.goal.size_of:
        return []
    family = catalog.families[found.conditions.family]
    invited = {*question.schemes, *(measurement.scheme for measurement in measurements)}
    builds = [
        (scheme, scheme.default_parameters, placement, catalog.curves[curve])
        for scheme in question.admitted(catalog, family.id)
        # Only today's version can be computed. Others' drafts would be too many.
        if scheme.digest == resolver.catalog.schemes[scheme.id].digest
        if not scheme.properties.submitted or scheme.listed or scheme.id in invited
        for placement, curve in product(question.placements(scheme), question.curves)
    ]
    cells: list[Cell] = []
    for conditions in under:
        if not (files := catalog.file_ids(conditions.workload)):
            workload = conditions.read_workload(catalog)
        elif all(key in catalog.files for key in files.values()):
            workload = family.read_workload(conditions.workload, catalog.files)
        else:
            continue
        spend(_STEPS_PER_COMPUTED_CELL * len(builds), "computing the sizes")
        cells += [Cell(*b, conditions.arithmetic, conditions.sharing, workload) for b in builds]
    computed = (ComputedCell(cell, family.outputs(cell)) for cell in cells if not cell.declined)
    return [cell for cell in computed if cell.outputs]


def leaderboard(resolver: QueryResolver, query: LeaderboardQuery) -> Leaderboard:
    """Ranks the schemes for a goal. Loads full details only for the winning cells."""
    family = resolver.family(query)
    found = resolver.search(query, query.read_goal(family))
    operations = _priced_operations(found.question, family)
    operations += companion_weights(family, found.question.goal)
    priced = _measurements(resolver, found, operations)
    others = [o.id for o in family.operations if o.id not in operations]

    def rest_of(cells: list[str]) -> list[Summary]:
        return resolver.source.measurements(found.comparisons, operation=others, cell=cells)

    computed = _computed_cells(resolver, query, found, priced, [found.conditions])
    board = rank(found.catalog, found.conditions, found.question, priced, rest_of, computed)
    return mark_stale(board, found.renewal)


def trade_offs(resolver: QueryResolver, query: TradeOffQuery) -> TradeOffs:
    family = resolver.family(query)
    x, y = (
        read_goal(family, text or default, field)
        for field, text, default in zip("xy", (query.x, query.y), family.default_axes, strict=True)
    )
    if x == y:
        raise InputError(f"both axes are {x.id}. Give two different ones.", "y" if query.y else "x")
    found = resolver.search(
        query, x, needs=lambda s, how, held: needed_placements(s, None, how, held)
    )
    along_y = found.question.model_copy(update={"goal": y})
    operations = _priced_operations(found.question, family) + _priced_operations(along_y, family)
    measurements = _measurements(resolver, found, operations)
    under = [found.conditions] if y.size_of else []
    computed = _computed_cells(resolver, query, found, measurements, under)
    answer = trade_off(found.catalog, found.conditions, found.question, y, measurements, computed)
    return mark_stale(answer, found.renewal)


def layers(resolver: QueryResolver, query: LayersQuery) -> Layers:
    family = resolver.family(query)
    goal = query.read_goal(family)
    needs = partial(layer_placements, family, goal)
    found = resolver.search(query, goal, needs=needs, spans=("arithmetic", "sharing"))
    if len(found.question.schemes) != 1 or query.owner:
        raise InputError("name exactly one scheme, as in scheme=rw13.", "scheme")
    revisions: dict[str, str] = {each.arithmetic: each.revision for each in found.comparisons}
    steps = {conditions.id for conditions in layer_conditions(found.conditions, revisions)}
    layered = (each for each in found.comparisons if each.id in steps)
    measurements = resolver.source.measurements(layered, scheme=found.question.schemes)
    rounds = partial(resolver.round_values, found.conditions.testbed)
    answer = ablate(found.catalog, found.conditions, found.question, measurements, rounds)
    return mark_stale(answer, found.renewal)


def scaling(resolver: QueryResolver, query: ScalingQuery) -> Scaling:
    if len(query.sizes) > _MOST_LIGHT_SIZES:
        declare_heavy()
    family = resolver.family(query)
    stored = resolver.source.workloads_with(
        family.size_field, family.id, resolver.testbeds_for(query)
    )
    axis = read_axis(family, query.by, resolver.workload_fields(query), stored)
    known = axis.find(stored)
    asked = {size: axis.workload_at(size) for size in query.sizes}
    found = resolver.search(
        query,
        query.read_goal(family),
        spans=["workload_id"],
        series=[key for key, _ in known.values()],
        shown={known[size][0] for size in asked if size in known} or None,
    )
    question = found.question

    def under(workload: tuple[str, WorkloadFields]) -> Conditions:
        own = {"workload_id": workload[0], "workload": workload[1]}
        return found.conditions.model_copy(update=own)

    operations = _priced_operations(question, family)
    measurements = _measurements(resolver, found, operations)
    measured_ids = {each.workload_id for each in found.comparisons}
    measured = {size: workload for size, workload in known.items() if workload[0] in measured_ids}
    shown = axis.shown(asked, measured)
    by_size = {size: under(workload) for size, workload in (measured | shown).items()}
    # A field with a default is named if the workloads have it, as it may differ from size to size.
    named = {name for conditions in by_size.values() for name in conditions.workload}
    defaults = {
        f.id: f.default for f in family.workload_fields if f.id in named and f.default is not None
    }
    fixed = {name: value for name, value in (defaults | axis.fixed).items() if name != axis.field}
    computed = _computed_cells(resolver, query, found, measurements, by_size.values())
    answer = scale(
        found.catalog, by_size, sorted(shown), fixed, question, measurements, computed, axis.feature
    )
    return mark_stale(answer, found.renewal)


def _are_peers(a: Summary, b: Summary) -> bool:
    if a.arithmetic == b.arithmetic:
        return (a.testbed, a.revision) == (b.testbed, b.revision)
    return (a.testbed, family_part(a.revision)) == (b.testbed, family_part(b.revision))


def _current_cell(catalog: Catalog, conditions: Conditions, measured: Summary) -> Cell | None:
    """The cell that measuring this one again would make."""
    scheme, curve = catalog.schemes.get(measured.scheme), catalog.curves.get(measured.curve)
    if scheme is None or curve is None:
        return None
    method = measured.own_arithmetic, measured.sharing, conditions.read_workload(catalog)
    return Cell(scheme, measured.parameters, measured.placement, curve, *method)


def _find_side(
    resolver: QueryResolver, query: HeadToHeadQuery, side: str
) -> tuple[list[tuple[Conditions, Summary]], str | None]:
    """The measurements of one side, and its operation if a measurement's id names the side."""
    result_id, given = getattr(query, side), resolver.named(query)
    allowed = resolver.testbeds_for(query)
    found = resolver.source.find(result_id, allowed)
    found = [(c, m) for c, m in found if m.testbed == given.get("testbed", m.testbed)]
    operation = next((m.operation for _, m in found if m.id == result_id), None)
    if query.current and found and (cell := _current_cell(resolver.catalog, *found[0])):
        found += resolver.source.find(cell.id, allowed)
    found = [
        (conditions, m)
        for conditions, m in found
        if not query.revision
        or m.revision == query.revision
        or (query.vary == "arithmetic" and family_part(m.revision) == family_part(query.revision))
        if not (query.current and resolver.staleness([m]).stale)
    ]
    if found:
        return sorted(found, key=lambda each: resolver.staleness([each[1]]).stale), operation
    where = f" with that {' and '.join(given)}" if given else ""
    where += " with current figures" if query.current else ""
    raise InputError(
        f"no measurement or cell{where} has the id {shorten(result_id)!r}. "
        "A comparison's rows give theirs in `cell` and `measurements`. An upload's cell needs "
        "`testbed`, and a withdrawn one is in no comparison.",
        side,
    )


def head_to_head(resolver: QueryResolver, query: HeadToHeadQuery) -> HeadToHead:
    """Compares two cells, from a testbed and a revision that have both. Current ones come first."""
    (of_a, operation_a), (of_b, operation_b) = (_find_side(resolver, query, side) for side in "ab")
    spend(len(of_a) * len(of_b), "pairing the two sides")
    pair = next(
        (p for p in product(of_a, of_b) if _are_peers(p[0][1], p[1][1])), (of_a[0], of_b[0])
    )
    a, b = (
        Contender(named, conditions, resolver.source.measurements([conditions]))
        for conditions, named in pair
    )
    operations = [operation for operation in (operation_a, operation_b) if operation]
    if len(set(operations)) > 1 and not (query.goal or query.weights):
        raise InputError(
            f"a has {operations[0]} and b has {operations[1]}. Give a goal to compare their cells.",
            "operation",
        )
    family = resolver.catalog.families[a.named.family]
    goal = query.read_goal(family, next(iter(operations), None))
    curves = list(dict.fromkeys([a.named.curve, b.named.curve]))
    held = {"variant": resolver.variant(query, family.id, {a.named.scheme, b.named.scheme})}
    question = resolver.question(query, goal, curves, a.named.testbed).model_copy(update=held)
    catalog = resolver.catalog.at_versions({s.named.scheme: s.named.scheme_digest for s in (a, b)})
    catalog = explaining_not(catalog, family.id, [a.conditions.read_workload(catalog)])
    rounds = partial(resolver.round_values, a.named.testbed)
    answer = compare(catalog, a, b, question, query.vary, rounds)
    staleness = resolver.staleness([a.named, b.named])
    sweep = covering_sweep(
        named_cell(catalog.schemes[s.named.scheme], s.conditions, s.named) for s in (a, b)
    )
    if staleness.stale:
        sweep = at_effort(sweep, resolver.effort_of([a.named, b.named]))
    return mark_stale(answer, Renewable(**dict(staleness), renewing_sweep=sweep))
