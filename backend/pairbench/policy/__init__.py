"""Access policies: their text, their trees, and the attribute sets that satisfy them."""

from pairbench.policy.parser import MAX_LEAVES, MAX_NESTING, MAX_TEXT_BYTES, parse_policy
from pairbench.policy.tree import Gate, Policy

__all__ = ["MAX_LEAVES", "MAX_NESTING", "MAX_TEXT_BYTES", "Gate", "Policy", "parse_policy"]
