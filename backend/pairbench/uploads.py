"""Reading a results document from another machine. Nothing that can be recomputed is trusted."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from operator import attrgetter
from typing import IO, Annotated, Any, Literal, Self

import numpy as np
from pydantic import BaseModel, FailFast, Field, ValidationError, field_validator, model_validator
from pydantic_core import from_json

from pairbench.catalog import Catalog, Parameters, Placement, Scheme
from pairbench.digests import digest_items
from pairbench.errors import InputError
from pairbench.exchange import read_circuit
from pairbench.fairness.correction import correct_all
from pairbench.fairness.nominal import Tally, corrected, tally
from pairbench.fairness.rounds import Rounds
from pairbench.inputs import MAX_JSON_VALUES, count_values, first_problem, read_json, resolve
from pairbench.json_outline import MAX_NESTING, MAX_PART_BYTES, MalformedError, Span, outline_of
from pairbench.results import (
    Budget,
    Measurement,
    Output,
    Testbed,
    Timing,
    cell_fields,
)
from pairbench.submitted import check_texts, refuse_withdrawn, versions_of
from pairbench.sweep import (
    EFFORTS,
    MAX_DESCRIPTIONS,
    MAX_WORKLOADS,
    AnyArithmetic,
    AnySharing,
    Cell,
    WrittenWorkload,
)
from pairbench.tokens import LOCAL_OWNER
from pairbench.upload_rounds import Duration, GatheredRounds, UploadedRound, distinct, plainly_valid
from pairbench.withdrawals import Withdrawal
from pairbench.workloads import Workload, read_workload

MAX_UPLOAD_MEASUREMENTS = 60_000
# Every comparison's answer lists testbeds, and has the counts and options of its measurements.
MAX_TESTBED_CHARACTERS = 16_000
MAX_NAMES_CHARACTERS = 4000
# Measurements whose yardsticks are tallied at once.
_TALLY_BATCH = 40
# With fewer, a lucky round could pass for a figure with a narrow interval.
MIN_ROUNDS = min(effort.rounds for effort in EFFORTS.values())
# How far the nominal speed may be from a measurement's quickest yardstick.
_SPEED_FACTOR = 10
# The store computes every figure, from these rounds together with those that it has.
_UNTIMED = dict(Timing(time_ns=0, interval_ns=(0, 0), raw_median_ns=0, noisy=False, round_count=0))
_NAMING_A_CELL = attrgetter(
    "scheme", "scheme_digest", "parameters", "placement", "curve", "arithmetic", "sharing"
)

Text = Annotated[str, Field(max_length=1000, pattern=r"^[^\x00-\x1f\x7f-\x9f]*$")]
Digest = Annotated[str, Field(pattern="^[0-9A-Za-z]{1,64}$")]
Amount = Annotated[int, Field(ge=0, le=2**53)]


class UploadedTestbed(BaseModel):
    """Other fields are dropped. The server sets the id, source, submitter and tolerance."""

    cpu_model: Text
    cpu_features: Annotated[list[Text], Field(max_length=1000, fail_fast=True)]
    cpu_core: Text | None = None
    cpu_caches: Annotated[list[Text], Field(max_length=20, fail_fast=True)] = []
    libraries: Annotated[list[Text], Field(max_length=20, fail_fast=True)] = []
    compiler: Text
    flags: Text
    relic_digest: Digest
    relic_version: Text = "unknown"
    yardstick_version: Amount
    package_manifest: Text | None = None
    nominal_yardstick_ns: Duration

    @model_validator(mode="after")
    def _is_short(self) -> Self:
        if len(self.model_dump_json()) > MAX_TESTBED_CHARACTERS:
            raise InputError(f"it is past the limit of {MAX_TESTBED_CHARACTERS:,} characters.")
        return self


class UploadedOutput(Output, frozen=True):
    g1: Amount
    g2: Amount
    gt: Amount
    scalars: Amount = 0
    bytes: Amount


class UploadedMeasurement(BaseModel):
    """Other fields are dropped. Ids, bands, variants and figures are computed afresh."""

    scheme: str
    parameters: Annotated[dict[str, int | str], Field(max_length=20, fail_fast=True)] = {}
    placement: Annotated[Placement, FailFast()]
    curve: str
    arithmetic: AnyArithmetic
    sharing: AnySharing | None = None
    workload: WrittenWorkload
    operation: str
    time_ns: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 0
    interval_ns: tuple[Amount, Amount] = (0, 0)
    raw_median_ns: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 0
    counts: Annotated[dict[Text, Amount], Field(max_length=100, fail_fast=True)]
    output: UploadedOutput
    rounds: Annotated[list[UploadedRound], FailFast()]
    revision: Digest
    scheme_digest: Digest
    curve_options: Annotated[dict[Text, Text], Field(max_length=100, fail_fast=True)]
    peak_memory_bytes: Amount
    budget: Budget | None = None

    @field_validator("interval_ns")
    @classmethod
    def _is_in_order(cls, interval: tuple[int, int]) -> tuple[int, int]:
        if interval[0] > interval[1]:
            raise InputError("an interval cannot end before it begins.")
        return interval

    @model_validator(mode="after")
    def _is_short(self) -> Self:
        names = [*self.counts, *self.curve_options, *self.curve_options.values()]
        if len("".join(names)) > MAX_NAMES_CHARACTERS:
            raise InputError(
                "the names in `counts` and `curve_options` are past the limit of "
                f"{MAX_NAMES_CHARACTERS:,} characters."
            )
        return self


class UploadedDocument(BaseModel):
    """What `pairbench bench --json` prints."""

    format: Literal[1]
    release: Annotated[str, Field(pattern="^[0-9A-Za-z.+-]{1,40}$")] | None = None
    testbed: UploadedTestbed
    descriptions: Annotated[
        dict[Text, str], Field(max_length=MAX_DESCRIPTIONS, fail_fast=True)
    ] = {}
    circuits: Annotated[list[str], Field(max_length=MAX_WORKLOADS, fail_fast=True)] = []
    measurements: Annotated[
        list[UploadedMeasurement],
        FailFast(),
        Field(min_length=1, max_length=MAX_UPLOAD_MEASUREMENTS),
    ]


class Receipt(BaseModel, frozen=True):
    id: str = Field(description="The same for every document with the same rounds")
    testbed: str = Field(description="Pass it as `testbed` to compare these measurements")
    source: Literal["self-reported"] = "self-reported"
    measurements: int
    rounds: int
    new_rounds: int = Field(description="Those that the server did not have before")
    schemes: list[str] = Field(description="The ids that the document's own schemes have here")


class StoredUpload(BaseModel, frozen=True):
    id: str
    submitter: str
    testbed: str
    created_at: datetime
    withdrawal: Withdrawal | None = Field(description="While its rounds are out of every figure")


@dataclass(frozen=True)
class Upload:
    id: str
    release: str | None
    testbed: Testbed
    schemes: list[Scheme]
    # By id.
    measurements: dict[str, tuple[Measurement, GatheredRounds]]


@dataclass(frozen=True)
class Document:
    """`head` has only the first of the measurements. `entries` reads them all, one at a time."""

    file: IO[bytes]
    head: UploadedDocument
    spans: list[Span]

    def entries(self) -> Iterator[tuple[UploadedMeasurement, Rounds]]:
        for index, span in enumerate(self.spans):
            try:
                yield _read_entry(span.read(self.file))
            except (ValidationError, InputError) as error:
                with _advising():
                    raise _entry_problem(self.file, index, span, error) from None


def _read_entry(text: bytes) -> tuple[UploadedMeasurement, Rounds]:
    if len(text) > MAX_JSON_VALUES:
        count_values(text)
    with suppress(ValueError):
        fields = from_json(text)
        if isinstance(fields, dict) and (rounds := plainly_valid(fields.get("rounds"))):
            return UploadedMeasurement.model_validate(fields | {"rounds": []}), rounds
    entry = UploadedMeasurement.model_validate_json(text)
    return entry, Rounds.of(entry.rounds)


@contextmanager
def _advising() -> Iterator[None]:
    try:
        yield
    except InputError as problem:
        advice = "Send what `pairbench bench --json` printed, whole."
        raise InputError(f"{problem.message.rstrip('.')}. {advice}", problem.field) from None


def _entry_problem(
    file: IO[bytes], index: int, span: Span, error: ValidationError | InputError
) -> InputError:
    if isinstance(error, InputError):
        return InputError(error.message, f"measurements[{index}]")
    first = error.errors(include_input=False)[0]
    if first["type"] == "json_invalid":
        return _syntax_problem(file, span.start)
    return first_problem([{**first, "loc": ("measurements", index, *first["loc"])}])


def _syntax_problem(file: IO[bytes], offset: int) -> InputError:
    """In the parser's own words, with line and column, if the file is short enough to parse."""
    if (length := file.seek(0, 2)) <= MAX_PART_BYTES:
        try:
            read_json(UploadedDocument, Span(0, length).read(file))
        except InputError as problem:
            return problem
    return InputError(
        f"Invalid JSON from byte {offset:,} on: it is malformed or cut short, or one value is past "
        f"the limit of {MAX_PART_BYTES:,} bytes or {MAX_NESTING} levels."
    )


def read_document(file: IO[bytes]) -> Document:
    with _advising():
        try:
            fields, spans = outline_of(file, "measurements", MAX_UPLOAD_MEASUREMENTS)
        except MalformedError as error:
            raise _syntax_problem(file, error.offset) from None
        if spans is not None:
            fields.append(b'"measurements":[%b]' % (spans[0].read(file) if spans else b""))
        try:
            head = read_json(UploadedDocument, b"{%b}" % b",".join(fields))
        except InputError as problem:
            if problem.message.startswith("Invalid JSON"):
                raise _syntax_problem(file, 0) from None
            raise
    return Document(file, head, spans or [])


def check_own_schemes(document: Document) -> dict[str, Scheme]:
    """Each description as a scheme that has no owner yet, by its id in the document."""
    descriptions = document.head.descriptions
    return dict(zip(descriptions, check_texts(descriptions.values()), strict=True))


def read_circuits(document: Document) -> Iterator[bytes]:
    """Each in its canonical form."""
    for index, text in enumerate(document.head.circuits):
        try:
            yield read_circuit(text.encode())
        except InputError as error:
            raise InputError(error.message, f"circuits[{index}]") from None


def read_upload(
    document: Document, drafts: Mapping[str, Scheme], submitter: str, catalog: Catalog
) -> Upload:
    """`drafts` become the submitter's schemes."""
    features = sorted(set(document.head.testbed.cpu_features))
    fields = dict(document.head.testbed, cpu_features=features)
    testbed = Testbed(**fields, source="self-reported", submitter=submitter)
    own = dict(zip(drafts, versions_of(drafts.values(), submitter, catalog), strict=True))
    reader = _Reader(catalog, testbed, own)
    for index, (entry, rounds) in enumerate(document.entries()):
        try:
            reader.add(index, entry, rounds)
        except InputError as error:
            raise InputError(error.message, f"measurements[{index}].{error.field}") from None
    return reader.finish(document.head.release)


class _Reader:
    """Gathers the entries of one document. An entry that is repeated adds its rounds."""

    def __init__(self, catalog: Catalog, testbed: Testbed, own: Mapping[str, Scheme]) -> None:
        self.catalog, self.testbed, self.own = catalog, testbed, own
        self.workloads: dict[str, Workload] = {}
        self.known: dict[str, Cell] = {}
        self.cells: dict[Cell, dict[str, Any]] = {}
        self.measurements: dict[str, tuple[Measurement, GatheredRounds]] = {}
        self.last_cell: tuple[tuple[object, ...], Cell] | None = None
        # For each run of a cell: where it first appears, and the operations that it still lacks.
        self.lacking: dict[object, tuple[int, set[str]]] = {}

    def add(self, index: int, entry: UploadedMeasurement, written: Rounds) -> None:
        cell = self._cell(entry)
        family = self.catalog.families[cell.scheme.family]
        operations = {operation.id for operation in family.operations}
        operation = resolve(entry.operation, sorted(operations), "operation", "operation")
        makes = any(o.makes for o in family.operations if o.id == operation)
        elements = entry.output.g1 + entry.output.g2 + entry.output.gt
        if entry.output.bytes < max(elements, makes):
            raise InputError(f"{entry.output.bytes} bytes cannot hold the output.", "output.bytes")
        rounds, fingerprints = distinct(written)
        self._check_rounds(rounds, cell.rounds(EFFORTS["quick"]))
        if cell not in self.cells:
            self.cells[cell] = cell_fields(cell, self.testbed)
        measurement = Measurement(
            **_UNTIMED,
            **self.cells[cell],
            curve_options=entry.curve_options,
            operation=operation,
            revision=entry.revision,
            counts=entry.counts,
            output=Output(**dict(entry.output)),
            budget=entry.budget,
            peak_memory_bytes=entry.peak_memory_bytes,
        )
        key = measurement.id
        first, gathered = self.measurements.setdefault(key, (measurement, GatheredRounds()))
        if first.output != measurement.output:
            raise InputError("an earlier entry for this operation has another size.", "output")
        gathered.add(rounds, fingerprints)
        run = cell, entry.revision, frozenset(entry.curve_options.items())
        if run not in self.lacking:
            self.lacking[run] = index, set(family.required_operations)
        self.lacking[run][1].discard(operation)

    def _scheme(self, entry: UploadedMeasurement) -> Scheme:
        known = entry.scheme in self.own or entry.scheme in self.catalog.schemes
        if not known and entry.scheme.startswith(f"{LOCAL_OWNER}/"):
            raise InputError(
                "the document lacks this scheme's description. Add its text under `descriptions`, "
                "with this id as the key, or measure again with this version of pairbench.",
                "scheme",
            )
        scheme = self.own.get(entry.scheme) or self.catalog.scheme(entry.scheme, "scheme")
        refuse_withdrawn([scheme], "scheme")
        if entry.scheme_digest == scheme.digest:
            return scheme
        # Another release measured it, so its figures will be earlier ones.
        return scheme.model_copy(update={"digest": entry.scheme_digest})

    def _cell(self, entry: UploadedMeasurement) -> Cell:
        """The operations of a cell usually follow each other."""
        named = (*_NAMING_A_CELL(entry), repr(entry.workload))
        if self.last_cell is None or self.last_cell[0] != named:
            self.last_cell = named, self._read_cell(entry)
        return self.last_cell[1]

    def _read_cell(self, entry: UploadedMeasurement) -> Cell:
        scheme = self._scheme(entry)
        family = self.catalog.families[scheme.family]
        written = json.dumps([family.id, entry.workload])
        if written not in self.workloads:
            self.workloads[written] = read_workload(family, entry.workload, place="workload")
        if (entry.sharing is not None) != family.has_sharing:
            wanted = "tree or lsss" if family.has_sharing else "null"
            raise InputError(f"in {family.id} it is {wanted}.", "sharing")
        cell = Cell(
            scheme,
            _parameters(scheme, entry.parameters),
            _placement(scheme, entry.placement),
            self.catalog.curve(entry.curve, "curve"),
            entry.arithmetic,
            entry.sharing,
            self.workloads[written],
        )
        # One that is known has its estimate already.
        cell = self.known.setdefault(cell.id, cell)
        if cell not in self.cells and (reason := cell.declined):
            raise InputError(f"{scheme.id} cannot have been measured here. {reason}", "workload")
        return cell

    def _check_rounds(self, rounds: Rounds, fewest: int) -> None:
        if len(rounds) < fewest:
            raise InputError(
                f"a figure takes at least {fewest} different rounds, not {len(rounds)}.",
                "rounds",
            )
        nominal = self.testbed.nominal_yardstick_ns
        yardsticks, inner = rounds.yardsticks.numbers, rounds.inner_yardsticks.numbers
        if inner.size:
            yardsticks = np.concatenate([yardsticks, inner[inner > 0]])
        quickest = int(yardsticks.min())
        if not nominal / _SPEED_FACTOR <= quickest <= nominal * _SPEED_FACTOR:
            raise InputError(
                f"the quickest yardstick took {quickest:,} ns, which cannot be on a testbed whose "
                f"nominal_yardstick_ns is {nominal:,}.",
                "rounds",
            )
        # The first test is quick, and most rounds never get to the second. Twice is for rounding.
        lost = rounds.preemption
        own = rounds.samples.numbers - (rounds.per_sample(lost) if lost.stored.size else 0)
        doubtful = int(own.min()) * nominal < 2 * int(yardsticks.max())
        if doubtful and any(each.value * nominal < 1 for each in correct_all(rounds, nominal)):
            raise InputError("against its yardsticks, a round takes no time.", "rounds")

    def finish(self, release: str | None) -> Upload:
        for index, operations in self.lacking.values():
            if operations:
                raise InputError(
                    f"this cell has no entry for {', '.join(sorted(operations))}. "
                    "Send every operation of a cell.",
                    f"measurements[{index}]",
                )
        gathered = {key: rounds for key, (_, rounds) in self.measurements.items()}
        content = (
            (key, sorted(map(bytes.hex, gathered[key].fingerprints()))) for key in sorted(gathered)
        )
        series = [own.joined().yardsticks.stored for own in gathered.values()]
        yardsticks = Tally()
        for start in range(0, len(series), _TALLY_BATCH):
            yardsticks.update(tally(series[start : start + _TALLY_BATCH]))
        testbed = self.testbed.at_nominal(corrected(self.testbed.nominal_yardstick_ns, yardsticks))
        schemes = list({scheme.id: scheme for scheme in self.own.values()}.values())
        return Upload(digest_items(content), release, testbed, schemes, self.measurements)


def _parameters(scheme: Scheme, written: Parameters) -> Parameters:
    if written.keys() != scheme.parameters.keys():
        raise InputError(f"{scheme.id} has {', '.join(scheme.parameters) or 'none'}.", "parameters")
    return {name: own.read(written[name], "parameters") for name, own in scheme.parameters.items()}


def _placement(scheme: Scheme, written: Placement) -> Placement:
    """The catalog's own, which has the components in their order."""
    if written in scheme.placements:
        return scheme.placements[scheme.placements.index(written)]
    raise InputError(
        f"{scheme.id} has no such placement. Give the group of each component, so that in each of "
        f"these classes the two sides differ: {'; '.join(scheme.classes)}.",
        "placement",
    )
