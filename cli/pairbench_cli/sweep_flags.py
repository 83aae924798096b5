"""The flags with which `bench` and `submit` take a sweep."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

if TYPE_CHECKING:
    from pairbench.sweep import Sweep

Several = list[str] | None
Curves = Annotated[Several, Option("--curves", "--curve", metavar="NAMES", help="Such as bn382.")]

_FIELDS = "schemes", "variants", "curves", "arithmetic", "sharing", "effort"


@dataclass(frozen=True)
class SweepFlags:
    file: Annotated[
        str | None, Argument(metavar="[SWEEP.json]", help="A sweep, or - for standard input.")
    ] = None
    schemes: Annotated[
        Several, Option("--schemes", "--scheme", metavar="NAMES", help="Such as rw13,ac17-lu.")
    ] = None
    variants: Annotated[
        Several, Option("--variants", "--variant", metavar="NAMES", help="Such as OE; named; all.")
    ] = None
    curves: Curves = None
    arithmetic: Annotated[Several, Option(metavar="NAMES", help="plain, reference, tuned.")] = None
    sharing: Annotated[Several, Option(metavar="NAMES", help="tree, lsss.")] = None
    attributes: Annotated[
        Several, Option(metavar="SIZES", help="A workload: the AND of this many attributes.")
    ] = None
    policy: Annotated[
        Several, Option(metavar="TEXT", help="A workload, such as 'a and (b or c)'.")
    ] = None
    holds: Annotated[Several, Option(metavar="NAMES", help="The key's attributes.")] = None
    universe_size: Annotated[
        int | None, Option(metavar="SIZE", help="The size of a bounded universe.")
    ] = None
    effort: Annotated[str | None, Option(metavar="NAME", help="quick, standard, thorough.")] = None

    def read(self) -> "Sweep":
        from pairbench_cli.sweep_input import WorkloadFlags, gather_sweep

        workloads = WorkloadFlags(
            self.attributes or [], self.policy or [], self.holds or [], self.universe_size
        )
        return gather_sweep(self.file, {name: getattr(self, name) for name in _FIELDS}, workloads)
