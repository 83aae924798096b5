"""Whether figures are current, and how an answer says that they are not."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

from pydantic import BaseModel, Field

from pairbench.model import Catalog, Summary
from pairbench.model.revisions import Revisions, driver_revision
from pairbench.planning.sweeps import Sweep


class Staleness(BaseModel, frozen=True):
    stale: bool = Field(False, description="Its figures are earlier or shipped, and not current")
    stale_reason: str | None = Field(None, description="Why, fit to show as it stands")
    renewal_only: bool = Field(
        False, description="Nothing is missing: the completing sweep only renews the figures"
    )

    @staticmethod
    def because(causes: Iterable[str]) -> "Staleness":
        if not (found := list(causes)):
            return Staleness()
        return Staleness(
            stale=True, stale_reason=f"These figures are earlier: {', and '.join(found)}."
        )


class Renewable(Staleness, frozen=True):
    renewing_sweep: Sweep | None = Field(
        None, description="If it is stale: the sweep after which current figures answer"
    )

    @property
    def renewal(self) -> "Renewable":
        """Copies just these fields, for an answer that is made from this one."""
        return Renewable(**{name: getattr(self, name) for name in Renewable.model_fields})


def whose_figures(source: str) -> str:
    """Ends a verdict's first sentence, if this server did not make the figures."""
    return "" if source in ("measured", "computed") else f", on {source} figures"


class MeasuredUnder(Protocol):
    """The part of a measurement's conditions that can go out of date."""

    @property
    def family(self) -> str: ...
    @property
    def arithmetic(self) -> str | None: ...
    @property
    def revision(self) -> str: ...
    @property
    def testbed(self) -> str: ...
    @property
    def source(self) -> str: ...


@dataclass(frozen=True)
class CurrentRelease:
    """What the running release would measure with, and where."""

    revisions: Revisions
    live_testbeds: Collection[str]
    # The CPU model of each shipped testbed, by its id.
    shipped_machines: Mapping[str, str] = field(default_factory=dict)
    # The `successor_uses` of each testbed that has one, by its id.
    successors: Mapping[str, str] = field(default_factory=dict)

    def has_code(self, origin: MeasuredUnder) -> bool:
        if origin.arithmetic is None:
            return origin.revision == driver_revision()
        return self.revisions.get((origin.family, origin.arithmetic)) == origin.revision

    def has_testbed(self, origin: MeasuredUnder) -> bool:
        """Whether the testbed is live. An upload's always is, as it has no worker to lose."""
        return origin.source != "measured" or origin.testbed in self.live_testbeds

    def staleness(
        self, origins: Collection[MeasuredUnder], changed: Collection[str] = ()
    ) -> Staleness:
        """Says whether figures are earlier or shipped. `changed` names the changed schemes."""
        causes = []
        if not all(map(self.has_code, origins)):
            causes.append("pairbench's code has changed since they were measured")
        elif changed:
            causes.append(f"the code of {', '.join(changed)} has changed since they were measured")
        if retired := next((each for each in origins if not self.has_testbed(each)), None):
            uses = self.successors.get(retired.testbed)
            causes.append(
                f"workers on their CPU now use {uses}"
                if uses
                else "their testbed has no worker now"
            )
        if shipped := next((each for each in origins if each.source == "shipped"), None):
            machine = self.shipped_machines[shipped.testbed]
            origin = f"they came with pairbench, from its developers' {machine}"
            reason = f"These figures are from another machine: {', and '.join([origin, *causes])}."
            return Staleness(stale=True, stale_reason=reason)
        return Staleness.because(causes)

    def library_staleness(self, catalog: Catalog, figures: Collection[Summary]) -> Staleness:
        """The same for figures of libraries, whose adapters may have changed or gone."""
        changed = (m for m in figures if not catalog.installed(m.implementation, m.scheme_digest))
        return self.staleness(figures, sorted({m.implementation for m in changed}))


Answer = TypeVar("Answer", bound=Renewable)


def mark_stale(answer: Answer, renewal: Renewable) -> Answer:
    """Marks an answer as earlier, in its caption too. Its gaps can then be filled only by the
    renewing sweep, because earlier figures cannot be added to."""
    if not renewal.stale:
        return answer
    fields, sweep = dict(answer), renewal.renewing_sweep
    update = dict(renewal, caption=f"{fields['caption']} {renewal.stale_reason}")
    if fields.get("completing_sweep"):
        update["completing_sweep"] = sweep
    if fields.get("completing_sweeps"):
        update["completing_sweeps"] = [sweep] if sweep else []
    return answer.model_copy(update=update)
