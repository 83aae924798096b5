"""Key-exchange workloads: a circuit, the bits of a client that it accepts, and how to verify."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from math import dist
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, Field

from pairbench.catalog.families.key_exchange import (
    DEFAULT_ATTRIBUTES,
    DEFAULT_COORDINATE_BITS,
    DEFAULT_GATES,
    KINDS,
)
from pairbench.catalog.families.model import WorkloadFields
from pairbench.errors import InputError, shorten
from pairbench.exchange import MAX_ATTRIBUTES, MAX_GATES, Circuit
from pairbench.exchange.distance import Place, bits_at, compile_distance
from pairbench.exchange.estimates import estimate
from pairbench.exchange.policies import bits_held, compile_policy
from pairbench.inputs import NOT_BOOLEAN, one_of
from pairbench.metering import spend
from pairbench.policy import parse_policy, read_holds
from pairbench.policy.holds import split_held
from pairbench.workloads.base import Needs, Subject, Workload, WorkloadRequest
from pairbench.workloads.counts import read_count

MAX_BATCH = 1000
_REMEMBERED = 256
_COMPILING = "compiling a circuit"

Verification = Literal["batched", "separate"]

# The gates of the uploaded circuits that are known to accept these bits, by id and bits. A sweep
# may name a circuit many times, and evaluating the largest takes seconds.
_accepted: dict[tuple[str, str], int] = {}


@dataclass(frozen=True)
class _Policy:
    fields: WorkloadFields
    bits: str
    gates: int
    # None for the benchmark circuit, which the native program makes from its sizes.
    packed: Callable[[], bytes] | None = None

    @staticmethod
    def compiled(fields: WorkloadFields, circuit: Circuit, bits: list[int]) -> "_Policy":
        return _Policy(fields, "".join(map(str, bits)), circuit.gates, lambda: circuit.data)


@dataclass(frozen=True)
class ExchangeWorkload(Workload):
    policy: _Policy
    batch: int
    verification: Verification

    @cached_property
    def fields(self) -> WorkloadFields:
        fields = dict(self.policy.fields)
        if self.batch > 1:
            fields["batch"] = self.batch
        if self.verification == "separate":
            fields["verification"] = self.verification
        return fields

    @property
    def size(self) -> int:
        return len(self.policy.bits)

    def request_lines(self, subject: Subject) -> list[str]:
        packed = self.policy.packed
        return [
            f"verification {self.verification}",
            f"batch {self.batch}",
            f"circuit packed {packed().hex()}"
            if packed
            else f"circuit benchmark {self.size} {self.policy.gates}",
            " ".join(["bits", *self.policy.bits]),
        ]

    def needs(self, subject: Subject) -> Needs:
        separate = self.verification == "separate"
        return estimate(subject, self.size, self.policy.gates, self.batch, separate)


def _as_text(value: object) -> object:
    """Bits and places may come as lists of numbers."""
    if isinstance(value, list | tuple):
        return " ".join(map(str, value))
    return str(value) if isinstance(value, int) else value


def _as_count(value: object) -> object:
    return read_count(value, "", "1000") if isinstance(value, str) else value


_Text = Annotated[str, BeforeValidator(_as_text)]
_Whole = Annotated[int, NOT_BOOLEAN, BeforeValidator(_as_count)]


@contextmanager
def _blaming(field: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(error.message, field) from None


def _read_bits(text: str | None) -> str:
    spend(len(text or "") // 5, "reading the bits")
    bits = re.sub(r"[\s,;_\[\]]", "", text or "")
    if wrong := re.search("[^01]", bits):
        raise InputError(f"{wrong[0]!r} is not a bit. Write them as in 0110.", "bits")
    if not bits:
        raise InputError("give the client's bit for each input of the circuit, as in 0110.", "bits")
    return bits


def _gates_if_accepted(circuit: Circuit, bits: str) -> int:
    if len(bits) != circuit.inputs:
        raise InputError(f"the circuit has {circuit.inputs:,} inputs, not {len(bits):,}.", "bits")
    if not circuit.accepts(list(map(int, bits))):
        raise InputError(
            "the circuit rejects these, so there would be no key. They are read in the order of "
            "its wires, which for a number is usually lowest bit first.",
            "bits",
        )
    return circuit.gates


def _read_place(text: str | None, width: int, field: str) -> Place | None:
    if not text:
        return None
    match = re.fullmatch(r"[(\[\s]*([0-9]{1,30})[,;\s]+([0-9]{1,30})[)\]\s]*", text)
    if not match:
        raise InputError(
            f"{shorten(text)!r} is not a place. Give two whole numbers from 0, as in 300, 40.",
            field,
        )
    place = int(match[1]), int(match[2])
    if max(place) >> width:
        raise InputError(
            f"{max(place)} does not fit in {width} bits. Raise `coordinate_bits`.", field
        )
    return place


class Request(WorkloadRequest):
    """One of `attributes`, `circuit`, `policy` and `distance`, with the fields that go with it."""

    attributes: Annotated[_Whole, Field(ge=1, le=MAX_ATTRIBUTES)] | None = None
    gates: Annotated[_Whole, Field(ge=0, le=MAX_GATES)] | None = None
    circuit: str | None = None
    bits: _Text | None = None
    policy: str | None = None
    holds: Annotated[
        Annotated[list[str], Field(fail_fast=True)] | None,
        BeforeValidator(lambda v: split_held(v) if isinstance(v, str) else v),
    ] = None
    distance: Annotated[_Whole, Field(ge=0, le=10**12)] | None = None
    coordinate_bits: Annotated[_Whole, Field(ge=1, le=64)] | None = None
    server_at: _Text | None = None
    client_at: _Text | None = None
    batch: Annotated[_Whole, Field(ge=1, le=MAX_BATCH)] = 1
    verification: Annotated[Verification, one_of(get_args(Verification), "way")] = "batched"

    def canonical(self, circuits: Mapping[str, bytes]) -> ExchangeWorkload:
        self._check_kind()
        if self.verification == "separate" and self.batch > 1:
            raise InputError("`separate` checks each client alone, so it has no batch.", "batch")
        if self.circuit is not None:
            policy = self._uploaded(self.circuit, circuits)
        elif self.policy is not None:
            policy = self._written(self.policy)
        elif self.distance is not None:
            policy = self._near(self.distance)
        else:
            policy = self._benchmark()
        return ExchangeWorkload(policy, self.batch, self.verification)

    def _check_kind(self) -> None:
        given = self.model_fields_set
        kind, *others = [kind for kind in KINDS if kind in given] or ["attributes"]
        if others:
            raise InputError(f"a workload takes `{kind}` or `{others[0]}`, not both.", others[0])
        # An uploaded circuit's canonical fields state its gates.
        allowed = {*KINDS[kind], *["gates"] * (kind == "circuit")}
        for owner, fields in KINDS.items():
            for field in given.intersection(fields) - allowed:
                raise InputError(f"it goes with `{owner}`. Give that, or leave this out.", field)

    def _benchmark(self) -> _Policy:
        attributes = self.attributes or DEFAULT_ATTRIBUTES
        gates = max(DEFAULT_GATES, attributes - 1) if self.gates is None else self.gates
        if gates < attributes - 1:
            raise InputError(
                f"the AND of {attributes:,} attributes takes at least {attributes - 1:,}.", "gates"
            )
        return _Policy({"attributes": attributes, "gates": gates}, "1" * attributes, gates)

    def _uploaded(self, key: str, circuits: Mapping[str, bytes]) -> _Policy:
        bits, gates = _read_bits(self.bits), self.gates
        if key in circuits:
            if (gates := _accepted.get((key, bits))) is None:
                gates = _gates_if_accepted(Circuit(circuits[key]), bits)
                if len(_accepted) >= _REMEMBERED:
                    _accepted.clear()
                _accepted[key, bits] = gates
            if self.gates not in (None, gates):
                raise InputError(f"the circuit has {gates:,}. Leave this out.", "gates")
        if gates is None:
            raise InputError(f"no circuit has the id {shorten(key)!r}. Upload it first.", "circuit")
        fields: WorkloadFields = {"circuit": key, "bits": bits, "gates": gates}
        return _Policy(fields, bits, gates, lambda: circuits[key])

    def _written(self, text: str) -> _Policy:
        with _blaming("policy"):
            policy = parse_policy(text)
            spend(8 * policy.size, _COMPILING)
            circuit = compile_policy(policy)
        with _blaming("holds"):
            holds = read_holds(policy, self.holds)
        fields: WorkloadFields = {"policy": policy.text, "holds": holds.texts}
        return _Policy.compiled(fields, circuit, bits_held(holds))

    def _near(self, distance: int) -> _Policy:
        width = self.coordinate_bits or DEFAULT_COORDINATE_BITS
        spend(10 * width**2, _COMPILING)
        middle = 2 ** (width - 1)
        server = _read_place(self.server_at, width, "server_at") or (middle, middle)
        client = _read_place(self.client_at, width, "client_at") or server
        circuit, bits = compile_distance(server, distance, width), bits_at(client, width)
        if not circuit.accepts(bits):
            raise InputError(
                f"it is {dist(server, client):,.2f} from the server, so it would get no key.",
                "client_at",
            )
        fields: WorkloadFields = {"distance": distance, "coordinate_bits": width}
        fields |= {"server_at": "{}, {}".format(*server), "client_at": "{}, {}".format(*client)}
        return _Policy.compiled(fields, circuit, bits)
