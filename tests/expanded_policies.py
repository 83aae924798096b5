"""Policies as a scheme sees them, with each comparison expanded to bit attributes."""

from pairbench.model.policy import Policy
from pairbench.model.policy.tree import is_met


def satisfies(policy, attributes):
    return Policy(policy.nodes).fold(set(attributes).__contains__, is_met)
