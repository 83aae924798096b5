"""Each kind of comparison, from its parameters to its answer."""

from contextlib import suppress
from functools import partial
from itertools import product

from pairbench.api.parameters import (
    HeadToHeadParameters,
    LayersParameters,
    LeaderboardParameters,
    ScalingParameters,
    TradeOffParameters,
)
from pairbench.api.questions import Inquiry, Resolved, goal_of, workload_fields
from pairbench.catalog import Catalog, Family
from pairbench.catalog.revisions import family_part
from pairbench.cells import Cell
from pairbench.errors import InputError, shorten
from pairbench.fairness.conditions import Conditions
from pairbench.fairness.entries import Question
from pairbench.fairness.gaps import merge, needed_placements, sweep_of_cell
from pairbench.fairness.goals import read_goal
from pairbench.fairness.head_to_head import Contender, HeadToHead, compare
from pairbench.fairness.layers import Layers, layer_conditions, layer_placements, peel
from pairbench.fairness.leaderboard import Leaderboard, rank
from pairbench.fairness.scaling import Scaling, scale
from pairbench.fairness.staleness import Renewable, marked
from pairbench.fairness.trade_offs import TradeOffs, trade_off
from pairbench.metering import declare_heavy, spend
from pairbench.results import Summary
from pairbench.store.comparisons import measurements_under, places_of, workloads_with
from pairbench.workloads import WorkloadFields, stored_workload

# More would prove heavy after some work, which would then be done twice.
_MOST_LIGHT_SIZES = 30


def _priced_operations(question: Question, family: Family) -> list[str]:
    """A cell may have none of a goal's precomputation, and then its first operation shows it."""
    operations = question.operations(family)
    return operations + [family.operations[0].id] * (set(operations) <= set(family.precomputation))


def _measurements(inquiry: Inquiry, found: Resolved, operations: list[str]) -> list[Summary]:
    """Of the schemes that take part, so that other people's schemes cost the question nothing."""
    schemes = [s.id for s in found.question.admitted(found.catalog, found.conditions.family)]
    return measurements_under(inquiry.session, found.comparisons, operations, schemes=schemes)


def leaderboard(inquiry: Inquiry, query: LeaderboardParameters) -> Leaderboard:
    """Ranks the schemes for a goal. Loads full details only for the winning cells."""
    family = inquiry.family(query)
    found = inquiry.search(query, goal_of(query, family))
    operations = _priced_operations(found.question, family)
    priced = _measurements(inquiry, found, operations)
    others = [o.id for o in family.operations if o.id not in operations]
    rest_of = partial(measurements_under, inquiry.session, found.comparisons, others)
    board = rank(found.catalog, found.conditions, found.question, priced, rest_of)
    return marked(board, found.renewal)


def trade_offs(inquiry: Inquiry, query: TradeOffParameters) -> TradeOffs:
    family = inquiry.family(query)
    x, y = (
        read_goal(family, text or default, field)
        for field, text, default in zip("xy", (query.x, query.y), family.default_axes, strict=True)
    )
    if x == y:
        raise InputError(f"both axes are {x.id}. Give two different ones.", "y" if query.y else "x")
    found = inquiry.search(query, x, needs=lambda s, how: needed_placements(s, None, how))
    along_y = found.question.model_copy(update={"goal": y})
    operations = _priced_operations(found.question, family) + _priced_operations(along_y, family)
    measurements = _measurements(inquiry, found, operations)
    answer = trade_off(found.catalog, found.conditions, found.question, y, measurements)
    return marked(answer, found.renewal)


def layers(inquiry: Inquiry, query: LayersParameters) -> Layers:
    family = inquiry.family(query)
    goal = goal_of(query, family)
    needs = partial(layer_placements, family, goal)
    found = inquiry.search(query, goal, needs=needs, spans=("arithmetic", "sharing"))
    if len(found.question.schemes) != 1 or query.owner:
        raise InputError("name exactly one scheme, as in scheme=rw13.", "scheme")
    revisions: dict[str, str] = {each.arithmetic: each.revision for each in found.comparisons}
    steps = {conditions.id for conditions in layer_conditions(found.conditions, revisions)}
    measurements = measurements_under(
        inquiry.session,
        (c for c in found.comparisons if c.id in steps),
        schemes=found.question.schemes,
    )
    rounds = inquiry.round_values(found.conditions.testbed)
    answer = peel(found.catalog, found.conditions, found.question, measurements, rounds)
    return marked(answer, found.renewal)


def scaling(inquiry: Inquiry, query: ScalingParameters) -> Scaling:
    if len(query.sizes) > _MOST_LIGHT_SIZES:
        declare_heavy()
    family, fixed = inquiry.family(query), workload_fields(query)
    field = family.size_field
    described = {each.id: each for each in family.workload_fields}
    for name in fixed.keys() & {field, *described[field].excludes}:
        raise InputError(f"scaling varies {field}. Give `sizes` in place of this.", name)
    for name in fixed.keys() - described.keys():
        raise InputError(f"a workload of {family.id} has no such field.", name)

    def workload_at(size: int) -> tuple[str, WorkloadFields]:
        try:
            workload = stored_workload(family.id, fixed | {field: size})
        except InputError as error:
            raise InputError(f"at size {size}, {error}", "sizes") from None
        return workload.id, workload.fields

    known: dict[int, tuple[str, WorkloadFields]] = {}
    stored = workloads_with(inquiry.session, field, family.id, inquiry.testbeds_for(query))
    for key, fields in stored.items():
        size = int(str(fields[field]))
        # A canonical workload leaves out a field that has its default value.
        with suppress(InputError):
            if fields == fixed | {field: size} or workload_at(size)[0] == key:
                known[size] = key, fields
    asked = {size: workload_at(size) for size in query.sizes}
    found = inquiry.search(
        query,
        goal_of(query, family),
        spans=["workload_id"],
        series=[key for key, _ in known.values()],
        shown={known[size][0] for size in asked if size in known} or None,
    )
    question = found.question

    def under(workload: tuple[str, WorkloadFields]) -> Conditions:
        own = {"workload_id": workload[0], "workload": workload[1]}
        return found.conditions.model_copy(update=own)

    operations = _priced_operations(question, family)
    measurements = _measurements(inquiry, found, operations)
    measured_ids = {each.workload_id for each in found.comparisons}
    measured = {size: workload for size, workload in known.items() if workload[0] in measured_ids}
    shown = asked or dict(measured)
    for size in family.starting_sizes if not asked and len(measured) < 2 else ():
        with suppress(InputError):
            shown[size] = workload_at(size)
    by_size = {size: under(workload) for size, workload in (measured | shown).items()}
    if not shown:
        workload_at(family.starting_sizes[-1])  # says what is wrong with the fixed fields
    # A field with a default is named if the workloads have it, as it may differ from size to size.
    named = {name for conditions in by_size.values() for name in conditions.workload}
    defaults = {n: f.default for n, f in described.items() if n in named and f.default is not None}
    fixed = {name: value for name, value in (defaults | fixed).items() if name != field}
    answer = scale(found.catalog, by_size, sorted(shown), fixed, question, measurements)
    return marked(answer, found.renewal)


def _are_peers(a: Summary, b: Summary) -> bool:
    if a.arithmetic == b.arithmetic:
        return (a.testbed, a.revision) == (b.testbed, b.revision)
    return (a.testbed, family_part(a.revision)) == (b.testbed, family_part(b.revision))


def _present_cell(catalog: Catalog, conditions: Conditions, measured: Summary) -> Cell | None:
    """The cell that measuring this one again would make."""
    scheme, curve = catalog.schemes.get(measured.scheme), catalog.curves.get(measured.curve)
    if scheme is None or curve is None:
        return None
    method = measured.arithmetic, measured.sharing, conditions.canonical_workload
    return Cell(scheme, measured.parameters, measured.placement, curve, *method)


def _places(
    inquiry: Inquiry, query: HeadToHeadParameters, side: str
) -> tuple[list[tuple[Conditions, Summary]], str | None]:
    """Where that side is measured, and its operation if it is named by a measurement's id."""
    result_id, given = getattr(query, side), inquiry.place(query.testbed, query.revision)
    allowed = inquiry.testbeds_for(query)
    places = places_of(inquiry.session, result_id, allowed, given.get("testbed"))
    operation = next((m.operation for _, m in places if m.id == result_id), None)
    if query.current and places and (cell := _present_cell(inquiry.catalog, *places[0])):
        places += places_of(inquiry.session, cell.id, allowed, given.get("testbed"))
    places = [
        (conditions, m)
        for conditions, m in places
        if not query.revision
        or m.revision == query.revision
        or (query.vary == "arithmetic" and family_part(m.revision) == family_part(query.revision))
        if not (query.current and inquiry.staleness([m]).stale)
    ]
    if places:
        return sorted(places, key=lambda place: inquiry.staleness([place[1]]).stale), operation
    where = f" with that {' and '.join(given)}" if given else ""
    where += " with current figures" if query.current else ""
    raise InputError(
        f"no measurement or cell{where} has the id {shorten(result_id)!r}. "
        "A comparison's rows give theirs in `cell` and `measurements`. An upload's cell needs "
        "`testbed`, and a withdrawn one is in no comparison.",
        side,
    )


def head_to_head(inquiry: Inquiry, query: HeadToHeadParameters) -> HeadToHead:
    """Cells are taken from a testbed and a revision that have both, and the current if they do."""
    (of_a, operation_a), (of_b, operation_b) = (_places(inquiry, query, side) for side in "ab")
    spend(len(of_a) * len(of_b), "pairing the two sides")
    pair = next(
        (p for p in product(of_a, of_b) if _are_peers(p[0][1], p[1][1])), (of_a[0], of_b[0])
    )
    a, b = (
        Contender(named, conditions, measurements_under(inquiry.session, [conditions]))
        for conditions, named in pair
    )
    operations = [operation for operation in (operation_a, operation_b) if operation]
    if len(set(operations)) > 1 and not (query.goal or query.weights):
        raise InputError(
            f"a has {operations[0]} and b has {operations[1]}. Give a goal to compare their cells.",
            "operation",
        )
    family = inquiry.catalog.families[a.named.family]
    goal = goal_of(query, family, next(iter(operations), None))
    curves = list(dict.fromkeys([a.named.curve, b.named.curve]))
    question = inquiry.question(query, goal, curves, a.named.testbed)
    catalog = inquiry.catalog.at_versions({s.named.scheme: s.named.scheme_digest for s in (a, b)})
    answer = compare(catalog, a, b, question, query.vary, inquiry.round_values(a.named.testbed))
    staleness = inquiry.staleness([a.named, b.named])
    sweep = merge(
        sweep_of_cell(catalog.schemes[s.named.scheme], s.conditions, s.named) for s in (a, b)
    )
    return marked(answer, Renewable(**dict(staleness), renewing_sweep=sweep))
