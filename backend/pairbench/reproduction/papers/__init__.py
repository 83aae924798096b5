"""The papers, one module each."""

from collections.abc import Sequence
from dataclasses import replace

from pairbench.common import resolve
from pairbench.reproduction.claims import Paper
from pairbench.reproduction.papers import abe_squared, abe_zavattoni, broadcast_study, key_exchange

PAPERS = [abe_squared.PAPER, abe_zavattoni.PAPER, broadcast_study.PAPER, key_exchange.PAPER]


def choose(names: Sequence[str], field: str | None = None) -> list[Paper]:
    """Narrows the papers to the claims that are named, alone or by their paper. By default, all."""
    known = [*(paper.id for paper in PAPERS), *(c.id for paper in PAPERS for c in paper.claims)]
    wanted = {resolve(name, known, "paper or claim", field) for name in names} or set(known)
    narrowed = (
        replace(paper, claims=[claim for claim in paper.claims if wanted & {paper.id, claim.id}])
        for paper in PAPERS
    )
    return [paper for paper in narrowed if paper.claims]
