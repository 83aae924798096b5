"""From the parameters of a comparison to its conditions and its question, defaults filled in."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from sqlalchemy.orm import Session

from pairbench.api.dependencies import Parameters
from pairbench.api.parameters import (
    ComparisonParameters,
    GoalParameters,
    PlaceParameters,
    SchemeParameters,
    SearchParameters,
    WorkloadParameters,
)
from pairbench.api.sources import load_catalog, revisions
from pairbench.catalog import Catalog, Family, Goal, Properties
from pairbench.catalog.families import WORKLOAD_FIELDS
from pairbench.errors import InputError, shorten
from pairbench.fairness.conditions import Conditions
from pairbench.fairness.defaults import Candidate, Demand, Selection, selections
from pairbench.fairness.entries import Question
from pairbench.fairness.gaps import needed_placements
from pairbench.fairness.goals import read_goal
from pairbench.fairness.head_to_head import RoundsOf
from pairbench.fairness.renewal import NeededPlacements, renew, slots_of
from pairbench.fairness.staleness import Present, Renewable, Staleness
from pairbench.inputs import resolve
from pairbench.results import Source, Summary
from pairbench.store import brought, comparisons
from pairbench.store.figures import has_measured
from pairbench.store.rounds import round_values
from pairbench.store.testbeds import OfferedTestbeds, testbed_ids
from pairbench.submitted import refuse_withdrawn
from pairbench.sweep import DEFAULT_ARITHMETIC, DEFAULT_CURVE, DEFAULT_SHARING
from pairbench.workloads import WorkloadFields, read_workload, stored_workload

_DIGITS = re.compile("[0-9]{1,18}")


def goal_of(query: GoalParameters, family: Family, default: str | None = None) -> Goal:
    if query.goal and query.weights:
        raise InputError("give a goal or weights, not both.", "weights")
    text = query.weights or query.goal or default or family.default_goal
    return read_goal(family, text, "weights" if query.weights else "goal")


def workload_fields(query: Parameters) -> WorkloadFields:
    fields = query.model_dump(include=set(WORKLOAD_FIELDS), exclude_defaults=True)
    for name, value in fields.items():
        if isinstance(value, list):
            fields[name] = "\n".join(value)
        elif WORKLOAD_FIELDS[name].type in ("integer", "amount") and _DIGITS.fullmatch(str(value)):
            fields[name] = int(value)
    return fields


@dataclass(frozen=True)
class Resolved:
    """A question with its defaults filled in, and the stored comparisons that answer it."""

    # With each scheme in the version that was measured.
    catalog: Catalog
    conditions: Conditions
    question: Question
    comparisons: Sequence[Candidate]
    renewal: Renewable


def _workload_of(session: Session, candidate: Candidate) -> tuple[str, WorkloadFields]:
    (found,) = comparisons.get_workloads(session, [candidate.workload_id]).items()
    return found


def _best(tiers: Iterable[list[Selection]], several: bool) -> Selection | None:
    """That of the first tier or, if `several` workloads are wanted, the first that has them."""
    first = None
    for found in (selection for tier in tiers for selection in tier):
        if not several or len(found.candidates) > 1:
            return found
        first = first or found
    return first


@dataclass(frozen=True)
class Inquiry:
    """Reads one request's parameters against the catalog and the store."""

    catalog: Catalog
    session: Session

    @staticmethod
    def of(session: Session) -> "Inquiry":
        return Inquiry(brought.complete(load_catalog(), session), session)

    @cached_property
    def testbeds(self) -> OfferedTestbeds:
        """The default comes first."""
        return OfferedTestbeds(self.session)

    @cached_property
    def present(self) -> Present:
        return Present(revisions(), [key for key, testbed in self.testbeds.items() if testbed.live])

    def staleness(self, measurements: Collection[Summary]) -> Staleness:
        versions = ((self.catalog.schemes.get(m.scheme), m.scheme_digest) for m in measurements)
        changed = {scheme.name for scheme, digest in versions if scheme and scheme.digest != digest}
        return self.present.staleness(measurements, sorted(changed))

    def family(self, query: SchemeParameters) -> Family:
        """The one named, or the first scheme's, or the first that has the workload fields given."""
        catalog = self.catalog
        if query.family:
            return catalog.family(query.family)
        if query.scheme:
            return catalog.families[catalog.scheme(query.scheme[0], "scheme").family]
        return catalog.family_for(workload_fields(query))

    def place(self, testbed: str | None, revision: str | None) -> dict[str, str]:
        """Those of the two that are given, once they are known to exist."""
        self.testbeds.include(testbed)
        given = (
            {"testbed": resolve(testbed, self.testbeds, "testbed", "testbed")} if testbed else {}
        )
        if revision and not comparisons.revision_exists(self.session, revision):
            raise InputError(f"nothing was measured at {shorten(revision)!r}.", "revision")
        return given | ({"revision": revision} if revision else {})

    def workload(
        self, query: WorkloadParameters, family: Family
    ) -> tuple[str, WorkloadFields] | None:
        fields = workload_fields(query)
        if query.workload and fields:
            raise InputError("give a workload's id or its fields, not both.", "workload")
        if query.workload:
            if stored := comparisons.get_workload(self.session, query.workload):
                return query.workload, stored
            raise InputError(f"no workload has the id {shorten(query.workload)!r}.", "workload")
        if not fields:
            return None
        if any(WORKLOAD_FIELDS[name].type == "circuit" for name in fields):
            workload = read_workload(family, fields, self.catalog.circuits)
        else:
            workload = stored_workload(family.id, fields)  # ranking reads it again
        return workload.id, workload.fields

    def question(
        self, query: ComparisonParameters, goal: Goal, curves: list[str], testbed: str | None
    ) -> Question:
        question = Question(goal=goal, curves=curves, uses=query.uses)
        if testbed is None:
            return question
        return question.model_copy(update={"tolerance": self.testbeds[testbed].tolerance})

    def round_values(self, testbed: str | None) -> RoundsOf:
        def read(measurement_ids: list[str]) -> Mapping[str, Sequence[float]]:
            nominal = self.testbeds[str(testbed)].nominal_yardstick_ns
            return round_values(self.session, nominal, measurement_ids)

        return read

    def testbeds_for(self, query: PlaceParameters) -> list[str]:
        """An upload is a default only where it is named, or the server has measured nothing."""
        place = self.place(query.testbed, query.revision)
        if "testbed" in place:
            return [place["testbed"]]
        measured = [
            t.id for t in self.testbeds.values() if t.source == "measured" and t.measurement_count
        ]
        if query.revision and not comparisons.revision_exists(
            self.session, query.revision, measured
        ):
            return testbed_ids(self.session)
        uploads = any(testbed.source != "measured" for testbed in self.testbeds.values())
        return testbed_ids(self.session) if uploads and not self._has_measured else measured

    @cached_property
    def _has_measured(self) -> bool:
        """A draft does not count, or its submitter would take away everyone's defaults."""
        public = [s.id for s in self.catalog.schemes.values() if s.owner is None or s.listed]
        return has_measured(self.session, public)

    def unmeasured_place(self, query: PlaceParameters) -> tuple[str | None, Source]:
        """For an answer without figures: the testbed named, or where measuring would start."""
        live = (key for key, testbed in self.testbeds.items() if testbed.live)
        testbed = self.place(query.testbed, None).get("testbed") or next(live, None)
        return testbed, self.testbeds[testbed].source if testbed else "measured"

    def selections(
        self, query: PlaceParameters, search: comparisons.Search, demand: Demand
    ) -> Iterator[list[Selection]]:
        """For each tier of preference that has an answer, its answers with the best first."""
        given = {"testbed": self.testbeds_for(query), **search.given}
        if query.revision and not {"family", "arithmetic"} & set(demand.spans):
            given["revision"] = [query.revision]
        demand = replace(demand, current_only=query.current)
        for tier in comparisons.candidates_by_preference(
            self.session, replace(search, given=given)
        ):
            if found := selections(tier, demand, query.revision):
                yield found

    def search(
        self,
        query: SearchParameters,
        goal: Goal,
        *,
        needs: NeededPlacements | None = None,
        spans: Collection[str] = (),
        series: Collection[str] | None = None,
        shown: Collection[str] | None = None,
    ) -> Resolved:
        """Fills in the conditions that are not given, so that the answer has rows if it can.

        `needs` gives the placements that complete an answer, if they are not just the goal's.
        `series` has the ids of the workloads that together make the answer, if several do.
        """
        catalog, family = self.catalog, self.family(query)
        security, curves = self._band_and_curves(query)
        filters = {
            "schemes": self._schemes(query, family),
            "owners": self._owners(query),
            "properties": self._properties(query),
        }
        workload = self.workload(query, family) if isinstance(query, WorkloadParameters) else None
        default = stored_workload(family.id, family.default_workload)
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
        needs = needs or (lambda scheme, arithmetic: needed_placements(scheme, goal, arithmetic))
        demand = Demand(
            self.present,
            Question(goal=goal, curves=[]).model_copy(update=filters).admitted(catalog, family.id),
            curves or catalog.curves,
            slots_of(needs, curves or catalog.curves),
            spans,
            workloads_shown=shown,
        )
        search = comparisons.Search(
            {name: [value] for name, value in given.items()}
            | ({} if series is None else {"workload_id": series}),
            {name: value for name, value in preferred.items() if name not in spans},
        )
        several = series is not None
        any_figures = query.model_copy(update={"current": False})
        selection = _best(self.selections(any_figures, search, demand), several)
        if selection and selection.staleness.stale and query.current:
            # The question stays the same. Otherwise it would slip to whatever else is current.
            held = {name: getattr(selection.first, name) for name in search.preferred}
            given |= held
            workload = _workload_of(self.session, selection.first)
            search = replace(search, given={**search.given, **{n: [v] for n, v in held.items()}})
            selection = _best(self.selections(query, search, demand), several)
        if selection:
            fields = comparisons.get_workloads(
                self.session, {c.workload_id for c in selection.candidates}
            )
            first = selection.first
            conditions = Conditions(**first._asdict(), workload=fields[first.workload_id])
            renewal = renew(catalog, selection, fields, needs, curves or catalog.curves)
            catalog = catalog.at_versions(
                selection.digests, with_caveat=self.present.has_code(first)
            )
        else:
            testbed, source = self.unmeasured_place(query)
            workload_id, workload_fields = workload or (default.id, default.fields)
            conditions = Conditions.model_validate(
                {"sharing": None, **preferred, **given, "revision": query.revision}
                | {"workload_id": workload_id, "workload": workload_fields}
                | {"testbed": testbed, "source": source}
            )
            renewal = Renewable()
        curves = curves or catalog.curves_in(conditions.security, family.id)
        question = self.question(query, goal, curves, conditions.testbed).model_copy(update=filters)
        return Resolved(
            catalog, conditions, question, selection.candidates if selection else [], renewal
        )

    def _band_and_curves(self, query: SchemeParameters) -> tuple[str | None, list[str]]:
        catalog = self.catalog
        curves = {c.id: c.security for c in (catalog.curve(name, "curve") for name in query.curve)}
        bands = sorted({*curves.values(), query.security or ""} - {""})
        if len(bands) > 1:
            raise InputError(
                f"security bands {' and '.join(bands)} are never ranked together. Ask for one.",
                "curve",
            )
        return next(iter(bands), None), [curve for curve in catalog.curves if curve in curves]

    def _schemes(self, query: SchemeParameters, family: Family) -> list[str]:
        known = [scheme.id for scheme in self.catalog.schemes_of(family.id)]
        named = {resolve(name, known, "scheme", "scheme") for name in query.scheme}
        refuse_withdrawn((self.catalog.schemes[name] for name in named), "scheme")
        return [scheme for scheme in known if scheme in named]

    def _owners(self, query: SearchParameters) -> list[str]:
        known = [scheme.owner for scheme in self.catalog.schemes.values() if scheme.owner]
        owners = {resolve(name, known, "owner of a scheme", "owner") for name in query.owner}
        if query.testbed and not query.scheme:
            # Naming someone's uploads names them.
            testbed = self.testbeds[self.place(query.testbed, None)["testbed"]]
            owners |= {owner for owner in known if owner == testbed.submitter}
        return sorted(owners)

    def _properties(self, query: Parameters) -> dict[str, bool | str]:
        properties = query.model_dump(include=set(Properties.model_fields), exclude_none=True)
        if model := properties.get("security_model"):
            known = [scheme.properties.security_model for scheme in self.catalog.schemes.values()]
            properties["security_model"] = resolve(
                model, filter(None, known), "security model", "security_model"
            )
        return properties
