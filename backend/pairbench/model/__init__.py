"""The things that pairbench talks about: schemes, curves, workloads, cells and measurements."""

from pairbench.model.catalog import Catalog
from pairbench.model.cells import EFFORTS, Cell, Effort, EffortName
from pairbench.model.curves import Curve
from pairbench.model.family import Family, Goal, Operation, Preset, WorkloadField
from pairbench.model.methods import Arithmetic, Sharing
from pairbench.model.parameters import Parameters
from pairbench.model.results import Measurement, Source, Summary, Testbed
from pairbench.model.schemes import Placement, Properties, Scheme
from pairbench.model.workloads import Workload, WorkloadFields
