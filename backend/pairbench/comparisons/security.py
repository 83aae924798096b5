"""The security that a curve has left under a scheme's q-type assumption."""

import math

from pydantic import BaseModel

from pairbench.model import Curve, Parameters, Scheme, Workload


class SecurityLeft(BaseModel, frozen=True):
    """Cheon's attack takes log2(sqrt(q)) bits. In ABE, q is the policy matrix's columns."""

    curve_bits: int
    cheon_loss_bits: float
    bits: float


def security_left(
    scheme: Scheme, parameters: Parameters, curve: Curve, workload: Workload
) -> SecurityLeft | None:
    if scheme.q_type is None:
        return None
    q = workload.cheon_parameter(scheme, parameters) if scheme.q_type else 1
    loss = round(math.log2(q) / 2, 2)
    bits = curve.security_bits
    return SecurityLeft(curve_bits=bits, cheon_loss_bits=loss, bits=round(bits - loss, 2))
