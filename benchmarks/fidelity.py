"""`reference`+`tree` against the published figures, which it should match up to one factor.

They are those for BLS12-381 at 100 attributes in Table 9 of "ABE Squared".
"""

from statistics import median

from benchmarks.common import console, measure, milliseconds, show, verdict
from pairbench.model import Measurement
from pairbench.model.published import ABE_SQUARED_SCHEMES

TOLERANCE = 0.15


def _is_excepted(measurement: Measurement) -> bool:
    """g2_mul_sim is relatively faster in RELIC 0.6.0 than in the paper's 0.5."""
    return measurement.operation == "encrypt" and measurement.counts["g2_joint_muls"] > 0


def run() -> bool:
    measurements = measure(variants=["OE", "OK", "OD"], arithmetic="reference", sharing="tree")
    found = {(m.scheme, name, m.operation): m for m in measurements for name in m.variants}
    published = {
        (figure["scheme"].lower(), figure["variant"], figure["operation"]): int(figure.value)
        for figure in ABE_SQUARED_SCHEMES.where(table=9, curve="bls12-381", attributes=100)
    }
    ratios = {cell: found[cell].time_ns / kilocycles for cell, kilocycles in published.items()}
    middle = median(ratios.values())
    departures = {cell: ratio / middle - 1 for cell, ratio in ratios.items()}
    show(
        f"Fidelity: the median ratio is {middle:.0f} ns for each thousand of the paper's cycles",
        ["Scheme", "Variant", "Operation"],
        ["Paper, kilocycles", "Ours, ms", "From the median"],
        [
            [*cell, f"{published[cell]:,}", milliseconds(found[cell]), f"{departure:+.1%}"]
            for cell, departure in departures.items()
        ],
    )
    judged = {}
    for cell, departure in departures.items():
        if _is_excepted(found[cell]):
            console.print(f"uses g2_mul_sim: {' '.join(cell)} {departure:+.1%}")
        else:
            judged[cell] = departure
    worst = max(judged, key=lambda cell: abs(judged[cell]))
    return verdict(
        abs(judged[worst]) <= TOLERANCE,
        f"the furthest of {len(judged)} cells is {' '.join(worst)} at {judged[worst]:+.1%} "
        f"(within {TOLERANCE:.0%})",
    )
