"""What else there is to compare, for the choices that the dashboard offers."""

from pydantic import BaseModel


class WorkloadChoice(BaseModel, frozen=True):
    id: str
    label: str


class Available(BaseModel, frozen=True):
    """What has measurements in this family, on the answer's testbed or one that would stand in.

    Revisions are those of its own testbed, the newest first.
    """

    workloads: list[WorkloadChoice]
    security: list[str]
    arithmetic: list[str]
    sharing: list[str]
    revisions: list[str]
