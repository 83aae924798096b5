"""A study's sizes, properties and formulas as tables. None of them depends on the machine."""

import math
from collections.abc import Mapping, Sequence
from itertools import product

from pairbench.comparisons.leaderboard import security_left
from pairbench.evaluation.rows import (
    NOT_MEASURED,
    build_line,
    claim_notes,
    negation_notes,
    study_table,
)
from pairbench.evaluation.study import ShownBuild, Study
from pairbench.model.features import FEATURES, property_in_words
from pairbench.model.formula_checks import CheckedFormulas
from pairbench.model.formulas import QUANTITIES, CountedQuantity, Formula, Formulas, legend
from pairbench.reports.comparisons import capitalised
from pairbench.reports.table import Column, Table, Value

_ELEMENTS = [quantity for quantity in QUANTITIES.values() if not quantity.counters]
_COUNTED = [quantity for quantity in QUANTITIES.values() if quantity.counters]
_UNKNOWN = Value(None, words="?")


def _heading(quantity: CountedQuantity) -> str:
    short = quantity.name.removeprefix("elements of ").replace("exponentiations in", "exp.")
    return capitalised(short.replace("hashes to", "hash"))


def sizes_table(study: Study) -> Table:
    columns: list[Column] = []
    rows: list[dict[str, Value]] = [{} for _ in study.builds]
    for metric in study.outputs:
        outputs = [study.output(b, str(metric.goal.size_of), study.main_size) for b in study.builds]
        known = list(filter(None, outputs))
        parts = {q.id: _heading(q) for q in _ELEMENTS if any(getattr(o, q.id) for o in known)}
        least = min(output.bytes for output in known) if len(known) > 1 else None
        for part, title in (parts | {"bytes": "Bytes"}).items():
            key = f"{metric.key}-{part}"
            columns.append(Column(key, title, "count", group=metric.title))
            for row, output in zip(rows, outputs, strict=True):
                count = getattr(output, part) if output else None
                bold = part == "bytes" and count == least
                row[key] = NOT_MEASURED if count is None else Value(count, bold=bold)
    lines = [build_line(study, b, row) for b, row in zip(study.builds, rows, strict=True)]
    caption = f"Sizes in group elements and in bytes{study.at(study.main_size)}{study.setting()}."
    notes = ["Sizes are exact, with compressed elements."]
    bold_means = "the smallest of these builds" if len(lines) > 1 else ""
    return study_table(study, caption, columns, lines, notes, bold_means)


def bytes_by_size(study: Study) -> Table:
    """The data behind the figure of sizes."""
    columns = [Column("output", "Output"), *(Column(str(s), str(s), "bytes") for s in study.sizes)]
    lines = []
    for build, metric in product(study.builds, study.outputs):
        outputs = {s: study.output(build, str(metric.goal.size_of), s) for s in study.sizes}
        sizes = {str(size): output.bytes for size, output in outputs.items() if output}
        lines.append(build_line(study, build, {"output": metric.title, **sizes}))
    return study_table(study, f"Sizes{study.setting()}.", columns, lines, [])


def properties_table(study: Study) -> Table:
    """A feature that none of the schemes has gets no column."""
    own = [build.scheme.properties for build in study.builds]
    lacked = [each.property for each in FEATURES.values() if not any(map(each.offered_by, own))]
    names = [name for name in study.family.properties if name not in ("submitted", *lacked)]

    def values(build: ShownBuild) -> dict[str, Value | str | float | None]:
        cell, row = study.cell(build, study.main_size), dict(build.scheme.properties)
        left = security_left(cell.scheme, cell.parameters, cell.curve, cell.workload)
        return {
            **{name: property_in_words(name, row[name]) or "?" for name in names},
            "bits": math.floor(left.bits) if left else _UNKNOWN,
        }

    columns = [Column(name, capitalised(name.replace("_", " "))) for name in names]
    rows = list(map(values, study.builds))
    notes = [f"Bits: the security left after Cheon's attack{study.at(study.main_size)}."]
    if any(value in ("?", _UNKNOWN) for row in rows for value in row.values()):
        notes.append("?: not stated.")
    notes += claim_notes(study, "security_model", "q_type") + negation_notes(study)
    lines = [build_line(study, b, row) for b, row in zip(study.builds, rows, strict=True)]
    columns.append(Column("bits", "Bits", "count"))
    return study_table(study, "Properties of the schemes.", columns, lines, notes)


def _lacks(formulas: Formulas, operation: str, quantity: CountedQuantity) -> bool:
    """Whether a count that other operations have is missing among this one's counts."""
    own = formulas.operations.get(operation, {})
    if not quantity.counters or quantity.id in own or not any(q.id in own for q in _COUNTED):
        return False
    return any(quantity.id in other for other in formulas.operations.values())


def _formulas_table(
    study: Study,
    checked: Mapping[str, CheckedFormulas],
    caption: str,
    groups: Mapping[str, str],
    quantities: Sequence[CountedQuantity],
) -> Table | None:
    """`groups` has a heading for each operation. A column in which all is 0 is left out."""
    found = [checked.get(build.name.cell) for build in study.builds]
    withheld = {(d.operation, d.quantity) for each in found if each for d in each.disagreements}
    columns: list[Column] = []
    rows: list[dict[str, Value]] = [{} for _ in found]
    shown: list[Formula] = []
    for operation, group in groups.items():
        for quantity in quantities:
            formulas = [
                each.formulas.operations.get(operation, {}).get(quantity.id) if each else None
                for each in found
            ]
            known = [formula for formula in formulas if formula is not None]
            unknown = 0 < len(known) < len(formulas) or (operation, quantity.id) in withheld
            unknown |= any(_lacks(each.formulas, operation, quantity) for each in found if each)
            if not (any(known) or unknown):
                continue
            key = f"{operation}-{quantity.id}"
            columns.append(Column(key, _heading(quantity), group=group))
            shown += known
            for row, formula in zip(rows, formulas, strict=True):
                row[key] = _UNKNOWN if formula is None else Value(str(formula), tex=str(formula))
    if not columns:
        return None
    notes = ["Each formula agrees with the counters of every measurement of its build."]
    if symbols := legend(shown):
        notes.append(f"Symbols count {'; '.join(f'{s.meaning} ({s.name})' for s in symbols)}.")
    own = (each.formulas for each in found if each)
    notes += dict.fromkeys(f.size_note if quantities is _ELEMENTS else f.count_note for f in own)
    if any(_UNKNOWN in row.values() for row in rows):
        notes.append("?: there is no formula, or a measurement contradicts it.")
    lines = [build_line(study, b, row) for b, row in zip(study.builds, rows, strict=True)]
    return study_table(study, caption, columns, lines, notes)


def formula_tables(study: Study, checked: Mapping[str, CheckedFormulas]) -> dict[str, Table]:
    """The tables for which the family has formulas, by name. `checked` is by cell."""
    outputs = {str(metric.goal.size_of): metric.title for metric in study.outputs}
    operations = {operation.id: operation.name for operation in study.family.operations}
    counts = f"Operation counts, with {study.common.arithmetic} arithmetic."
    tables = {
        "size-formulas": _formulas_table(
            study, checked, "Sizes in group elements.", outputs, _ELEMENTS
        ),
        "count-formulas": _formulas_table(study, checked, counts, operations, _COUNTED),
    }
    return {name: table for name, table in tables.items() if table}
