"""Every view and format of a comparison says the same: its digits, its noise and its ties."""

import csv
import re

import pytest

from pairbench.common.numbers import format_figure
from pairbench.comparisons.leaderboard import Leaderboard
from pairbench.reports.comparisons import leaderboard_table
from pairbench_cli.tables import Printer
from tests.service.steps import get, run
from tests.synthetic import CATALOG

QUIET, NOISY = [0.998, 0.999, 1, 1.001, 1.002], [0.9, 0.95, 1, 1.05, 1.1]


def measure(service, times):
    """`times` has each scheme's milliseconds and spread of rounds, by size."""

    def cost(cell):
        ms, spread = times[cell.scheme.id][cell.workload.size]
        return {"ms": [ms * factor for factor in spread]}

    workloads = [{"attributes": size} for size in next(iter(times.values()))]
    run(service, cost, schemes=list(times), workloads=workloads)


def lines(api, route, **asked):
    return list(csv.DictReader(get(api, route, format="csv", **asked).splitlines()))


def test_a_figure_has_the_same_digits_in_every_format(api, service, capsys):
    measure(service, {"rw13": {1000: (93.74, QUIET)}, "ac17": {1000: (2598.4, QUIET)}})
    board = Leaderboard.model_validate(get(api, "/leaderboard"))
    Printer(400).table(leaderboard_table(CATALOG, board))
    terminal = capsys.readouterr().out.partition("RW13 has")[0]
    # A paper adds no decimal that the interval does not support.
    latex = get(api, "/leaderboard", format="latex")
    assert r"2598\phantom{.0}" in latex and "[2593, 2604]" in latex and "28 times" in latex
    for text in (terminal, get(api, "/leaderboard", format="markdown")):
        assert " 2598 " in text and "[2593, 2604]" in text
        assert "Slower" in text and re.search(r"28 times(?! slower)", text)
    a, b = (row.cell for row in board.rows)
    for route, asked, column in [
        ("/leaderboard", {}, "goal_ms"),
        ("/scaling", {"sizes": 1000}, "goal_ms"),
        ("/trade-offs", {}, "x_ms"),
        ("/head-to-head", {"a": a, "b": b}, "goal_ms"),
    ]:
        exact = [float(line[column]) for line in lines(api, route, **asked) if line[column]]
        assert sorted(map(format_figure, exact)) == ["2598", "93.7"]
        assert "| 2598 [2593, 2604] |" in get(api, route, format="markdown", **asked)
    assert "| 1,000 |" in get(api, "/scaling", format="markdown", sizes=1000)


def test_what_follows_from_a_noisy_figure_is_marked_in_every_format(api, service):
    measure(
        service,
        {
            "rw13": {1: (12, NOISY), 10: (30, QUIET), 100: (210, QUIET)},
            "ac17": {1: (31, QUIET), 10: (30, QUIET), 100: (130, QUIET)},
        },
    )
    asked = {"sizes": "1,5,50,1000"}
    scaling = get(api, "/scaling", **asked)
    (rw13,) = (series for series in scaling["series"] if series["scheme"] == "rw13")
    assert [estimate["noisy"] for estimate in rw13["estimates"]] == [True, False, True]
    assert rw13["fit"]["noisy"] and [each["noisy"] for each in scaling["crossovers"]] == [True]
    markdown = get(api, "/scaling", format="markdown", **asked)
    assert "| 5 | 20.0 (n) |" in markdown and "| 50 | 110 |" in markdown
    assert "by interpolation of noisy figures" in markdown

    assert "2.6 times (n)" in get(api, "/leaderboard", attributes=1, format="markdown")
    assert "noisy" in lines(api, "/leaderboard", attributes=1)[1]["marks"]
    b, a = (row["cell"] for row in get(api, "/leaderboard", attributes=1)["rows"])
    assert get(api, "/head-to-head", a=a, b=b)["noisy"]
    assert all("noisy" in line["marks"] for line in lines(api, "/head-to-head", a=a, b=b))
    assert r"2.58\rlap{$^{\mathrm{n}}$}" in get(api, "/head-to-head", a=a, b=b, format="latex")

    slowest = {"arithmetic": "plain", "sharing": "tree", "variants": "CP"}
    run(service, 48, workloads={"attributes": 1}, **slowest)
    layers = {"scheme": "rw13", "attributes": 1, "curve": "bls12-381"}
    assert get(api, "/layers", **layers)["gain"]["noisy"]
    assert "), on noisy figures." in get(api, "/layers", format="markdown", **layers)


@pytest.mark.parametrize(
    ("ac17", "bsw07", "behind_the_lead"),
    [
        ([(20, QUIET), (50, QUIET)], None, [False]),
        ([(20, QUIET), (50, QUIET)], [(1, QUIET), (2, QUIET)], [True]),
        ([(10.2, QUIET), (50, QUIET)], None, []),
        ([(20, QUIET), (95, NOISY)], None, []),
        ([(10.8, QUIET), (50, QUIET)], [(9.9, NOISY), (500, QUIET)], []),
    ],
    ids=["clear", "behind a third", "within tolerance", "within noise", "sharing the lead"],
)
def test_a_crossover_takes_a_win_on_each_side(api, service, ac17, bsw07, behind_the_lead):
    times = {"rw13": [(10, QUIET), (100, QUIET)], "ac17": ac17, "bsw07": bsw07}
    measure(service, {s: dict(zip((1, 10), own, strict=True)) for s, own in times.items() if own})
    crossovers = get(api, "/scaling")["crossovers"]
    assert [each["behind_the_lead"] for each in crossovers] == behind_the_lead
    assert get(api, "/scaling", sizes=10)["crossovers"] == []


@pytest.mark.parametrize(("spread", "marks"), [(QUIET, "modelled"), (NOISY, "modelled noisy")])
def test_the_time_on_a_link_is_noisy_if_the_steps_are(api, service, spread, marks):
    run(service, spread, schemes="abke-elh", variants="named")
    (link,) = (line for line in lines(api, "/key-exchange") if line["item"] == "On the link")
    assert link["marks"].removeprefix("incomplete ") == marks
