"""ABE Squared: what placement, arithmetic, sharing and curve each do to five schemes."""

from pairbench.model.published import ABE_SQUARED_SCHEMES as FIGURES
from pairbench.reproduction.claims import Paper
from pairbench.reproduction.papers.abe_squared.claims import CLAIMS
from pairbench.reproduction.papers.abe_squared.figures import TABLES

PAPER = Paper(
    id="abe-squared",
    name="ABE Squared",
    credit=FIGURES.credit,
    arithmetic="reference",
    scope="Tree sharing on BLS12-381, with an AND of 100 attributes.",
    claims=CLAIMS,
    tables=TABLES,
)
