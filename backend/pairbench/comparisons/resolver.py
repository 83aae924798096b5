"""From a query to the conditions and the stored comparisons that answer it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from pairbench.common import InputError, resolve, shorten
from pairbench.common.inputs import QueryInput
from pairbench.common.numbers import read_count
from pairbench.comparisons.conditions import Conditions
from pairbench.comparisons.coverage import NamedPlacements, needed_placements
from pairbench.comparisons.defaults import (
    Requirements,
    Selection,
    StoredComparison,
    rank_selections,
)
from pairbench.comparisons.pricing import Question
from pairbench.comparisons.provenance import TestbedNoise
from pairbench.comparisons.queries import (
    ComparisonQuery,
    SchemeQuery,
    SearchQuery,
    TestbedQuery,
    WorkloadQuery,
)
from pairbench.comparisons.renewal import renew, slots_of
from pairbench.comparisons.source import MeasurementSource, Search
from pairbench.comparisons.staleness import CurrentRelease, Renewable, Staleness
from pairbench.model import (
    Arithmetic,
    Catalog,
    EffortName,
    Family,
    Goal,
    Properties,
    Scheme,
    Source,
    Summary,
    WorkloadFields,
)
from pairbench.model.correction import correct_all, counted_rounds
from pairbench.model.curves import DEFAULT_CURVE
from pairbench.model.methods import DEFAULT_ARITHMETIC, DEFAULT_SHARING
from pairbench.model.results import DEFAULT_TOLERANCE
from pairbench.model.revisions import revisions
from pairbench.model.rounds import Rounds
from pairbench.model.schemes import refuse_withdrawn


@dataclass(frozen=True)
class ResolvedQuery:
    """A question with its defaults filled in, and the stored comparisons that answer it."""

    # With each scheme in the version that was measured.
    catalog: Catalog
    conditions: Conditions
    question: Question
    comparisons: Sequence[StoredComparison]
    renewal: Renewable


def _best(tiers: Iterable[list[Selection]], several: bool) -> Selection | None:
    """The first selection or, if `several` workloads are wanted, the first that has several."""
    first = None
    for found in (selection for tier in tiers for selection in tier):
        if not several or len(found.candidates) > 1:
            return found
        first = first or found
    return first


@dataclass(frozen=True)
class QueryResolver:
    """Fills in the defaults of one query from the catalog and a source of measurements."""

    catalog: Catalog
    source: MeasurementSource

    @cached_property
    def testbeds(self) -> dict[str, TestbedNoise]:
        """The testbeds that the source offers, the default first, and any that was named."""
        return {testbed.id: testbed for testbed in self.source.testbeds()}

    def testbed(self, name: str) -> TestbedNoise:
        if name not in self.testbeds:
            self.testbeds.update((each.id, each) for each in self.source.testbeds(name))
        return self.testbeds[resolve(name, self.testbeds, "testbed", "testbed")]

    @cached_property
    def release(self) -> CurrentRelease:
        live = [key for key, each in self.testbeds.items() if each.live]
        machines = {each.id: each.cpu_model for each in self._with_source("shipped")}
        successors = {k: t.successor_uses for k, t in self.testbeds.items() if t.successor_uses}
        return CurrentRelease(revisions(), live, machines, successors)

    def _with_source(self, source: Source) -> list[TestbedNoise]:
        return [testbed for testbed in self.testbeds.values() if testbed.source == source]

    def staleness(self, measurements: Collection[Summary]) -> Staleness:
        versions = ((self.catalog.schemes.get(m.scheme), m.scheme_digest) for m in measurements)
        changed = {scheme.name for scheme, digest in versions if scheme and scheme.digest != digest}
        return self.release.staleness(measurements, sorted(changed))

    def effort_of(self, measurements: Iterable[Summary]) -> EffortName | None:
        return self.source.highest_effort(id=[each.id for each in measurements])

    def family(self, query: SchemeQuery) -> Family:
        """The one named, or the first scheme's, or the first that has the workload fields given."""
        catalog = self.catalog
        if query.family:
            return catalog.family(query.family)
        if query.scheme:
            return catalog.families[catalog.scheme(query.scheme[0], "scheme").family]
        return catalog.family_for(self.workload_fields(query))

    def named(self, query: TestbedQuery) -> dict[str, str]:
        """The testbed and the revision that the query names, if it does. They must exist."""
        named = {"testbed": self.testbed(query.testbed).id} if query.testbed else {}
        if query.revision and not self.source.has_revision(query.revision):
            raise InputError(f"nothing was measured at {shorten(query.revision)!r}.", "revision")
        return named | ({"revision": query.revision} if query.revision else {})

    def workload_fields(self, query: QueryInput) -> WorkloadFields:
        described = self.catalog.workload_fields
        fields = query.model_dump(include=set(described), exclude_defaults=True)
        for name, value in fields.items():
            if isinstance(value, list):
                fields[name] = "\n".join(value)
            elif described[name].type in ("integer", "amount"):
                with suppress(InputError):  # the family reads a percentage, and words a refusal
                    fields[name] = read_count(value)
        return fields

    def workload(self, query: WorkloadQuery, family: Family) -> tuple[str, WorkloadFields] | None:
        """The id and the canonical fields of the workload that the query gives, if it gives one."""
        fields = self.workload_fields(query)
        if query.workload and fields:
            raise InputError("give a workload's id or its fields, not both.", "workload")
        if query.workload:
            if stored := self.source.workloads([query.workload]):
                return stored.popitem()
            raise InputError(f"no workload has the id {shorten(query.workload)!r}.", "workload")
        if not fields:
            return None
        if self.catalog.file_ids(fields):
            workload = family.read_workload(fields, self.catalog.files)
        else:
            workload = family.workload(fields)  # through the cache, since ranking reads it again
        return workload.id, workload.fields

    def question(
        self, query: ComparisonQuery, goal: Goal, curves: list[str], testbed: str | None
    ) -> Question:
        tolerance = self.testbed(testbed).tolerance if testbed else DEFAULT_TOLERANCE
        return Question(goal=goal, curves=curves, uses=query.uses, tolerance=tolerance)

    def variant(self, query: ComparisonQuery, family: str, named: Collection[str]) -> str | None:
        """The variant or spelling that the query holds, as the catalog writes it."""
        if not query.variant:
            return None
        if ":" not in query.variant:
            known = (name for scheme in self.catalog.schemes_of(family) for name in scheme.variants)
            return resolve(query.variant, dict.fromkeys(known), "variant", "variant")
        if len(named) != 1:
            raise InputError(
                "a spelling is of one scheme's components. Name exactly one scheme, or give a "
                "variant's name.",
                "variant",
            )
        scheme = self.catalog.scheme(*named)
        spellings = map(scheme.spelling_of, scheme.placements)
        return resolve(" ".join(query.variant.split()), spellings, "placement", "variant")

    def round_values(self, testbed: str | None, ids: list[str]) -> dict[str, list[float]]:
        """For each measurement, the values of the rounds that its figure rests on."""
        nominal = self.testbed(str(testbed)).nominal_yardstick_ns
        return {
            key: [each.value for each in counted_rounds(correct_all(Rounds.of(own), nominal))]
            for key, own in self.source.rounds(ids).items()
        }

    def testbeds_for(self, query: TestbedQuery) -> list[str]:
        """The testbeds that may answer, with the shipped ones last."""
        return self._own_testbeds(query) + self._shipped_testbeds(query)

    def testbeds_within_reach(self, query: TestbedQuery, testbed: str | None) -> list[str]:
        """The testbed of an answer, and those that may answer if another condition is chosen.

        Its peers are left out, such as a second live one: the dashboard never moves among those.
        """
        own, default = self.testbed(testbed) if testbed else None, set(self.testbeds_for(query))
        others = [
            each.id
            for each in self.testbeds.values()
            if each.id in default and not (each.retired and query.current)
            if not own or own.retired or each.retired or each.source != own.source
        ]
        return [own.id, *others] if own else others

    def _own_testbeds(self, query: TestbedQuery) -> list[str]:
        """The one named, or the server's. An upload answers only if no worker has."""
        if testbed := self.named(query).get("testbed"):
            return [testbed]
        measured = [t.id for t in self._with_source("measured") if t.measurement_count]
        if (query.revision and not self.source.has_revision(query.revision, measured)) or (
            self._with_source("self-reported") and not self._has_measured
        ):
            shipped = self.release.shipped_machines
            return [key for key in self.source.testbed_ids() if key not in shipped]
        return measured

    def _shipped_testbeds(self, query: TestbedQuery) -> list[str]:
        """Those that may stand in, for a question that leaves open where its figures are from."""
        if query.testbed or query.revision or query.current:
            return []
        return [each.id for each in self._with_source("shipped") if each.measurement_count]

    def keeps_its_answer(self, source: Source) -> bool:
        """Whether figures of this source stand even if the shipped ones are fuller.

        Uploads do, and so does all on a server that had measured before it got shipped figures.
        """
        arrivals = [each.first_seen_at for each in self._with_source("shipped")]
        return source != "measured" or any(
            testbed.measurement_count and all(testbed.first_seen_at < each for each in arrivals)
            for testbed in self._with_source("measured")
        )

    @cached_property
    def _has_measured(self) -> bool:
        """Whether a worker has measured. A draft does not count, so it moves no default."""
        public = [s.id for s in self.catalog.schemes.values() if s.owner is None or s.listed]
        return self.source.has_measured(public)

    def testbed_without_figures(self, query: TestbedQuery) -> dict[str, Any]:
        """`testbed` and `source` of an empty answer: as named, or where measuring would start."""
        live = (testbed for testbed in self.testbeds.values() if testbed.live)
        testbed = self.testbed(query.testbed) if query.testbed else next(live, None)
        return {
            "testbed": testbed and testbed.id,
            "source": testbed.source if testbed else "measured",
        }

    def selections(
        self, query: TestbedQuery, search: Search, requirements: Requirements
    ) -> Iterator[list[Selection]]:
        """Yields the answers of each tier of preference that has some, the best first.

        Shipped figures are among them only if the query or the search names their testbed.
        """
        given = {"testbed": self._own_testbeds(query), **search.given}
        if query.revision and not {"family", "arithmetic"} & set(requirements.spans):
            given["revision"] = [query.revision]
        requirements = replace(requirements, current_only=query.current)
        for tier in self.source.comparisons(replace(search, given=given)):
            if found := rank_selections(tier, requirements, query.revision):
                yield found

    def select(
        self, query: TestbedQuery, search: Search, requirements: Requirements, several: bool = False
    ) -> Selection | None:
        """The best answer. It is a shipped one if that is fuller, and hides no scheme of ours."""
        own = _best(self.selections(query, search, requirements), several)
        testbeds = self._shipped_testbeds(query)
        if not testbeds or (own and self.keeps_its_answer(own.first.source)):
            return own
        there = replace(search, given={**search.given, "testbed": testbeds})
        shipped = _best(self.selections(query, there, requirements), several)
        if not (own and shipped):
            return own or shipped
        fuller = shipped.coverage > own.coverage and shipped.digests.keys() >= own.digests.keys()
        return shipped if fuller else own

    def search(
        self,
        query: SearchQuery,
        goal: Goal,
        *,
        needs: Callable[[Scheme, Arithmetic, str | None], NamedPlacements] | None = None,
        spans: Collection[str] = (),
        series: Collection[str] | None = None,
        shown: Collection[str] | None = None,
    ) -> ResolvedQuery:
        """Fills in the conditions that are not given, so that the answer has rows if it can.

        `needs` gives the placements that complete an answer with the variant that is held, if
        they are not just the goal's.
        `series` has the ids of the workloads that together make the answer, if several do.
        """
        catalog, family = self.catalog, self.family(query)
        security, curves = self._band_and_curves(query)
        schemes = self._schemes(query, family)
        variant = self.variant(query, family.id, schemes)
        filters = {
            "schemes": schemes,
            "variant": variant,
            "owners": self._owners(query),
            "properties": self._properties(query),
        }
        workload = self.workload(query, family) if isinstance(query, WorkloadQuery) else None
        default = family.workload(family.default_workload)
        methods = {"arithmetic": DEFAULT_ARITHMETIC} | (
            {"sharing": DEFAULT_SHARING} if family.has_sharing else {}
        )
        asked = query.model_dump(include=set(methods)) | {
            "family": family.id,
            "workload_id": workload[0] if workload else None,
            "security": security,
        }
        given = {name: value for name, value in asked.items() if value}
        preferred = {**methods, "security": catalog.curves[DEFAULT_CURVE].security}
        preferred["workload_id"] = default.id

        def needed(scheme: Scheme, arithmetic: Arithmetic) -> NamedPlacements:
            if needs:
                return needs(scheme, arithmetic, variant)
            return needed_placements(scheme, goal, arithmetic, variant)

        requirements = Requirements(
            self.release,
            Question(goal=goal, curves=[]).model_copy(update=filters).admitted(catalog, family.id),
            curves or catalog.curves,
            slots_of(needed, curves or catalog.curves),
            spans,
            workloads_shown=shown,
            needed_only=variant is not None,
        )
        search = Search(
            {name: [value] for name, value in given.items()}
            | ({} if series is None else {"workload_id": series}),
            {name: value for name, value in preferred.items() if name not in spans},
        )
        several = series is not None
        if query.current:
            any_figures = query.model_copy(update={"current": False})
            selection = _best(self.selections(any_figures, search, requirements), several)
        else:
            selection = self.select(query, search, requirements, several)
        if selection and selection.staleness.stale and query.current:
            # The question stays the same. Otherwise it would slip to whatever else is current.
            held = {name: getattr(selection.first, name) for name in search.preferred}
            given |= held
            workload = self.source.workloads([selection.first.workload_id]).popitem()
            search = replace(search, given={**search.given, **{n: [v] for n, v in held.items()}})
            selection = _best(self.selections(query, search, requirements), several)
        if selection:
            fields = self.source.workloads({c.workload_id for c in selection.candidates})
            first = selection.first
            conditions = Conditions(**first._asdict(), workload=fields[first.workload_id])
            renewal = renew(
                catalog, self.source, selection, fields, needed, curves or catalog.curves
            )
            catalog = catalog.at_versions(
                selection.digests, with_caveat=self.release.has_code(first)
            )
        else:
            workload_id, workload_fields = workload or (default.id, default.fields)
            conditions = Conditions.model_validate(
                {"sharing": None, **preferred, **given, "revision": query.revision}
                | {"workload_id": workload_id, "workload": workload_fields}
                | self.testbed_without_figures(query)
            )
            renewal = Renewable()
        curves = curves or catalog.curves_in(conditions.security, family.id)
        question = self.question(query, goal, curves, conditions.testbed).model_copy(update=filters)
        return ResolvedQuery(
            catalog, conditions, question, selection.candidates if selection else [], renewal
        )

    def _band_and_curves(self, query: SchemeQuery) -> tuple[str | None, list[str]]:
        catalog = self.catalog
        curves = {c.id: c.security for c in (catalog.curve(name, "curve") for name in query.curve)}
        bands = sorted({*curves.values(), query.security or ""} - {""})
        if len(bands) > 1:
            raise InputError(
                f"security bands {' and '.join(bands)} are never ranked together. Ask for one.",
                "curve",
            )
        return next(iter(bands), None), [curve for curve in catalog.curves if curve in curves]

    def _schemes(self, query: SchemeQuery, family: Family) -> list[str]:
        known = [scheme.id for scheme in self.catalog.schemes_of(family.id)]
        named = {resolve(name, known, "scheme", "scheme") for name in query.scheme}
        refuse_withdrawn((self.catalog.schemes[name] for name in named), "scheme")
        return [scheme for scheme in known if scheme in named]

    def _owners(self, query: SearchQuery) -> list[str]:
        known = [scheme.owner for scheme in self.catalog.schemes.values() if scheme.owner]
        owners = {resolve(name, known, "owner of a scheme", "owner") for name in query.owner}
        if query.testbed and not query.scheme:
            # Naming someone's uploads names them.
            testbed = self.testbed(query.testbed)
            owners |= {owner for owner in known if owner == testbed.submitter}
        return sorted(owners)

    def _properties(self, query: QueryInput) -> dict[str, bool | str]:
        properties = query.model_dump(include=set(Properties.model_fields), exclude_none=True)
        if model := properties.get("security_model"):
            known = [scheme.properties.security_model for scheme in self.catalog.schemes.values()]
            properties["security_model"] = resolve(
                model, filter(None, known), "security model", "security_model"
            )
        return properties
