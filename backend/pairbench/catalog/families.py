"""Families: each fixes its operations, workload fields and goals."""

from typing import Literal

from pydantic import BaseModel

Arithmetic = Literal["plain", "reference", "tuned"]
Sharing = Literal["tree", "lsss"]


class Operation(BaseModel, frozen=True):
    id: str
    name: str
    # The operation that builds the tables which this one reads.
    prepared_by: str | None = None


class WorkloadField(BaseModel, frozen=True):
    id: str
    type: Literal["integer", "text", "list"]
    description: str


class Goal(BaseModel, frozen=True):
    id: str
    name: str
    weights: dict[str, float]
    # The variant named for this goal. A goal without one needs every placement measured.
    variant: str | None = None
    also_needs: dict[Arithmetic, list[str]] = {}


class Family(BaseModel, frozen=True):
    id: str
    name: str
    operations: list[Operation]
    workload_fields: list[WorkloadField]
    goals: list[Goal]
    default_goal: str


CP_ABE = Family(
    id="cp-abe",
    name="Ciphertext-policy attribute-based encryption",
    operations=[
        Operation(id="setup", name="Setup"),
        Operation(id="prepare_public", name="Tables for the public key"),
        Operation(id="keygen", name="Key generation", prepared_by="prepare_public"),
        Operation(id="prepare_key", name="Tables for a key"),
        Operation(id="encrypt", name="Encryption", prepared_by="prepare_public"),
        Operation(id="decrypt", name="Decryption", prepared_by="prepare_key"),
    ],
    workload_fields=[
        WorkloadField(id="attributes", type="integer", description="The AND of this many"),
        WorkloadField(id="policy", type="text", description="A policy, in place of attributes"),
        WorkloadField(id="holds", type="list", description="The attributes of the key"),
        WorkloadField(id="universe_size", type="integer", description="For a bounded universe"),
    ],
    goals=[
        Goal(id="OK", name="Fastest key generation", weights={"keygen": 1}, variant="OK"),
        Goal(id="OE", name="Fastest encryption", weights={"encrypt": 1}, variant="OE"),
        Goal(
            id="OD",
            name="Fastest decryption",
            weights={"decrypt": 1},
            variant="OD",
            also_needs={"tuned": ["FA"]},
        ),
        Goal(
            id="BKE",
            name="Fastest key generation plus encryption",
            weights={"keygen": 1, "encrypt": 1},
            variant="BKE",
        ),
        Goal(
            id="BED",
            name="Fastest encryption plus decryption",
            weights={"encrypt": 1, "decrypt": 1},
            variant="BED",
            also_needs={"tuned": ["FA"]},
        ),
    ],
    default_goal="OE",
)

FAMILIES = (CP_ABE,)
