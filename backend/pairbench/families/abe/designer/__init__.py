"""From the equations of a scheme to its placements, their costs and its C."""

from pairbench.families.abe.designer.errors import DescriptionError
from pairbench.families.abe.designer.estimates import GOALS, MAX_ATTRIBUTES, estimate, estimate_for
from pairbench.families.abe.designer.generator.program import generate_c
from pairbench.families.abe.designer.limits import LIMITS, DescriptionLimits
from pairbench.families.abe.designer.models import Estimates, Fault, Plan
from pairbench.families.abe.designer.planning import plan, shipped, to_scheme, to_schemes
