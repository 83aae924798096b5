"""The advisor and the break-even sizes, through the API."""

import csv

import pytest

from pairbench.families.broadcast.advisor.limits import QUANTITIES
from tests.service.steps import get, problem, run
from tests.support import compile_latex
from tests.synthetic import CATALOG, MS

SIZES = [100, 1000, 10_000]


def measure(service, encrypt, sizes=SIZES, curves="bn254"):
    """`encrypt` has each scheme's milliseconds, as a function of the users."""
    run(
        service,
        lambda cell: {"encrypt": encrypt[cell.scheme.id](cell.workload.fields["users"])},
        schemes=list(encrypt),
        curves=curves,
        workloads=[{"users": users} for users in sizes],
    )


def findings(answer, goal="OE"):
    return {(line["scheme"], line["curve"]): line["by_goal"][goal] for line in answer["lines"]}


def test_typed_needs_give_the_same_advice_as_clean_ones(api, service):
    measure(service, {"elgamal": lambda n: n / 10, "gw09": lambda n: 20})
    typed = get(api, "/advisor", users="10,000", recipients="10 %", max_encrypt=" 0,05 S")
    clean = get(api, "/advisor", users=10_000, recipients=1000, max_encrypt="50ms", max_key="")
    assert typed | {"share": "10%"} == clean
    assert [(row["scheme"], row["time_ns"]) for row in clean["rows"]] == [("gw09", 20 * MS)]
    assert {"users": 100, "recipients": 10} in clean["measured"]


def test_the_sweeps_of_the_advice_measure_all_that_it_lacks(api, service):
    asked = {"users": "200", "security": "100", "max_header": "10"}
    first = get(api, "/advisor", **asked)
    assert "has been measured" in first["verdict"]
    for _ in ("the goal's variants", "the smallest header's"):
        for sweep in get(api, "/advisor", **asked)["completing_sweeps"]:
            run(service, **sweep)
    last = get(api, "/advisor", **asked)
    assert (last["verdict"], last["completing_sweeps"]) == ("No scheme fits.", [])


def test_each_scenario_is_a_question_that_the_advisor_answers(api):
    guide = get(api, "/advisor/guide")
    assert len(guide["scenarios"]) == 4
    for scenario in guide["scenarios"]:
        advice = get(api, "/advisor", **scenario["parameters"])
        assert advice["question"]["goal"]["id"] == scenario["parameters"]["goal"]
        assert {r["scheme"] for r in scenario["recommended"]} <= {
            each["scheme"] for each in advice["others"]
        }


def test_each_quantity_can_be_limited(api):
    typed = {each.parameter: "2 KB" if each.is_size else "2 us" for each in QUANTITIES}
    limits = get(api, "/advisor", **typed)["application"]["limits"]
    assert [limit["most"] for limit in limits] == [2000] * len(QUANTITIES)


@pytest.mark.parametrize(
    ("parameters", "field"),
    [
        ({"max_decrypt": "50"}, "max_decrypt"),
        ({"users": "many"}, "users"),
        ({"users": "190,000,000"}, "users"),
        ({"users": "10", "recipients": "11"}, "recipients"),
        ({"recipients": "10%"}, "users"),
        ({"goal": "cheap"}, "goal"),
    ],
)
def test_a_need_that_cannot_be_read_names_its_field(api, parameters, field):
    response = api.get("/advisor", params=parameters)
    problem(response, 422)
    assert response.json()["field"] == field


def test_the_break_even_size_lies_between_measured_sizes_and_is_labelled(api, service):
    measure(
        service,
        {
            "elgamal": lambda n: n / 100,
            "gw09": lambda n: 40,
            "wat09": lambda n: 0.5,
            "gw19": lambda n: n / 101,
            "gksw10": lambda n: 5 if n == 1000 else 500,
        },
    )
    found = {scheme: each for (scheme, _), each in findings(get(api, "/break-even")).items()}
    assert {scheme: (each["finding"], each["estimate"]) for scheme, each in found.items()} == {
        "gw09": ("between 1,000 and 10,000", 4000),
        "wat09": ("already at 100", None),
        "gw19": ("not from 100 to 10,000", None),
        "gksw10": ("only at 1,000", None),
    }
    assert (found["gw09"]["method"], found["gw09"]["ahead_from"]) == ("interpolated", 10_000)
    assert "4,000" in get(api, "/break-even", format="markdown")
    assert get(api, "/break-even", recipients="50%")["lines"] == []
    measure(service, {"elgamal": lambda n: n, "gw09": lambda n: 2.5}, [2, 3], "bls12-381")
    found = findings(get(api, "/break-even", curve="bls12-381"))["gw09", "bls12-381"]
    assert (found["finding"], found["estimate"]) == ("between 2 and 3", None)


def test_no_crossing_is_estimated_from_a_size_at_which_the_two_are_tied(api, service):
    rivals = {"gw09": lambda n: min(n / 99, 10.1), "zha20": lambda n: n / 101}
    measure(service, {"elgamal": lambda n: n / 100} | rivals)
    answer = get(api, "/break-even")
    assert {
        scheme: (each["ahead_from"], each["tied_at"], each["estimate"])
        for (scheme, _), each in findings(answer).items()
    } == {"gw09": (10_000, [100, 1000], None), "zha20": (None, SIZES, None)}
    assert [line["notes"] for line in answer["lines"]] == [[], [CATALOG.schemes["zha20"].caveat]]


def test_a_scheme_is_held_only_against_the_baseline_on_its_own_curve(api, service):
    measure(service, {"elgamal": lambda n: 1}, [100], "p-256")
    measure(service, {"elgamal": lambda n: 9, "gw09": lambda n: 5}, [100], "bls12-381")
    measure(service, {"gw09": lambda n: 5}, [100], "bn382")
    answer = get(api, "/break-even", security="125-128")
    assert {key: each["ahead_from"] for key, each in findings(answer).items()} == {
        ("gw09", "bls12-381"): 100
    }
    assert [goal["id"] for goal in answer["goals"]] == [
        "OE",
        *(goal.id for goal in CATALOG.families["broadcast"].size_goals),
    ]


def test_an_exported_table_has_every_scheme_and_says_why(api, service, tmp_path):
    measure(service, {"elgamal": lambda n: n / 10, "gw09": lambda n: 20}, [1000])
    asked = {"users": 1000, "max_encrypt": "50 ms"}
    lines = list(csv.reader(get(api, "/advisor", format="csv", **asked).splitlines()))
    assert {scheme.name for scheme in CATALOG.schemes_of("broadcast")} <= {
        cell for line in lines for cell in line
    }
    latex = get(api, "/advisor", format="latex", **asked)
    assert "over the limit of 50.0" in latex
    compile_latex(latex, tmp_path)
