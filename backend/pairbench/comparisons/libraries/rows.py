"""The rows of a ranking of libraries, and pairbench's own figures beside them."""

from collections.abc import Sequence

from pydantic import Field

from pairbench.comparisons import answers
from pairbench.comparisons.libraries.question import LibraryQuestion, TaskConditions, describing
from pairbench.comparisons.pricing import Cost, PricedCell
from pairbench.comparisons.queries import LeaderboardQuery
from pairbench.comparisons.resolver import QueryResolver
from pairbench.comparisons.staleness import Staleness
from pairbench.model import Arithmetic, Catalog, Goal, Measurement, Source
from pairbench.model.adapters import Adapter, Promises
from pairbench.model.features import NEGATION_KINDS
from pairbench.planning.sweeps import Sweep


class SchemeFigure(Cost, frozen=True):
    scheme: str
    scheme_name: str | None = Field(description="Null where the family has only one")
    curve: str
    curve_name: str
    cell: str
    source: Source

    @property
    def build(self) -> str:
        """Gives, say, "FAME on alt_bn128"."""
        return " on ".join(filter(None, [self.scheme_name, self.curve_name]))


class LibraryRow(SchemeFigure, frozen=True):
    rank: int
    increase: float = Field(description="0.25 is 25 % over the best")
    library: str
    name: str
    version: str
    output_bytes: int | None = Field(description="Of the key or ciphertext that the task makes")
    promises: Promises | None = Field(description="Null unless this version is installed")
    timed: str | None = Field(description="What is inside its time. Likewise")
    caveat: str | None
    remarks: list[str]


class Baseline(SchemeFigure, frozen=True):
    """pairbench's own figure. It is there for scale, and has no rank."""

    arithmetic: Arithmetic


def scheme_name(catalog: Catalog, scheme: str) -> str | None:
    own = catalog.schemes[scheme]
    return own.name if len(catalog.schemes_of(own.family)) > 1 else None


def _caveat(adapter: Adapter, m: Measurement) -> str | None:
    adapted = adapter.schemes.get(m.scheme)
    own = adapted.remarks_on(m.curve, [m.operation], caveat=True) if adapted else []
    return " ".join(filter(None, [adapter.caveat, *own])) or None


def _row(catalog: Catalog, m: Measurement, rank: int, best: Measurement) -> LibraryRow:
    installed = catalog.adapters.get(m.implementation)
    adapter = describing(catalog, m.implementation, m.implementation_version)
    adapted = adapter.schemes.get(m.scheme) if adapter else None
    family, scheme = catalog.families[m.family], catalog.schemes[m.scheme]
    makes = any(o.makes for o in family.operations if o.id == m.operation)
    negation = NEGATION_KINDS.get(scheme.properties.negation)
    remarks = []
    if adapted:
        remarks = adapted.remarks + adapted.remarks_on(m.curve, [m.operation], caveat=False)
    return LibraryRow(
        time_ns=m.time_ns,
        interval_ns=m.interval_ns,
        noisy=m.noisy,
        measurements={m.operation: m.id},
        notes=m.notes,
        scheme=m.scheme,
        scheme_name=scheme_name(catalog, m.scheme),
        curve=m.curve,
        curve_name=catalog.all_curves[m.curve].name,
        cell=m.cell,
        source=m.source,
        rank=rank,
        increase=m.time_ns / max(best.time_ns, 1) - 1,
        library=m.implementation,
        name=installed.name if installed else m.implementation,
        version=str(m.implementation_version),
        output_bytes=m.output.bytes if makes and m.output.bytes else None,
        promises=adapter.promises.for_operation(m.operation) if adapter else None,
        timed=adapter.timed if adapter else None,
        # A warning is better kept for another version than lost.
        caveat=_caveat(installed, m) if installed else None,
        remarks=remarks + ([negation.meaning] if negation else []),
    )


def rank_rows(
    catalog: Catalog, question: LibraryQuestion, figures: Sequence[Measurement]
) -> list[LibraryRow]:
    """Ranks figures that share their conditions. Ties are as on a leaderboard."""
    task = question.task
    goal = Goal(id=task.id, name=task.name, weights={task.id: 1})
    ordered = sorted(figures, key=lambda m: (m.time_ns, m.id))
    priced = [
        PricedCell(catalog.schemes[m.scheme], goal, {task.id: m}, [], m.time_ns, *m.interval_ns)
        for m in ordered
    ]
    rows, leader = [], 0
    for position, figure in enumerate(ordered):
        if priced[leader].beats(priced[position], question.tolerance):
            leader = position
        rows.append(_row(catalog, figure, leader + 1, ordered[0]))
    return rows


def baselines_for(
    resolver: QueryResolver,
    conditions: TaskConditions,
    question: LibraryQuestion,
    rows: Sequence[LibraryRow],
    staleness: Staleness,
) -> tuple[list[Baseline], Sweep | None]:
    """Finds the rows' schemes as pairbench runs them there, and the sweep for those that lack.

    They are on the best row's curve or, if only libraries have that, on another of its band.
    `staleness` is that of the rows.
    """
    catalog = resolver.catalog
    in_band = catalog.curves_in(conditions.security, conditions.family)
    curve = rows[0].curve if rows[0].curve in in_band else in_band[0]
    board = answers.leaderboard(
        resolver,
        LeaderboardQuery(
            testbed=conditions.testbed,
            workload=conditions.workload_id,
            scheme=list({row.scheme for row in rows}),
            curve=[curve],
            weights=",".join(f"{operation}=1" for operation in question.task.own_operations),
        ),
    )
    earlier = [board.stale_reason] if board.stale and not staleness.stale else []
    baselines = [
        Baseline.model_validate(
            dict(row)
            | {
                "scheme_name": scheme_name(catalog, row.scheme),
                "curve_name": catalog.curves[curve].name,
                "arithmetic": board.conditions.arithmetic,
                "notes": [f"With {board.conditions.arithmetic} arithmetic.", *earlier, *row.notes],
            }
        )
        for row in board.rows
    ]
    if board.stale or not (missing := [each.scheme for each in board.missing]):
        return baselines, None
    return baselines, Sweep(schemes=missing, curves=[curve], workloads=[conditions.workload])
