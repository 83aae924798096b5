"""The security that a curve has left under a scheme's q-type assumption."""

import math
from functools import lru_cache

from pydantic import BaseModel

from pairbench.catalog import Curve
from pairbench.policy import Gate, parse_policy
from pairbench.workloads import WorkloadFields


class SecurityLeft(BaseModel, frozen=True):
    """Cheon's attack takes log2(sqrt(n)) bits, for a policy whose matrix has n columns."""

    curve_bits: int
    cheon_loss_bits: float
    bits: float


@lru_cache(maxsize=16)
def _columns(policy: str) -> int:
    """A gate of threshold t adds t - 1 columns to the one that holds the secret."""
    gates = (node for node in parse_policy(policy).nodes if isinstance(node, Gate))
    return 1 + sum(gate.threshold - 1 for gate in gates)


def security_left(curve: Curve, workload: WorkloadFields) -> SecurityLeft:
    attributes = workload.get("attributes")
    columns = attributes if isinstance(attributes, int) else _columns(str(workload["policy"]))
    loss = round(math.log2(columns) / 2, 2)
    bits = curve.security_bits
    return SecurityLeft(curve_bits=bits, cheon_loss_bits=loss, bits=round(bits - loss, 2))
