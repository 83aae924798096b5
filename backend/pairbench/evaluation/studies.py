"""Splitting results documents into studies, and naming those."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from pairbench.common import InputError, digest, group_by, resolve, spend
from pairbench.comparisons.conditions import Conditions
from pairbench.comparisons.goals import read_goal
from pairbench.comparisons.meanings import explaining_not
from pairbench.documents.merging import MergedResults
from pairbench.evaluation.roster import Roster, read_roster, slug
from pairbench.evaluation.settings import ReportSettings
from pairbench.evaluation.shapes import name_shape, shapes_of
from pairbench.evaluation.study import Study
from pairbench.model import Catalog, Family, Goal, Measurement, WorkloadFields
from pairbench.model.curves import DEFAULT_CURVE
from pairbench.model.methods import DEFAULT_ARITHMETIC, DEFAULT_SHARING
from pairbench.model.results import ResultsDocument

_STEPS_PER_MEASUREMENT = 800
_ID_DIGITS = 6


def _goals(family: Family, texts: Iterable[str | None]) -> list[Goal]:
    """Reads those of the goals that the family has."""
    goals = {}
    for text in filter(None, texts):
        with suppress(InputError):
            goal = read_goal(family, text)
            goals[goal.id] = goal
    return list(goals.values())


def _variants(catalog: Catalog, families: Iterable[Family]) -> list[str]:
    schemes = (scheme for family in families for scheme in catalog.schemes_of(family.id))
    return list(dict.fromkeys(name for scheme in schemes for name in scheme.variants))


def _checked(settings: ReportSettings, catalog: Catalog, families: list[Family]) -> ReportSettings:
    """Refuses a goal or a variant that none of the families has."""
    for field, texts in ("goals", settings.goals), ("placed_for", [settings.placed_for]):
        for text in filter(None, texts):
            if not any(_goals(family, [text]) for family in families):
                read_goal(families[0], text, field)
    if not settings.variant:
        return settings
    variant = resolve(settings.variant, _variants(catalog, families), "variant", "variant")
    return settings.model_copy(update={"variant": variant})


def _one_version(catalog: Catalog, measurements: list[Measurement]) -> list[Measurement]:
    """Keeps today's code of a scheme, or else the fullest, and one build of RELIC for a curve."""
    versions = Counter((m.scheme, m.scheme_digest) for m in measurements)
    digests = dict(
        sorted(versions, key=lambda v: (v[1] == catalog.schemes[v[0]].digest, versions[v], v))
    )
    own = [m for m in measurements if m.scheme_digest == digests[m.scheme]]
    options = {m.curve: m.curve_options for m in own}
    return [m for m in own if m.curve_options == options[m.curve]]


def _scope(catalog: Catalog, measurement: Measurement) -> str | None:
    """Names the security band, unless it is the default curve's.

    Where a family has one scheme, its curves are what is compared, so none stands for its band.
    """
    if len(catalog.schemes_of(measurement.family)) == 1:
        return None if measurement.curve == DEFAULT_CURVE else measurement.curve
    usual = measurement.security == catalog.curves[DEFAULT_CURVE].security
    return None if usual else f"band-{measurement.security}"


def _topic(catalog: Catalog, under: Measurement, shape: WorkloadFields) -> str:
    parts = [
        under.family,
        under.arithmetic if under.arithmetic != DEFAULT_ARITHMETIC else None,
        under.sharing if under.sharing != DEFAULT_SHARING else None,
        _scope(catalog, under),
        name_shape(catalog.families[under.family], shape),
    ]
    return "-".join(filter(None, parts))


def _study(
    roster: Roster, settings: ReportSettings, document: ResultsDocument, shape: WorkloadFields
) -> Study:
    catalog, measurements = roster.catalog, document.measurements
    family = catalog.families[measurements[0].family]
    conditions = {}
    for m in {m.workload_id: m for m in measurements}.values():
        size = m.workload.get(family.size_field)
        under = Conditions.of(m)
        conditions[size if isinstance(size, int) else under.read_workload(catalog).size] = under
    chosen = {size: under for size, under in conditions.items() if size in settings.sizes}
    conditions = dict(sorted((chosen or conditions).items()))
    shown = {under.workload_id for under in conditions.values()}
    measurements = _one_version(catalog, [m for m in measurements if m.workload_id in shown])
    left = {m.workload_id for m in measurements}
    topic = _topic(catalog, measurements[0], shape)
    digests = {m.scheme: m.scheme_digest for m in measurements}
    workloads = [under.read_workload(catalog) for under in conditions.values()]
    return Study(
        topic=topic,
        name=topic,
        roster=roster,
        catalog=explaining_not(catalog, family.id, workloads).at_versions(
            digests, with_caveat=True
        ),
        document=document.model_copy(update={"measurements": measurements}),
        shape=shape,
        conditions={size: c for size, c in conditions.items() if c.workload_id in left},
        goals=_goals(family, settings.goals) or [*family.goals, *family.size_goals],
        placed_for=_goals(family, [settings.placed_for, family.default_goal])[0],
        variant=settings.variant if settings.variant in _variants(catalog, [family]) else None,
        sizes_are_chosen=bool(chosen),
    )


def _meaning(catalog: Catalog, measurement: Measurement) -> str:
    workload = catalog.families[measurement.family].workload(measurement.workload)
    return workload.meaning_to(catalog.schemes[measurement.scheme])


def _split(roster: Roster, settings: ReportSettings, document: ResultsDocument) -> Iterator[Study]:
    curves = settings.curves or roster.catalog.curves
    shown = [m for m in document.measurements if m.scheme in roster.keys and m.curve in curves]
    spend(_STEPS_PER_MEASUREMENT * len(shown), "making the report")
    groups = group_by(
        shown, lambda m: (m.family, m.revision, m.arithmetic, m.sharing, _scope(roster.catalog, m))
    )
    for group in groups.values():
        family = roster.catalog.families[group[0].family]
        shapes = shapes_of(family, {m.workload_id: m.workload for m in group})
        names = {key: name_shape(family, shape) for key, shape in shapes.items()}
        for name in dict.fromkeys(names.values()):
            own = [m for m in group if names[m.workload_id] == name]
            meanings = group_by(own, partial(_meaning, roster.catalog))
            for meaning, alike in meanings.items():
                part = document.model_copy(update={"measurements": alike})
                study = _study(roster, settings, part, shapes[own[0].workload_id])
                if meaning and len(meanings) > 1:
                    topic = f"{study.topic}-meaning-{digest(meaning)[:_ID_DIGITS]}"
                    study = replace(study, topic=topic)
                yield study


def machine_keys(studies: Iterable[Study]) -> dict[str | None, str]:
    """Names each testbed by its CPU, and failing that by its id too."""
    cpus = {s.common.testbed: slug(s.testbed.cpu_model)[:40].strip("-") for s in studies}
    uses = Counter(cpus.values())
    return {
        testbed: cpu if uses[cpu] == 1 else f"{cpu}-{str(testbed)[:_ID_DIGITS]}"
        for testbed, cpu in cpus.items()
    }


def _named(studies: list[Study], main_machine: str | None) -> Iterator[Study]:
    """Tells the studies of one topic apart. The main machine's come first, and do not name it.

    Shipped and self-reported figures always say so, since a macro prints no mark.
    """
    keys = machine_keys(studies)
    main = main_machine and resolve(main_machine, [*keys.values()], "machine", "main_machine")
    for peers in group_by(studies, lambda study: study.topic).values():
        machines = Counter(keys[study.common.testbed] for study in peers)
        for study in sorted(peers, key=lambda study: keys[study.common.testbed] != main):
            machine = keys[study.common.testbed]
            parts = [
                study.topic,
                machine if len(machines) > 1 and machine != main else None,
                f"revision-{slug(study.common.revision)}" if machines[machine] > 1 else None,
                study.testbed.source if study.testbed.source != "measured" else None,
            ]
            yield replace(study, name="-".join(filter(None, parts)))


def find_studies(results: MergedResults, settings: ReportSettings) -> list[Study]:
    """Returns the studies by family, the default conditions first."""
    if not (measurements := [m for each in results.documents for m in each.measurements]):
        raise InputError("the results have no measurement, so there is nothing to report.")
    roster = read_roster(results.catalog, {m.scheme for m in measurements}, settings)
    catalog = roster.catalog
    present = {catalog.schemes[key].family for key in roster.keys}
    families = [family for family in catalog.families.values() if family.id in present]
    settings = _checked(settings, catalog, families)
    curves = sorted({m.curve for m in measurements if m.scheme in roster.keys})
    chosen = [resolve(name, curves, "measured curve", "curves") for name in settings.curves]
    settings = settings.model_copy(update={"curves": chosen})
    found = [study for each in results.documents for study in _split(roster, settings, each)]
    if unknown := set(settings.sizes).difference(*(study.sizes for study in found)):
        raise InputError(f"nothing was measured at size {min(unknown)}.", "sizes")
    held = {build.scheme.id for study in found for build in study.builds}
    if held and settings.variant and roster.ours and roster.ours not in held:
        raise InputError(
            f"{roster.keys[roster.ours]} is `ours`, but was not measured as {settings.variant}, so "
            "it would be left out. Choose a variant that it has, or none.",
            "variant",
        )
    if not (found := [study for study in found if study.builds]):
        raise InputError(
            f"no scheme was measured as {settings.variant}. Add it to the sweep's `variants`.",
            "variant",
        )
    found.sort(key=lambda study: (families.index(study.family), study.topic))
    return list(_named(found, settings.main_machine))
