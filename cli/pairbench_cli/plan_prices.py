"""The prices that `pairbench plan` uses unless it is given a table: those of the starter."""

import gzip
import json
from functools import cache

from pairbench.families.primitive.family import PRIMITIVE
from pairbench.families.primitive.measured import to_costs
from pairbench.model import Measurement
from pairbench.model.curves import DEFAULT_CURVE
from pairbench.model.methods import DEFAULT_ARITHMETIC
from pairbench.planning.cost_model import CurveCosts
from pairbench.services.starter import STARTER_FILE


@cache
def shipped_prices() -> tuple[CurveCosts, str]:
    """The building blocks' costs on the default curve and arithmetic, and the CPU they are of."""
    document = json.loads(gzip.decompress(STARTER_FILE.read_bytes()))
    wanted = PRIMITIVE.id, DEFAULT_CURVE, DEFAULT_ARITHMETIC
    [costs] = to_costs(
        Measurement.model_validate(m)
        for m in document["measurements"]
        if (m["family"], m["curve"], m["arithmetic"]) == wanted
    )
    return costs, document["testbed"]["cpu_model"]
