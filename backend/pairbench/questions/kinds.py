"""Each kind of comparison: its parameters, its answer and its table."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Literal, NamedTuple, TypeVar

from pydantic import ValidationError

from pairbench.common.inputs import first_problem
from pairbench.comparisons import answers
from pairbench.comparisons.available import Available
from pairbench.comparisons.conditions import Conditions
from pairbench.comparisons.head_to_head import HeadToHead
from pairbench.comparisons.leaderboard import Leaderboard
from pairbench.comparisons.libraries.question import LibraryQuery, LibraryTask
from pairbench.comparisons.libraries.ranking import (
    LibraryChoices,
    LibraryRanking,
    list_choices,
    rank_libraries,
)
from pairbench.comparisons.provenance import TestbedNoise
from pairbench.comparisons.queries import TestbedQuery
from pairbench.comparisons.renewal import incomplete_until_renewed
from pairbench.comparisons.resolver import QueryResolver
from pairbench.comparisons.staleness import Staleness
from pairbench.model import Catalog
from pairbench.questions import parameters
from pairbench.questions.library_tasks import TASKS
from pairbench.questions.parameters import ExportParameters
from pairbench.reports import comparisons as tables
from pairbench.reports import export
from pairbench.reports.libraries import libraries_table
from pairbench.reports.table import Table
from pairbench.reports.titles import Comparison

Answer = TypeVar("Answer", bound=Staleness)
KindName = Literal["leaderboard", "scaling", "head-to-head", "layers", "trade-offs", "libraries"]


class LeaderboardAnswer(Leaderboard, frozen=True):
    """`conditions` and `question` echo what was used. `available` and `testbeds` offer more."""

    available: Available
    testbeds: list[TestbedNoise]


class LibraryAnswer(LibraryRanking, frozen=True):
    """`conditions` and `question` echo what was used. The last three fields offer more."""

    tasks: list[LibraryTask]
    available: LibraryChoices
    testbeds: list[TestbedNoise]


class Export(NamedTuple):
    """An answer in the format that was asked for."""

    text: str
    stale_reason: str | None


def export_answer(
    resolver: QueryResolver,
    query: ExportParameters,
    answer: Answer,
    tabulate: Callable[[Catalog, Answer], Table],
) -> Export:
    if query.format == "json":
        text = incomplete_until_renewed(answer, query).model_dump_json()
    else:
        table = tabulate(resolver.catalog, answer).naming_machine(resolver.testbeds)
        text = export(table, query.format, query.unit, query.document_class, query.bare)
    return Export(text, answer.stale_reason)


def _noting_shipped(resolver: QueryResolver, answer: Comparison) -> Comparison:
    """Says that shipped figures were passed over, if an answer of current ones has none at all."""
    shipped = [
        t.id for t in resolver.testbeds.values() if t.source == "shipped" and t.measurement_count
    ]
    if isinstance(answer, HeadToHead) or answer.conditions.revision:
        return answer
    if not (shipped and answer.completing_sweep):
        return answer
    note = (
        "The figures that came with pairbench do not count as current. Measure here what is "
        f"missing, or name their testbed, {shipped[0]}."
    )
    return answer.model_copy(update={"caption": f"{answer.caption} {note}"})


class ComparisonKind(NamedTuple):
    parameters: type[ExportParameters]
    answer: Callable[[QueryResolver, Any], Comparison]
    tabulate: Callable[[Catalog, Any], Table]

    def read(self, fields: Mapping[str, object] | None) -> ExportParameters:
        """Reads a question's parameters, and refuses them in the API's words."""
        try:
            return self.parameters.model_validate(fields)
        except ValidationError as error:
            raise first_problem(error.errors()) from None

    def export(
        self,
        resolver: QueryResolver,
        query: ExportParameters,
        available: Callable[[Conditions, list[str]], Available],
    ) -> Export:
        """Answers a question in its format. A ranking also offers what else is `available`."""
        answer = self.answer(resolver, query)
        if isinstance(query, TestbedQuery) and query.current and not query.testbed:
            answer = _noting_shipped(resolver, answer)
        if isinstance(answer, Leaderboard) and isinstance(query, TestbedQuery):
            testbeds = resolver.testbeds_within_reach(query, answer.conditions.testbed)
            answer = LeaderboardAnswer(
                **dict(answer),
                available=available(answer.conditions, testbeds),
                testbeds=list(resolver.testbeds.values()),
            )
        elif isinstance(answer, LibraryRanking) and isinstance(query, LibraryQuery):
            answer = LibraryAnswer(
                **dict(answer),
                tasks=TASKS,
                available=list_choices(resolver, query, answer.question.task),
                testbeds=list(resolver.testbeds.values()),
            )
        return export_answer(resolver, query, answer, self.tabulate)


KINDS: dict[str, ComparisonKind] = {
    "leaderboard": ComparisonKind(
        parameters.LeaderboardParameters, answers.leaderboard, tables.leaderboard_table
    ),
    "scaling": ComparisonKind(parameters.ScalingParameters, answers.scaling, tables.scaling_table),
    "head-to-head": ComparisonKind(
        parameters.HeadToHeadParameters, answers.head_to_head, tables.head_to_head_table
    ),
    "layers": ComparisonKind(parameters.LayersParameters, answers.layers, tables.layers_table),
    "trade-offs": ComparisonKind(
        parameters.TradeOffParameters, answers.trade_offs, tables.trade_offs_table
    ),
    "libraries": ComparisonKind(
        parameters.LibraryParameters, partial(rank_libraries, TASKS), libraries_table
    ),
}
