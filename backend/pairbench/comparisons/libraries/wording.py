"""A ranking of libraries in words."""

from collections.abc import Sequence

from pairbench.common import join_words
from pairbench.common.numbers import format_percent, format_times
from pairbench.comparisons.captions import format_cost, how_measured
from pairbench.comparisons.libraries.gaps import MissingLibrary
from pairbench.comparisons.libraries.question import (
    PROMISES,
    LibraryQuestion,
    LibraryTask,
    TaskConditions,
)
from pairbench.comparisons.libraries.rows import LibraryRow
from pairbench.comparisons.staleness import whose_figures
from pairbench.model import Catalog
from pairbench.model.curves import NAMESAKES

_MOST_NAMED = 3


def describe_lag(row: LibraryRow) -> str:
    """Gives "25 %" or "28 times"."""
    return format_times(1 + row.increase) if row.increase >= 1 else format_percent(row.increase)


def describe_promises(question: LibraryQuestion) -> str:
    """Lists the promises that the question asks for."""
    asked = question.promises.items()
    return join_words([PROMISES[n] + (" at least partly" if v != "yes" else "") for n, v in asked])


def baseline_note(task: LibraryTask) -> str:
    note = (
        "pairbench's own code is there for scale. It is never ranked, and is no library to deploy"
    )
    if not task.lower_bound:
        return f"{note}: it is not constant-time."
    return (
        f"{note}: it is not constant-time, and has no CCA security. Its figure is a lower bound, "
        "without reading keys, making their tables, the symmetric cipher or writing the result."
    )


def why_not(usual: LibraryTask) -> str:
    """Says why the answer is not about the task that a question without filters gets."""
    return f"No task was named, and no figure for the default, {usual.name}, fits this question."


def origin_sentence(conditions: TaskConditions) -> str:
    return (
        f"{how_measured(conditions.source).capitalize()} on testbed {conditions.testbed} at "
        f"revision {conditions.revision}. Times are of one core at its nominal speed."
    )


def caption(
    catalog: Catalog,
    conditions: TaskConditions,
    question: LibraryQuestion,
    rows: Sequence[LibraryRow],
) -> str:
    shown = [curve for curve in question.curves if any(row.curve == curve for row in rows)]
    curves = " or ".join(catalog.all_curves[curve].name for curve in shown or question.curves)
    sentences = [
        f"Libraries for {question.subject} on {curves}, security band {conditions.security}."
    ]
    schemes = [catalog.schemes[key].name for key in question.schemes]
    sentences += [f"Limited to {join_words(own)}." for own in (question.libraries, schemes) if own]
    if question.promises:
        sentences.append(f"Limited to those that promise {describe_promises(question)}.")
    if conditions.revision:
        sentences.append(f"{origin_sentence(conditions)} Intervals are of 95 %.")
    return " ".join(sentences)


def _name(row: LibraryRow, rows: Sequence[LibraryRow]) -> str:
    """Names a row by its library and scheme, and by its curve if the rows differ in that."""
    name = f"{row.name}'s {row.scheme_name}" if row.scheme_name else row.name
    return f"{name} on {row.curve_name}" if len({r.curve for r in rows}) > 1 else name


def _claim(question: LibraryQuestion, rows: Sequence[LibraryRow]) -> str:
    best, winners = rows[0], [_name(row, rows) for row in rows if row.rank == 1]
    on = "" if len({row.curve for row in rows}) > 1 else f" on {best.curve_name}"
    task, time = question.subject + on, format_cost(best)
    if len(rows) == 1:
        claim = f"{winners[0]} stands alone for {task}, at {time}"
    elif len(winners) == 1:
        claim = f"{winners[0]} is the fastest for {task}, at {time}"
    else:
        tied = join_words(winners) if len(winners) <= _MOST_NAMED else f"{len(winners)} rows"
        claim = f"{tied} tie as the fastest for {task}, at about {time}"
    claim += whose_figures(best.source)
    if following := next((row for row in rows if row.rank > 1), None):
        claim += f". Next is {_name(following, rows)}, {describe_lag(following)} slower"
    return f"{claim}."


def _warnings(row: LibraryRow) -> list[str]:
    """What a reader must know before choosing this row's library."""
    if not row.promises:
        sentences = [f"The promises of {row.name} {row.version} are not known here."]
    else:
        holds = {words: getattr(row.promises, name).holds for name, words in PROMISES.items()}
        lacks = [words for words, level in holds.items() if level in ("no", "not stated")]
        partly = [words for words, level in holds.items() if level == "partly"]
        parts = [f"does not promise {' or '.join(lacks)}"] if lacks else []
        parts += [f"only partly promises {join_words(partly)}"] if partly else []
        sentences = [f"Note that {row.name} {', and '.join(parts)}."] if parts else []
    return sentences + ([f"Caveat of {row.name}: {row.caveat}"] if row.caveat else [])


def verdict(
    question: LibraryQuestion, rows: Sequence[LibraryRow], missing: Sequence[MissingLibrary]
) -> str:
    names = "; ".join(each.name for each in missing)
    if rows:
        warnings = dict.fromkeys(each for row in rows if row.rank == 1 for each in _warnings(row))
        sentences = [_claim(question, rows), *warnings]
        sentences += [f"This may change, as these are not measured: {names}."] if missing else []
    elif missing:
        sentences = [
            f"No library has been measured for {question.subject} under these conditions.",
            f"These can be: {names}.",
        ]
    else:
        promising = f" that promises {describe_promises(question)}" if question.promises else ""
        sentences = [
            f"There is no library{promising} for {question.subject} under these conditions."
        ]
    sentences += [text for pair, text in NAMESAKES.items() if set(pair) & set(question.curves)]
    return " ".join(sentences)
