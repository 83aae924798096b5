"""A batch of building blocks."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from pairbench.common.numbers import Count
from pairbench.model import Arithmetic, Scheme, Workload, WorkloadFields
from pairbench.model.workloads import BlockCall, Files, SchemeBuild, Work, WorkloadRequest
from pairbench.planning.blocks import BLOCK_NAMES, why_absent

# As PB_MOST_BATCH in native/families/primitive/operands.h.
MAX_BATCH_ITEMS = 1000


@dataclass(frozen=True)
class Batch(Workload):
    items: int

    @property
    def fields(self) -> WorkloadFields:
        return {"batch": self.items}

    @property
    def size(self) -> int:
        return self.items

    def request_lines(self, build: SchemeBuild) -> list[str]:
        return [f"batch {self.items}"]

    def work(self, build: SchemeBuild) -> Work:
        present = (b for b in BLOCK_NAMES if not why_absent(b, build.arithmetic, self.items))
        # Every result is checked by single multiplications.
        check = BlockCall("g1_variable_mul", 15 * self.items), BlockCall("g1_table", 200)
        return Work((*((BlockCall(block, self.items),) for block in present), check), 2**27)

    def omits(self, operation: str, scheme: Scheme, arithmetic: Arithmetic) -> str | None:
        why = why_absent(operation, arithmetic, self.items)
        return why and f"The block `{operation}` is {why}."


class BatchRequest(WorkloadRequest):
    batch: Annotated[Count, Field(ge=1, le=MAX_BATCH_ITEMS)] = 1

    def canonical(self, files: Files) -> Batch:
        return Batch(self.batch)
