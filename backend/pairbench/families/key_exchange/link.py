"""A model of how long an exchange takes over a network."""

from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field

_FROM_TEXT = BeforeValidator(lambda value: int(value) if value in ("6", "8") else value)


class LinkTime(BaseModel, frozen=True):
    """Framing, the policy's delivery, TCP's slow start and TLS are left out."""

    source: Literal["modelled"] = "modelled"
    computation_ns: int = Field(
        description="Both parties' online steps. A client waits for its whole batch's verification"
    )
    latency_ns: int
    transfer_ns: int
    total_ns: int


class Link(BaseModel, frozen=True):
    """By default, the paper's."""

    latency_ms: float = Field(33, ge=0, le=10**6, description="One way")
    bandwidth_mbps: float = Field(200, ge=0.001, le=10**9, description="Megabits a second")
    flights: Annotated[Literal[8, 6], _FROM_TEXT] = Field(
        8, description="One a message, or 6 if message 6 goes with 4, and 7 with 5"
    )

    def time(self, computation_ns: int, size_bytes: int) -> LinkTime:
        latency = round(self.flights * self.latency_ms * 1e6)
        transfer = round(8 * size_bytes / self.bandwidth_mbps * 1e3)
        return LinkTime(
            computation_ns=computation_ns,
            latency_ns=latency,
            transfer_ns=transfer,
            total_ns=computation_ns + latency + transfer,
        )
