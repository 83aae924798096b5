"""What each optimisation layer saves for one scheme, from no optimisation to its best entry."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from pydantic import BaseModel, Field

from pairbench.catalog import Arithmetic, Catalog, Family, Goal, Placement, Scheme, Sharing
from pairbench.errors import InputError
from pairbench.fairness.conditions import Conditions
from pairbench.fairness.entries import Entry, Question, Result, best_for_goal, entries_by_scheme
from pairbench.fairness.gaps import (
    completing_sweep,
    merge,
    needed_placements,
    sweep_under,
    why_declined,
)
from pairbench.fairness.head_to_head import Ratio, RoundsOf, Varied, ratio_of
from pairbench.fairness.staleness import Renewable
from pairbench.fairness.wording import caption, goal_name
from pairbench.results import Summary
from pairbench.sweep import Sweep
from pairbench.workloads import describe_workload

# These steps keep the family's baseline variant, on the first curve.
_STEPS: list[tuple[str, Varied | None, Arithmetic, Sharing]] = [
    ("No optimisation", None, "plain", "tree"),
    ("Reference arithmetic", "arithmetic", "reference", "tree"),
    ("LSSS sharing", "sharing", "reference", "lsss"),
    ("Tuned arithmetic", "arithmetic", "tuned", "lsss"),
]


class Layer(BaseModel, frozen=True):
    name: str
    vary: Varied | None = Field(description="What differs from the layer before")
    arithmetic: Arithmetic
    sharing: Sharing | None
    result: Result | None = Field(description="Null if it is not measured")
    gain: Ratio | None = Field(description="The cost of the layer before, over this one's")
    incomplete: bool


class Layers(Renewable, frozen=True):
    """`conditions` are those of the last layer."""

    conditions: Conditions
    question: Question
    caption: str
    layers: list[Layer]
    gain: Ratio | None = Field(description="The cost of the first layer, over the last one's")
    completing_sweep: Sweep | None


def _steps(
    conditions: Conditions, revisions: Mapping[str, str]
) -> list[tuple[str, Varied | None, Conditions]]:
    shared = conditions.sharing is not None
    steps = []
    for name, vary, arithmetic, sharing in _STEPS:
        own: dict[str, str | None] = {
            "arithmetic": arithmetic,
            "sharing": sharing if shared else None,
        }
        own["revision"] = revisions.get(arithmetic, conditions.revision)
        if shared or vary != "sharing":
            steps.append((name, vary, conditions.model_copy(update=own)))
    return steps


def layer_conditions(conditions: Conditions, revisions: Mapping[str, str]) -> list[Conditions]:
    """`revisions` has that of each arithmetic that is measured."""
    return [under for _, _, under in _steps(conditions, revisions)]


def _baseline(family: Family, scheme: Scheme) -> Placement:
    return scheme.variants.get(family.baseline_variant) or scheme.placements[0]


def layer_placements(
    family: Family, goal: Goal, scheme: Scheme, arithmetic: Arithmetic
) -> list[tuple[str, Placement]]:
    """Those that the layers of one arithmetic need."""
    baseline = _baseline(family, scheme)
    best = needed_placements(scheme, goal, arithmetic) if arithmetic == _STEPS[-1][2] else []
    return [(scheme.name_of(baseline), baseline), *best]


def peel(
    catalog: Catalog,
    conditions: Conditions,
    question: Question,
    measurements: Sequence[Summary],
    rounds_of: RoundsOf,
) -> Layers:
    """`question` names one scheme, and `measurements` are those under `layer_conditions`."""
    ((scheme, own),) = entries_by_scheme(catalog, conditions.family, question, measurements)
    if not own and (
        reason := why_declined(catalog, scheme, conditions, question.goal, question.curves)
    ):
        raise InputError(f"{scheme.name} cannot be measured here. {reason}", "scheme")
    baseline = _baseline(catalog.families[conditions.family], scheme)
    revisions: dict[str, str] = {m.arithmetic: m.revision for m in measurements}
    first = question.curves[:1]
    steps: list[tuple[str, Varied | None, Conditions, Entry | None, Sweep | None]] = []
    for name, vary, under in _steps(conditions, revisions):
        here = [entry for entry in own if not under.difference(entry.cell)]
        here = [entry for entry in here if entry.cell.parameters == scheme.default_parameters]
        entry = next(
            (e for e in here if e.cell.placement == baseline and e.cell.curve in first), None
        )
        gap = None if entry else sweep_under(under, scheme.id, [scheme.name_of(baseline)], first)
        steps.append((name, vary, under, entry, gap))
    choices: list[tuple[Varied, list[str]]] = [("placement", first), ("curve", question.curves)]
    for vary, curves in choices[: len(question.curves)]:
        entries = [entry for entry in here if entry.cell.curve in curves]
        best = best_for_goal(entries, question.tolerance) if entries else None
        gap = completing_sweep(catalog, scheme, entries, under, question.goal, curves)
        steps.append((f"Best {vary}", vary, under, best, gap))

    def gain(before: Entry | None, after: Entry | None) -> Ratio | None:
        if before and before is after:
            return Ratio(ratio=1, interval=(1, 1), beyond_noise=False)
        return ratio_of(before, after, question.tolerance, rounds_of) if before and after else None

    chain = [entry for *_, entry, _ in steps]
    gains = [None, *(gain(*pair) for pair in pairwise(chain))]
    subject = f"what each layer saves for {goal_name(question.goal)}"
    workload, method = describe_workload(conditions.workload), "each row's arithmetic and sharing"
    return Layers(
        conditions=under,
        question=question,
        caption=caption(catalog, subject, under, question, workload, method),
        layers=[
            Layer(
                name=name,
                vary=vary,
                arithmetic=held.arithmetic,
                sharing=held.sharing,
                result=entry.result() if entry else None,
                gain=saved,
                incomplete=gap is not None,
            )
            for (name, vary, held, entry, gap), saved in zip(steps, gains, strict=True)
        ],
        gain=gain(chain[0], chain[-1]),
        completing_sweep=merge(gap for *_, gap in steps),
    )
