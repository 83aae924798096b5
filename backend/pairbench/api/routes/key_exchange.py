"""Key exchange: its circuits and its steps."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response
from pydantic import BaseModel, Field, field_validator

from pairbench.api.access import Submitter
from pairbench.api.bodies import UploadBody
from pairbench.api.dependencies import NO_PARAMETERS, CurrentService, Reader, Resolver
from pairbench.api.exports import respond, text_responses
from pairbench.common import InputError, resolve, shorten
from pairbench.common.numbers import read_in_units, read_number
from pairbench.comparisons import answers
from pairbench.comparisons.available import Available
from pairbench.comparisons.provenance import TestbedNoise
from pairbench.families.key_exchange.breakdown import Exchanges, break_down
from pairbench.families.key_exchange.bristol import read_circuit
from pairbench.families.key_exchange.circuit import Circuit
from pairbench.families.key_exchange.family import KEY_EXCHANGE
from pairbench.families.key_exchange.link import Link
from pairbench.families.key_exchange.table import exchanges_table
from pairbench.questions.parameters import LeaderboardParameters
from pairbench.reports import RENDERERS
from pairbench.store.available import list_available
from pairbench.store.user_content import add_circuit

router = APIRouter(tags=["key exchange"])

_BRISTOL = {"schema": {"type": "string"}, "example": "1 3\n1 2\n1 1\n2 1 0 1 2 AND\n"}


class ExchangeParameters(LeaderboardParameters, Link):
    family: str | None = Field(KEY_EXCHANGE.id, examples=[KEY_EXCHANGE.id])
    measured_only: bool = Field(True, description="Always true, since the steps are times")

    @field_validator("latency_ms", "bandwidth_mbps", mode="before")
    @classmethod
    def _read_amount(cls, typed: object) -> object:
        """Reads 2500, 2,500, 2 500 and 2.5k alike."""
        if not isinstance(typed, str):
            return typed
        number = read_number(typed)
        if number is None and (number := read_in_units(typed, {"k": 1000})) is None:
            raise InputError(
                f"{shorten(typed)!r} is not a number from 0. Write it without a unit, as in 33.5."
            )
        return float(number)


class ExchangesAnswer(Exchanges, frozen=True):
    """`conditions`, `question` and `link` echo what was used. The last two fields offer more."""

    available: Available
    testbeds: list[TestbedNoise]


class UploadedCircuit(BaseModel, frozen=True):
    id: str = Field(description="For a workload's `circuit`")
    inputs: int
    gates: int
    and_gates: int
    outputs: int = Field(description="Bits. Of several, a workload's `output_bit` names one")


def _summary(key: str, circuit: Circuit) -> UploadedCircuit:
    return UploadedCircuit(
        id=key,
        inputs=circuit.inputs,
        gates=circuit.gates,
        and_gates=circuit.and_gates,
        outputs=len(circuit.outputs),
    )


@router.get("/key-exchange", response_model=ExchangesAnswer, responses=text_responses(*RENDERERS))
def get_key_exchange(
    query: Annotated[ExchangeParameters, Query()], resolver: Resolver, session: Reader
) -> Response:
    """Each scheme's time per step, its bytes per message, and its modelled time on a link."""
    resolve(query.family or KEY_EXCHANGE.id, [KEY_EXCHANGE.id], "family", "family")
    if query.uses:
        raise InputError("the steps leave precomputation out. The leaderboard spreads it.", "uses")
    if not query.measured_only:
        raise InputError("the steps are times. The leaderboard computes sizes.", "measured_only")
    board = answers.leaderboard(resolver, query)
    link = Link.model_validate(query.model_dump(include=set(Link.model_fields)))
    testbeds = resolver.testbeds_within_reach(query, board.conditions.testbed)
    answer = ExchangesAnswer(
        **dict(break_down(resolver.catalog, board, link)),
        available=list_available(session, board.conditions, testbeds),
        testbeds=list(resolver.testbeds.values()),
    )
    return respond(resolver, query, answer, exchanges_table)


@router.post(
    "/circuits",
    status_code=201,
    dependencies=[NO_PARAMETERS],
    openapi_extra={"requestBody": {"required": True, "content": {"text/plain": _BRISTOL}}},
)
def upload_circuit(
    submitter: Submitter, body: UploadBody, service: CurrentService
) -> UploadedCircuit:
    """Keeps a policy from a Bristol Fashion file. The same circuit always gets the same id."""
    circuit = Circuit(read_circuit(body.read()))
    with service.sessions.begin() as session:
        key = add_circuit(session, circuit.data, submitter.name)
    return _summary(key, circuit)


@router.get("/circuits/{id}", dependencies=[NO_PARAMETERS])
def get_circuit(id: str, resolver: Resolver) -> UploadedCircuit:
    """The inputs and gates of an uploaded circuit."""
    if (content := resolver.catalog.files.get(id)) is None:
        raise HTTPException(404, f"No circuit has the id {shorten(id)!r}. Upload it first.")
    return _summary(id, Circuit(content))
