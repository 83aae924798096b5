"""The paragraph on the method, from a study's own data."""

from collections.abc import Iterable
from typing import NamedTuple

from pairbench.common import join_words
from pairbench.evaluation.citations import PAIRBENCH_KEY, RELIC_KEY
from pairbench.evaluation.study import Study
from pairbench.model import Arithmetic, Sharing
from pairbench.model.correction import ROUNDS_FOR_AN_INTERVAL
from pairbench.reports.tex_text import paragraph

_ARITHMETICS: dict[Arithmetic, str] = {
    "plain": "which calls RELIC for each exponentiation and pairing, with no precomputation",
    "reference": "which calls RELIC as the ABE Squared benchmarks do",
    "tuned": "which replaces RELIC's exponentiations and pairings with pairbench's batched ones",
}
_SHARINGS: dict[Sharing, str] = {
    "lsss": "Secrets are shared with Lewko-Waters matrices.",
    "tree": "Secrets are shared with Shamir's scheme along the policy's tree.",
}
_OPENINGS = {
    "shipped": "These figures are shipped with pairbench. Its developers measured them",
    "self-reported": "These figures are self-reported, and not verified. They were measured",
}


class Passage(NamedTuple):
    """Plain text, and the key of a work that is cited after it."""

    text: str
    cites: str | None = None


def _span(counts: Iterable[int]) -> str:
    ordered = sorted(set(counts))
    return f"{ordered[0]} to {ordered[-1]}" if ordered[1:] else str(ordered[0])


def describe_rounds(study: Study) -> str:
    return _span(m.round_count for m in study.document.measurements)


def _arithmetic(study: Study) -> str:
    """Says whose code does the arithmetic."""
    testbed, arithmetic = study.testbed, study.common.arithmetic
    words = f"All schemes share the {arithmetic} arithmetic, {_ARITHMETICS[arithmetic]}."
    if arithmetic == "tuned" and testbed.kernel:
        words += f" Its field arithmetic is pairbench's {testbed.kernel} kernel."
    elif arithmetic == "tuned" and testbed.yardstick_version == 1:  # Release 0.1.0.
        words += " Its field arithmetic is RELIC's."
    curves = (study.catalog.curves[curve] for curve in study.curves)
    if others := [curve.name for curve in curves if not curve.pairing]:
        words += f" On {join_words(others)}, the arithmetic is OpenSSL's instead."
    return words


def _workload(study: Study) -> str:
    if fields := study.fixed_fields:
        return f"Every workload has {fields.replace(':', ' =')}."
    return study.family.default_shape


def _platform(study: Study) -> list[Passage]:
    testbed, under = study.testbed, study.common
    release = f" {study.document.release}" if study.document.release else ""
    libraries = [library.partition(",")[0] for library in testbed.libraries]
    relic = "" if testbed.relic_version == "unknown" else f" {testbed.relic_version}"
    curves = join_words([study.catalog.curves[curve].name for curve in study.curves])
    opening = _OPENINGS.get(testbed.source, "We measured")
    return [
        Passage(f"{opening} with pairbench{release}", PAIRBENCH_KEY),
        Passage(
            f" on one core of {testbed.cpu_model}. The programs are written in C, compiled by "
            f"{testbed.compiler}, and built with RELIC{relic}",
            RELIC_KEY,
        ),
        Passage(
            f"{', ' if libraries[1:] else ' and ' if libraries else ''}"
            f"{join_words(libraries) if libraries else ''}. "
            f"The {'curves are' if study.curves[1:] else 'curve is'} {curves}, in the security "
            f"band of {under.security} bits. {_arithmetic(study)} The code is not constant-time."
        ),
    ]


def _procedure(study: Study) -> list[str]:
    every = study.document.measurements
    busy, few = sum(m.busy for m in every), min(m.round_count for m in every)
    rounds = describe_rounds(study)
    tables = any(m.operation in study.family.precomputation for m in every)
    return [
        _workload(study),
        _SHARINGS[study.common.sharing] if study.common.sharing else "",
        "Times cover randomness, hashing, all group operations and normalising the outputs, with "
        "warm caches. They leave out parsing and serialising, unless that is the operation.",
        "Precomputation has one budget for all schemes, is timed apart, and is left out of the "
        "other times."
        if tables
        else "",
        f"Each operation ran in {rounds} round{'' if rounds == '1' else 's'}. A round is a fresh "
        "process that checks its results. A fixed computation is timed beside every sample, to "
        "scale it to the machine's nominal speed and to set aside what ran in busy moments.",
        "A time is the median of the rounds' medians, with a 95 % bootstrap interval over rounds.",
        f"With {ROUNDS_FOR_AN_INTERVAL} rounds or fewer, that is their range."
        if few <= ROUNDS_FOR_AN_INTERVAL
        else "",
        f"The host was busy for {busy} of the {len(every)} measurements. Such a time rests on "
        "corrected samples, has a wider interval, and counts as noisy."
        if busy
        else "",
    ]


def _ranking(study: Study) -> list[str]:
    """Says nothing if there is one cell at each size, and so nothing to choose from."""
    if len({m.cell for m in study.document.measurements}) == len(study.sizes):
        return []
    return [
        "Two times tie if their intervals overlap, or if they differ by less than "
        f"{100 * study.testbed.tolerance:g} %.",
        study.rule,
        "Rankings take each scheme's best measured "
        f"{'curve and parameters' if study.variant else 'build'} for their own goal instead.",
    ]


def method_passages(study: Study) -> list[Passage]:
    sentences = filter(None, [*_procedure(study), *_ranking(study)])
    return [*_platform(study), Passage(" ".join(["", *sentences]))]


def method_text(study: Study) -> str:
    return "".join(passage.text for passage in method_passages(study))


def method_latex(study: Study) -> str:
    parts = (
        (" " if text.startswith(" ") else "")
        + paragraph(text)
        + (rf"~\cite{{{cites}}}" if cites else "")
        for text, cites in method_passages(study)
    )
    # Names and versions cannot be hyphenated, so a narrow column needs wider spaces.
    return f"{{\\emergencystretch=3em\n{''.join(parts)}\\par}}\n"
