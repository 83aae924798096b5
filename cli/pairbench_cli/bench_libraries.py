"""Outside libraries in `pairbench bench`: their schemes, and their times beside their promises."""

from collections.abc import Sequence

from pairbench.common import group_by
from pairbench.common.numbers import format_count
from pairbench.families.registry import load_catalog
from pairbench.model import Catalog, Measurement
from pairbench.model.adapters import Adapter, Promises
from pairbench.reports.table import Column, Line, Table, Value
from pairbench_cli.tables import Printer

_COLUMNS = [
    Column("operation", "Operation"),
    Column("time", "Time", "time", interval="printed"),
    Column("raw", "Raw", "time"),
    Column("size", "Size", "bytes"),
]


def schemes_of(adapters: Sequence[Adapter]) -> list[str]:
    """The catalog's schemes that any of the adapters has."""
    known = load_catalog().schemes
    return list(dict.fromkeys(key for each in adapters for key in each.within(known).schemes))


def print_libraries(printer: Printer, catalog: Catalog, figures: Sequence[Measurement]) -> None:
    for key, own in group_by(figures, lambda m: m.implementation).items():
        adapter = catalog.adapters[key]
        printer.rule()
        printer.text(f"{adapter.name} {adapter.version}, on one core", bold=True)
        printer.text(f"Built with {'; '.join(own[0].curve_options.values())}")
        tables = [_table(catalog, cell) for cell in group_by(own, lambda m: m.cell).values()]
        for table in tables:
            printer.table(table)
        printer.legend(tables)
        _print_promises(printer, adapter)
        for scheme, of_scheme in group_by(own, lambda m: m.scheme).items():
            adapted = adapter.schemes[scheme]
            on_blocks = (
                text
                for caveat in (True, False)
                for m in of_scheme
                for text in adapted.remarks_on(m.curve, [m.operation], caveat=caveat)
            )
            for remark in dict.fromkeys([*adapted.remarks, *on_blocks]):
                printer.text(f"{catalog.schemes[scheme].name}: {remark}")
    if len({m.implementation for m in figures}) > 1:
        printer.text(
            "\nTo rank them, save the results with --json for `pairbench libraries --from`."
        )


def _table(catalog: Catalog, cell: Sequence[Measurement]) -> Table:
    first = cell[0]
    family, curve = catalog.families[first.family], catalog.all_curves[first.curve]
    names = {operation.id: operation.name for operation in family.operations}
    lines = [
        Line(
            {
                "operation": names[m.operation],
                "time": Value(m.time_ns, m.interval_ns, noisy=m.noisy),
                "raw": m.raw_median_ns,
                "size": format_count(m.output.bytes) if m.output.bytes else None,
            }
        )
        for m in cell
    ]
    caption = (
        f"{catalog.schemes[first.scheme].name} on {curve.name} (security band {curve.security}), "
        f"{family.describe(first.workload)}"
    )
    return Table(caption, _COLUMNS, lines, list(dict.fromkeys(n for m in cell for n in m.notes)))


def _print_promises(printer: Printer, adapter: Adapter) -> None:
    printer.text(f"\nTimed: {adapter.timed}")
    for name, promise in adapter.promises:
        printer.text(f"{Promises.model_fields[name].title}: {promise.holds}. {promise.detail}")
    if adapter.caveat:
        printer.text(f"Caveat: {adapter.caveat}")
