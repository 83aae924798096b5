"""`pairbench plan`: check a scheme description, and print its placements, estimates or C."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from pairbench.common import InputError, in_field, resolve
from pairbench.common.numbers import read_count

if TYPE_CHECKING:
    from pairbench.families.abe.designer import Estimates
    from pairbench.model import WorkloadFields
    from pairbench.planning.cost_model import CurveCosts
    from pairbench.planning.cost_tables import CostTable

_SHARINGS: dict[str, Literal["lsss", "tree"]] = {"lsss": "lsss", "tree": "tree"}
_ARITHMETICS: dict[str, Literal["plain", "reference", "tuned"]] = {
    "plain": "plain",
    "reference": "reference",
    "tuned": "tuned",
}


@dataclass(frozen=True)
class EstimateFlags:
    costs: Annotated[
        Path | None,
        Option(
            metavar="CSV", help="Price with this table of building blocks, not the shipped ones."
        ),
    ] = None
    attributes: Annotated[
        str | None, Option(metavar="N", help="The AND of so many. [default: 100]")
    ] = None
    negated: Annotated[
        str | None, Option(metavar="N", help="How many of them are negated, such as 3 or 50%.")
    ] = None
    authorities: Annotated[
        str | None, Option(metavar="N", help="How many authorities they belong to.")
    ] = None
    policy: Annotated[str | None, Option(help="A policy, in place of --attributes.")] = None
    sharing: Annotated[str | None, Option(help="lsss or tree. [default: lsss]")] = None
    arithmetic: Annotated[
        str | None,
        Option(help="The cost model of --costs: plain, reference or tuned. [default: reference]"),
    ] = None
    goal: Annotated[
        list[str] | None, Option(help="Such as OD, or keygen=1,decrypt=5. [default: the five]")
    ] = None

    def read_table(self) -> "CostTable | None":
        from pairbench.model.methods import DEFAULT_ARITHMETIC
        from pairbench.planning.cost_tables import TABLE_ARITHMETIC, read_cost_table

        usual = DEFAULT_ARITHMETIC if self.costs is None else TABLE_ARITHMETIC
        name = resolve(self.arithmetic or usual, _ARITHMETICS, "arithmetic", "--arithmetic")
        if self.costs is None:
            if name != usual:
                raise InputError(
                    f"the shipped prices are of {usual}. For {name}, give a table of building "
                    "blocks with --costs. docs/guides/designer.md shows one.",
                    "--arithmetic",
                )
            return None
        try:
            return read_cost_table(self.costs.read_bytes(), _ARITHMETICS[name])
        except OSError as error:
            raise InputError(f"cannot read the table: {error.strerror}.", str(self.costs)) from None
        except InputError as error:
            raise InputError(str(error), str(self.costs)) from None

    def estimates(self, text: str, family: str, tables: "list[CurveCosts]") -> "list[Estimates]":
        """Estimates on each curve apart, since a table's curves may differ in unit and security."""
        from pairbench.comparisons.goals import read_goal
        from pairbench.families.abe.designer import abe_workload, estimate_for, shaped
        from pairbench.families.registry import load_catalog
        from pairbench.model.features import FEATURES

        shape: WorkloadFields = {n: v for n in FEATURES if (v := getattr(self, n)) is not None}
        given = [name for name in ("attributes", *shape) if getattr(self, name) is not None]
        others = [name for name in ("policy", "sharing") if getattr(self, name) is not None]
        shaped.refuse_for_identities(text, [f"--{name}" for name in given + others])
        sharing = _SHARINGS[resolve(self.sharing or "lsss", _SHARINGS, "sharing", "--sharing")]
        asked = [read_goal(load_catalog().family(family), goal) for goal in self.goal or []]
        goals = {goal.id: goal.weights for goal in asked} or None
        if self.policy is None:
            with in_field("--attributes"):
                size = 100 if self.attributes is None else read_count(self.attributes)
            return [shaped.estimate_shaped(text, [t], size, sharing, goals, shape) for t in tables]
        if given:
            raise InputError(f"give --{given[0]} or --policy, not both.")
        workload = abe_workload({"policy": self.policy})
        return [estimate_for(text, [table], workload, sharing, goals) for table in tables]


def plan(
    file: Annotated[
        str,
        Argument(metavar="SCHEME.toml", help="A description, - for standard input, or a scheme."),
    ],
    flags: EstimateFlags,
    as_json: Annotated[bool, Option("--json", help="Print the plan as JSON.")] = False,
    as_c: Annotated[bool, Option("--c", help="Print the generated C instead.")] = False,
    source: Annotated[bool, Option("--source", help="Print the description instead.")] = False,
) -> None:
    """Check a scheme description, and list its placements.

    To start from a scheme of the catalog: pairbench plan rw13 --source > mine.toml
    """
    from pairbench.families.abe import designer
    from pairbench.families.abe.designer.recommendation import recommend
    from pairbench.families.registry import load_catalog
    from pairbench.model.policy import parse_policy
    from pairbench_cli.plan_formulas import formulas_table
    from pairbench_cli.plan_prices import shipped_prices
    from pairbench_cli.plan_text import PlanDocument, print_plan, quote_fault

    if as_json + as_c + source > 1:
        raise InputError("give one of --json, --c and --source.")
    text = _find_description(file)
    try:
        planned = designer.plan(text)
    except designer.DescriptionError as error:
        raise InputError(f"{error}{quote_fault(text, error.problem)}", file) from None
    if as_c or source:
        print(designer.generate_c(text) if as_c else text, end="")
        return
    table = flags.read_table()
    costs = [curve.costs for curve in table.curves] if table else [shipped_prices()[0]]
    estimates = flags.estimates(text, planned.family, costs)
    document = PlanDocument(
        **dict(planned),
        recommendations=[recommend(text, load_catalog(), each.best) for each in estimates],
        estimates=estimates,
        policy=None if flags.policy is None else parse_policy(flags.policy).text,
        reading=table.reading if table else None,
        curves=table.curves if table else [],
        shipped_from=None if table else shipped_prices()[1],
    )
    if as_json:
        print(document.model_dump_json(ensure_ascii=True))
    else:
        print_plan(document, formulas_table(text, planned, costs[0].arithmetic))


def _find_description(file: str) -> str:
    """Returns the text of a file, of standard input, or of a scheme of the catalog."""
    from pairbench.families.registry import load_catalog
    from pairbench_cli.sweep_input import read_description

    if file == "-" or Path(file).suffix or "/" in file or Path(file).is_file():
        return read_description(file)
    schemes = load_catalog().schemes
    scheme = schemes[resolve(file, schemes, "file or scheme")]
    if scheme.description is None:
        raise InputError(
            f"{scheme.name} is written in C, and has no description to plan. Measure it with "
            f"`pairbench bench --schemes {scheme.id}`."
        )
    return scheme.description
