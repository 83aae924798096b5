"""From a question about libraries to its answer."""

from collections.abc import Sequence

from pydantic import BaseModel, Field

from pairbench.common import InputError, group_by, resolve
from pairbench.comparisons.available import WorkloadChoice
from pairbench.comparisons.libraries import wording
from pairbench.comparisons.libraries.gaps import (
    DeclinedLibrary,
    MissingLibrary,
    entrants,
    find_gaps,
    sweep_of,
)
from pairbench.comparisons.libraries.question import (
    PROMISES,
    LibraryFilters,
    LibraryQuery,
    LibraryQuestion,
    LibraryTask,
    TaskConditions,
    describing,
)
from pairbench.comparisons.libraries.rows import Baseline, LibraryRow, baselines_for, rank_rows
from pairbench.comparisons.libraries.selection import fullest, offered_figures, staleness_of
from pairbench.comparisons.meanings import describe_difference, set_apart
from pairbench.comparisons.resolver import QueryResolver
from pairbench.comparisons.staleness import Renewable, mark_stale
from pairbench.model import Catalog, Measurement, Workload
from pairbench.model.curves import DEFAULT_CURVE
from pairbench.model.methods import OWN_IMPLEMENTATION
from pairbench.model.results import DEFAULT_TOLERANCE
from pairbench.planning.gaps import at_effort
from pairbench.planning.sweeps import Sweep


class LibraryRanking(Renewable, frozen=True):
    conditions: TaskConditions
    question: LibraryQuestion
    caption: str
    verdict: str
    rows: list[LibraryRow]
    missing: list[MissingLibrary]
    declined: list[DeclinedLibrary]
    completing_sweep: Sweep | None
    baselines: list[Baseline] = Field(description="pairbench's own figures, which are never ranked")
    baseline_note: str
    baseline_sweep: Sweep | None = Field(description="For those that are not measured")


class LibraryChoices(BaseModel, frozen=True):
    """What has figures for the task, on any testbed that may answer."""

    workloads: list[WorkloadChoice]
    security: list[str]


def _tasks_asked(
    resolver: QueryResolver, query: LibraryQuery, tasks: Sequence[LibraryTask]
) -> list[LibraryTask]:
    """Keeps the tasks that fit the question's family or scheme, its task, and its fields."""
    catalog = resolver.catalog
    if query.family or query.scheme:
        family, known = resolver.family(query).id, dict.fromkeys(task.family for task in tasks)
        if family not in known:
            message = f"no library is compared in {family}, only in {', '.join(known)}."
            raise InputError(message, "family" if query.family else "scheme")
        tasks = [task for task in tasks if task.family == family]
    if query.task:
        named = resolve(query.task, dict.fromkeys(task.id for task in tasks), "task", "task")
        tasks = [task for task in tasks if task.id == named]
    stored = resolver.source.workloads([query.workload]) if query.workload else {}
    given = set(resolver.workload_fields(query)).union(*stored.values())
    fitting = [
        t for t in tasks if given <= {f.id for f in catalog.families[t.family].workload_fields}
    ]
    if stored and not fitting:
        raise InputError("it is a workload of another family than this task's.", "workload")
    # Where none fits, reading the workload names the field at fault.
    return fitting or list(tasks)


def _band_and_curves(catalog: Catalog, query: LibraryQuery) -> tuple[str | None, list[str]]:
    curves = {c.id: c.security for c in (catalog.any_curve(name, "curve") for name in query.curve)}
    bands = sorted({*curves.values(), query.security or ""} - {""})
    if len(bands) > 1:
        message = f"security bands {' and '.join(bands)} are never ranked together. Ask for one."
        raise InputError(message, "curve")
    return next(iter(bands), None), list(curves)


def _filters(
    catalog: Catalog, query: LibraryQuery, family: str, figures: Sequence[Measurement]
) -> LibraryFilters:
    if OWN_IMPLEMENTATION in map(str.lower, query.library):
        message = "pairbench is no library to deploy, so it is never ranked here. Leave it out."
        raise InputError(message, "library")
    libraries = dict.fromkeys([*catalog.adapters, *(m.implementation for m in figures)])
    schemes = [scheme.id for scheme in catalog.schemes_of(family)]
    return LibraryFilters(
        libraries=sorted({resolve(n, libraries, "library", "library") for n in query.library}),
        schemes=sorted({resolve(name, schemes, "scheme", "scheme") for name in query.scheme}),
        promises=query.model_dump(include=set(PROMISES), exclude_none=True),
    )


def _passes(catalog: Catalog, filters: LibraryFilters, m: Measurement) -> bool:
    adapter = describing(catalog, m.implementation, m.implementation_version)
    unmet = filters.unmet(adapter.promises.for_operation(m.operation) if adapter else None)
    return m.scheme in catalog.schemes and filters.invites(m.implementation, m.scheme) and not unmet


def _first_measured(
    tasks: Sequence[LibraryTask], figures: Sequence[Measurement]
) -> LibraryTask | None:
    measured = {(m.family, m.operation) for m in figures}
    return next((each for each in tasks if (each.family, each.id) in measured), None)


def _likeliest(
    catalog: Catalog, task: LibraryTask, figures: Sequence[Measurement]
) -> list[Measurement]:
    """Keeps the task's figures of one band and workload: the default ones if they have any, or
    else those with the most libraries."""
    family = catalog.families[task.family]
    default = family.workload(family.default_workload)

    def merit(own: list[Measurement]) -> tuple[object, ...]:
        first, libraries = own[0], {m.implementation for m in own}
        usual = first.security == catalog.curves[DEFAULT_CURVE].security
        plain = first.workload.keys() == default.fields.keys()
        return usual, first.workload_id == default.id, len(libraries), plain, first.workload_id

    of_task = (m for m in figures if (m.family, m.operation) == (task.family, task.id))
    groups = group_by(of_task, lambda m: (m.security, m.workload_id))
    return max(groups.values(), key=merit, default=[])


def _of_other_meanings(
    catalog: Catalog, question: LibraryQuestion, workload: Workload, figures: Sequence[Measurement]
) -> dict[str, str]:
    """Gives a reason for each scheme to which the workload has another meaning."""
    measured = [m.scheme for m in figures]
    keys = dict.fromkeys([*measured, *(scheme for _, scheme in entrants(catalog, question))])
    apart = set_apart([catalog.schemes[key] for key in keys], measured, [workload])
    ranked = [catalog.schemes[key] for key in keys if key not in apart]
    return {
        key: f"{describe_difference(catalog.schemes[key], ranked[0], [workload])} To rank it, "
        f"ask for `scheme={key}`."
        for key in apart
    }


def rank_libraries(
    tasks: Sequence[LibraryTask], resolver: QueryResolver, query: LibraryQuery
) -> LibraryRanking:
    """Ranks the libraries for one of the tasks. What is left open lands on figures that exist."""
    catalog = resolver.catalog
    tasks = _tasks_asked(resolver, query, tasks)
    family = catalog.families[tasks[0].family]
    band, curves = _band_and_curves(catalog, query)
    asked = resolver.workload(query, family)
    offered = offered_figures(resolver, query, dict.fromkeys(task.family for task in tasks))
    filters = _filters(catalog, query, family.id, offered)
    passing = [
        m
        for m in offered
        if (not asked or m.workload_id == asked[0]) and _passes(catalog, filters, m)
    ]
    # A curve or a band says where a task is done, and so has no say in which one is meant.
    usual = _first_measured(tasks, offered) or tasks[0]
    task = _first_measured(tasks, passing) or usual
    in_place = [
        m
        for m in passing
        if m.security == (band or m.security) and m.curve in (curves or catalog.all_curves)
    ]
    candidates = _likeliest(catalog, task, in_place)
    family = catalog.families[task.family]
    if candidates:
        band, asked = candidates[0].security, (candidates[0].workload_id, candidates[0].workload)
    workload = family.workload(asked[1] if asked else family.default_workload)
    figures = fullest(resolver, query, candidates)
    origin = (
        figures[0].model_dump(include={"testbed", "revision", "source"})
        if figures
        else resolver.testbed_without_figures(query) | {"revision": None}
    )
    conditions = TaskConditions(
        **origin,
        family=family.id,
        security=band or catalog.curves[DEFAULT_CURVE].security,
        workload=workload.fields,
        workload_id=workload.id,
    )
    in_band = (c for c in catalog.all_curves.values() if c.security == conditions.security)
    question = LibraryQuestion(
        **dict(filters),
        task=task,
        subject=task.describe(family, workload.fields),
        curves=curves or [curve.id for curve in in_band if curve.pairing],
        tolerance=resolver.testbed(figures[0].testbed).tolerance if figures else DEFAULT_TOLERANCE,
    )
    answer = _answer(resolver, conditions, question, workload, figures)
    if task == usual:
        return answer
    return answer.model_copy(update={"verdict": f"{answer.verdict} {wording.why_not(usual)}"})


def _answer(
    resolver: QueryResolver,
    conditions: TaskConditions,
    question: LibraryQuestion,
    workload: Workload,
    figures: Sequence[Measurement],
) -> LibraryRanking:
    catalog = resolver.catalog
    apart = _of_other_meanings(catalog, question, workload, figures)
    figures = [m for m in figures if m.scheme not in apart]
    rows = rank_rows(catalog, question, figures)
    ranked = [(row.library, row.scheme, row.curve) for row in rows]
    wanted, missing, declined = find_gaps(catalog, question, workload, ranked, apart)
    gaps = [c for c in wanted if (c.library.id, c.scheme.id, c.curve.id) not in ranked]
    staleness = staleness_of(resolver, figures)
    baselines, lacking = (
        baselines_for(resolver, conditions, question, rows, staleness) if rows else ([], None)
    )
    answer = LibraryRanking(
        conditions=conditions,
        question=question,
        caption=wording.caption(catalog, conditions, question, rows),
        verdict=wording.verdict(question, rows, missing),
        rows=rows,
        missing=missing,
        declined=declined,
        completing_sweep=sweep_of(gaps) if gaps else None,
        baselines=baselines,
        baseline_note=wording.baseline_note(question.task),
        baseline_sweep=lacking,
    )
    renewing = sweep_of(wanted) if wanted else None
    if staleness.stale:
        renewing = at_effort(renewing, resolver.effort_of(figures))
    return mark_stale(answer, Renewable(**dict(staleness), renewing_sweep=renewing))


def list_choices(resolver: QueryResolver, query: LibraryQuery, task: LibraryTask) -> LibraryChoices:
    family = resolver.catalog.families[task.family]
    figures = [m for m in offered_figures(resolver, query, [family.id]) if m.operation == task.id]
    workloads = {m.workload_id: m.workload for m in figures}.items()
    labels = sorted((family.workload(own).size, family.describe(own), k) for k, own in workloads)
    return LibraryChoices(
        workloads=[WorkloadChoice(id=key, label=label) for _, label, key in labels],
        security=sorted({m.security for m in figures}),
    )
