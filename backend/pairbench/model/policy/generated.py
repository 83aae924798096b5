"""Generated policies, over the attributes a1, a2 and so on."""

import math
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from itertools import product

from pairbench.common import spend
from pairbench.model.policy.tree import Gate, Policy


def _name(position: int) -> str:
    return f"a{position + 1}"


@dataclass(frozen=True)
class GeneratedPolicy:
    """The AND of `repeats` copies of: `threshold` of the clauses, each the OR of `clause_size`
    attributes. The last clause has what is left."""

    attributes: int
    threshold: int | None = None  # all of the clauses
    clause_size: int = 1
    repeats: int = 1

    @property
    def clauses(self) -> int:
        return math.ceil(self.attributes / self.clause_size)

    @property
    def leaves(self) -> int:
        return self.attributes * self.repeats

    @property
    def needed(self) -> int:
        """How many clauses must be met, which is also the size of `holds`."""
        return self.threshold or self.clauses

    @property
    def canonical(self) -> "GeneratedPolicy":
        """The simplest parameters for the same tree: what `as_generated` finds, without the
        tree."""
        count, size, needed = self.attributes, self.clause_size, self.needed
        if needed == 1 and count > 1:
            return GeneratedPolicy(count, 1, 1, self.repeats)
        threshold = None if needed == self.clauses else needed
        return GeneratedPolicy(count, threshold, min(size, count), self.repeats)

    @property
    def gates(self) -> list[tuple[Gate, int]]:
        """Each kind of gate in its policy, with the number of them."""
        generated = self.canonical
        clauses, copies = generated.clauses, self.repeats
        whole, rest = divmod(generated.attributes, generated.clause_size)
        gates = [(Gate(1, generated.clause_size), whole * copies), (Gate(1, rest), copies)]
        if generated.threshold:
            gates += [(Gate(generated.threshold, clauses), copies), (Gate(copies, copies), 1)]
        else:
            gates += [(Gate(clauses * copies, clauses * copies), 1)]
        return [(gate, count) for gate, count in gates if gate.children > 1]

    @property
    def fields(self) -> dict[str, int]:
        """The parameters that differ from those of a plain AND."""
        values = ((field, getattr(self, field.name)) for field in fields(self))
        return {field.name: value for field, value in values if value != field.default}

    @cached_property
    def policy(self) -> Policy:
        spend(3 * self.attributes + self.leaves, "generating a policy")
        leaves = [Policy((_name(position),)) for position in range(self.attributes)]
        clauses = [
            Policy.gate(1, leaves[start : start + self.clause_size])
            for start in range(0, self.attributes, self.clause_size)
        ]
        once = Policy.gate(self.needed, clauses)
        return Policy.gate(self.repeats, [once] * self.repeats)

    @property
    def holds(self) -> list[str]:
        """A smallest satisfying set: the first attribute of each of the first clauses."""
        return [_name(clause * self.clause_size) for clause in range(self.needed)]


@lru_cache(maxsize=4)
def as_generated(policy: Policy) -> GeneratedPolicy | None:
    """Finds the simplest parameters that generate this policy, if any do."""
    count = len(policy.attributes)
    if any(name != _name(position) for position, name in enumerate(policy.attributes)):
        return None
    # Above a1 lie at most the gates of the copies, of the threshold and of the first clause.
    gates = [node for node in policy.written[:3] if isinstance(node, Gate)]
    sizes = [1, *(gate.children for gate in gates if gate.word == "or")]
    thresholds = [None, *(gate.threshold for gate in gates if gate.word != "and")]
    for size, threshold in product(sizes, thresholds):
        generated = GeneratedPolicy(count, threshold, size, len(policy.leaves) // count)
        if (threshold or 0) < generated.clauses and generated.policy == policy:
            return generated
    return None
