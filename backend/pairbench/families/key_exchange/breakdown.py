"""Where the time and the bytes of each scheme's exchange go."""

from collections.abc import Sequence
from typing import get_args

from pydantic import BaseModel, Field

from pairbench.comparisons.captions import caption
from pairbench.comparisons.conditions import Conditions
from pairbench.comparisons.coverage import Declined, Missing
from pairbench.comparisons.leaderboard import Leaderboard, Row
from pairbench.comparisons.pricing import CellName, Cost, Question
from pairbench.comparisons.staleness import Renewable, mark_stale
from pairbench.families.key_exchange.family import STEPS, ExchangeStep, Party, Phase
from pairbench.families.key_exchange.link import Link, LinkTime
from pairbench.model import Catalog
from pairbench.model.results import weighted_time
from pairbench.planning.sweeps import Sweep

_CONTENTS = (
    "Unlinked certificate",
    "Garbled policy and encrypted labels",
    "Commitment to the output",
    "Labels and coins, opened",
    "Output, opened",
    "Commitment to the server's toss",
    "Client's toss",
    "Server's toss",
)


class StepTime(Cost, frozen=True):
    id: str
    name: str
    party: Party
    phase: Phase


class PartyTime(Cost, frozen=True):
    party: Party
    phase: Phase | None = Field(description="Null for both phases")


class ExchangeMessage(BaseModel, frozen=True):
    number: int
    sender: Party
    content: str
    size_bytes: int


class Breakdown(CellName, frozen=True):
    rank: int
    cost: Cost = Field(description="For the goal")
    increase: float | None = Field(description="0.25 is 25 % over the best. Null if that is 0")
    incomplete: bool
    remarks: list[str]
    steps: list[StepTime]
    totals: list[PartyTime]
    messages: list[ExchangeMessage]
    traffic_bytes: int
    link: LinkTime
    link_noisy: bool = Field(description="The link's computation is, and so its total")


class Exchanges(Renewable, frozen=True):
    """Each scheme is on its best measured curve for the goal. Times are per client."""

    conditions: Conditions
    question: Question
    batch: int
    link: Link
    caption: str
    verdict: str
    rows: list[Breakdown]
    missing: list[Missing]
    declined: list[Declined]
    completing_sweep: Sweep | None


def break_down(catalog: Catalog, board: Leaderboard, link: Link) -> Exchanges:
    conditions = board.conditions
    batch = int(str(conditions.workload.get("batch", 1)))
    answer = Exchanges(
        conditions=conditions,
        question=board.question,
        batch=batch,
        link=link,
        caption=caption(catalog, "time per step and client", conditions, board.question),
        verdict=board.verdict,
        rows=[_breakdown(catalog, row, batch, link) for row in board.rows],
        missing=board.missing,
        declined=board.declined,
        completing_sweep=board.completing_sweep,
    )
    return mark_stale(answer, board.renewal)


def _cost(row: Row, steps: Sequence[ExchangeStep]) -> Cost:
    """Adds up steps, and their intervals too. A step of a microsecond makes no total noisy."""
    measured = {step.id: row.operations[step.id] for step in steps}
    (time, low, high), noisy = weighted_time([(1, m) for m in measured.values()])
    return Cost(
        time_ns=round(time),
        interval_ns=(round(low), round(high)),
        noisy=noisy,
        measurements={name: m.id for name, m in measured.items()},
        notes=list(dict.fromkeys(note for m in measured.values() for note in m.notes)),
    )


def _total(row: Row, party: Party, phase: Phase | None) -> PartyTime:
    steps = [step for step in STEPS if step.party == party and phase in (None, step.phase)]
    return PartyTime(**dict(_cost(row, steps)), party=party, phase=phase)


def _message(row: Row, number: int) -> ExchangeMessage:
    steps = [step for step in STEPS if step.message == number]
    return ExchangeMessage(
        number=number,
        sender=steps[0].party,
        content=_CONTENTS[number - 1],
        size_bytes=sum(row.operations[step.id].output.bytes for step in steps),
    )


def _breakdown(catalog: Catalog, row: Row, batch: int, link: Link) -> Breakdown:
    traffic = row.operations["exchange"].output.bytes
    # A client waits for the verification of its whole batch.
    online = [
        (batch if step.id == "verify" else 1, row.operations[step.id])
        for step in STEPS
        if step.phase == "online"
    ]
    (computation, *_), noisy = weighted_time(online)
    return Breakdown(
        **{name: getattr(row, name) for name in CellName.model_fields},
        rank=row.rank,
        cost=Cost(**{name: getattr(row, name) for name in Cost.model_fields}),
        increase=row.increase,
        incomplete=row.incomplete,
        remarks=catalog.schemes[row.scheme].remarks,
        steps=[
            StepTime(**dict(_cost(row, [s])), id=s.id, name=s.name, party=s.party, phase=s.phase)
            for s in STEPS
        ],
        totals=[
            _total(row, party, phase)
            for party in get_args(Party)
            for phase in (*get_args(Phase), None)
        ],
        messages=[_message(row, number) for number in range(1, len(_CONTENTS) + 1)],
        traffic_bytes=traffic,
        link=link.time(round(computation), traffic),
        link_noisy=noisy,
    )
