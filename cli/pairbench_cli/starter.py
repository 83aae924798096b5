"""The sweep that fills the first leaderboard."""

from pairbench.model import Catalog
from pairbench.model.curves import DEFAULT_CURVE
from pairbench.model.methods import DEFAULT_ARITHMETIC, DEFAULT_SHARING
from pairbench.planning.sweeps import Sweep


def starter_sweep(catalog: Catalog) -> Sweep:
    family = catalog.default_family.id
    return Sweep(
        schemes=[scheme.id for scheme in catalog.schemes_of(family)],
        variants=["named"],
        curves=catalog.curves_in(catalog.curves[DEFAULT_CURVE].security, family),
        arithmetic=[DEFAULT_ARITHMETIC],
        sharing=[DEFAULT_SHARING],
        workloads=[catalog.default_family.default_workload],
        effort="quick",
    )
