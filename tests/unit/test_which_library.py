"""Ranking outside libraries, over results documents."""

import csv
import io
import json
from dataclasses import replace
from typing import get_args

import pytest

from pairbench.common import InputError
from pairbench.comparisons import queries
from pairbench.evaluation.folder import write_report
from pairbench.evaluation.verification import verify_report
from pairbench.families.primitive.library_costs import library_prices, pricing_adapter
from pairbench.model.adapters import AdaptedBlock
from pairbench.model.results import to_document
from pairbench.planning.blocks import BATCHES
from pairbench.planning.sweeps import expand
from pairbench.questions.kinds import KINDS
from pairbench.questions.library_tasks import TASKS
from tests import reporting
from tests.support import pairbench_in_process
from tests.synthetic import CATALOG, OTHER_TESTBED, TESTBED, cells
from tests.synthetic_libraries import library_result

KIND = KINDS["libraries"]
MS = {"blst": 1, "mcl": 1.02, "arkworks": 2, "gnark-crypto": 3, "circl": 50, "rabe": 20}
CAVEAT = "everyone knows the logarithms"


def libraries(names, testbed=TESTBED, revision=None, **sweep):
    own = cells(**{"implementations": names, "schemes": "blocks"} | sweep)
    made = [library_result(cell, MS[cell.library.id]) for cell in own]
    made = [replace(each, revision=revision or each.revision) for each in made]
    return to_document(made, testbed).model_dump_json().encode()


def abe(names="rabe,circl", **workload):
    return libraries(names, schemes="fame,lw11,tkn20", workloads=workload or {"attributes": 10})


def ask(*documents, **query):
    return KIND.answer(reporting.read(*documents).resolver, KIND.read(query))


def ranks(answer):
    return [(row.rank, row.library) for row in answer.rows]


def test_every_block_that_an_adapter_may_have_is_a_task():
    assert {task.id for task in TASKS if task.family == "primitive"} == set(get_args(AdaptedBlock))


def test_libraries_tie_within_noise_and_our_faster_code_has_no_rank():
    ours = reporting.document(lambda _: {"ms": 0.1}, schemes="blocks")
    answer = ask(libraries("blst,mcl,arkworks"), ours)
    assert ranks(answer) == [(1, "blst"), (1, "mcl"), (3, "arkworks")]
    assert answer.verdict.startswith(
        "blst and mcl tie as the fastest for a pairing on BLS12-381, at about 1.00 ms. Next is "
        "arkworks, 2 times slower. Note that blst only partly promises constant time."
    )
    assert [each.time_ns for each in answer.baselines] == [100_000]
    assert "pairbench" not in answer.verdict


@pytest.mark.parametrize("curve", ["bn254", "alt-bn128"])
def test_an_unmeasured_curve_names_its_libraries_and_its_namesake(curve):
    measured = libraries("blst")
    verdict = ask(measured, task="pairing", curve=curve).verdict
    assert "mcl on" in verdict.partition("These can be: ")[2]
    assert verdict.endswith("Ethereum's BN254 is alt_bn128 here, and BN254 is another curve.")
    assert "Ethereum" not in ask(measured, task="pairing").verdict


def test_a_caption_names_only_the_curves_of_its_rows():
    answer = ask(libraries("mcl", curves="alt-bn128"), security=100)
    assert len(answer.question.curves) > 1
    assert answer.caption.startswith("Libraries for a pairing on alt_bn128, security band")


def test_a_remark_goes_only_with_the_block_and_the_curve_that_it_concerns():
    measured = libraries("arkworks", curves="bls12-381,alt-bn128")
    [pairing], [standard] = (ask(measured, task=task).rows for task in ("pairing", "g1_hash"))
    assert (pairing.remarks, pairing.caveat) == (["It is built with the feature asm."], None)
    assert "as RFC 9380 does" in standard.remarks[-1] and standard.caveat is None
    assert "not the hash of RFC 9380" in ask(measured, task="g1_hash", security=100).verdict


def test_a_power_that_the_adapter_makes_has_none_of_blsts_constant_time():
    assert ask(libraries("blst"), task="gt_variable_exp", constant_time="partly").rows == []


def test_require_complete_prints_the_sweep_of_the_workload_that_was_shown(tmp_path):
    earlier = libraries("circl", revision="0" * 20, schemes="tkn20", workloads={"attributes": 10})
    (tmp_path / "results.json").write_bytes(earlier)
    done = pairbench_in_process(
        "libraries", "--from", tmp_path / "results.json", "--task", "decrypt", "--require-complete"
    )
    assert done.returncode == 5
    assert json.loads(done.stderr.splitlines()[-1])["workloads"] == [{"attributes": 10}]


def test_the_completing_sweep_closes_every_gap():
    first = libraries("blst")
    sweep = ask(first).completing_sweep
    rest = [library_result(cell) for cell in expand(sweep, CATALOG) if cell.library.id != "blst"]
    answer = ask(first, to_document(rest, TESTBED).model_dump_json().encode())
    assert (len(answer.rows), answer.missing, answer.completing_sweep) == (8, [], None)


def test_bands_workloads_testbeds_and_revisions_are_never_mixed():
    documents = [
        libraries("blst"),
        libraries("mcl", curves="alt-bn128,bn254"),
        libraries("arkworks", workloads={"batch": 2}),
        libraries("gnark-crypto", OTHER_TESTBED),
        libraries("mcl", revision="0" * 20),
    ]
    assert ranks(ask(*documents, testbed=TESTBED.id)) == [(1, "blst")]
    assert {row.curve_name for row in ask(*documents, security=100).rows} == {"alt_bn128", "BN254"}
    assert ranks(ask(*documents, batch=2)) == [(1, "arkworks")]
    assert ranks(ask(*documents, testbed=OTHER_TESTBED.id)) == [(1, "gnark-crypto")]
    assert ranks(ask(*documents, revision="0" * 20)) == [(1, "mcl")]


def test_fuller_earlier_figures_answer_until_current_ones_cover_as_much():
    earlier = libraries("blst,mcl", revision="0" * 20)
    answer = ask(earlier, libraries("blst"))
    assert answer.stale and answer.stale_reason in answer.caption
    assert {"blst", "mcl"} <= set(answer.renewing_sweep.implementations)
    assert ranks(ask(earlier, libraries("blst"), current=True)) == [(1, "blst")]
    assert not ask(earlier, libraries("blst,mcl")).stale


@pytest.mark.parametrize(
    ("query", "ranked"),
    [
        ({"constant_time": "partly"}, ["blst"]),
        ({"constant_time": True}, []),
        ({"cca_security": "yes"}, ["circl"]),
        ({"library": "rabe"}, ["rabe", "rabe"]),
        ({"scheme": "fame"}, ["rabe"]),
        ({"task": "keygen"}, ["circl"]),
        ({"task": "gt_read", "library": "blst"}, []),
        ({"task": "gt_read", "batch": 2}, []),
    ],
)
def test_a_filter_lands_on_the_figures_that_pass_it(query, ranked):
    answer = ask(libraries("blst,mcl"), abe(), **query)
    assert [row.library for row in answer.rows] == ranked
    assert ranked or (answer.declined and not answer.completing_sweep)


def test_a_curve_keeps_the_task_and_a_filter_that_changes_it_says_so():
    documents = libraries("blst"), abe()
    for query in {"curve": "alt-bn128"}, {"security": 100}:
        answer = ask(*documents, **query)
        assert (answer.question.task.id, answer.rows) == ("pairing", [])
        assert "alt-bn128" in answer.completing_sweep.curves
    note = "No task was named, and no figure for the default, a product of pairings, fits"
    assert note in ask(*documents, cca_security="yes").verdict
    for query in {}, {"task": "decrypt"}, {"scheme": "fame"}:
        assert "No task" not in ask(*documents, **query).verdict


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ({"task": "pairng"}, "task"),
        ({"task": "decrypt", "family": "primitive"}, "task"),
        ({"task": "decrypt", "batch": 2}, "batch"),
        ({"family": "broadcast"}, "family"),
        ({"library": "pairbench"}, "library"),
        ({"curve": "alt-bn128", "security": 128}, "curve"),
        ({"constant_time": "no"}, "constant_time"),
        ({"revision": "abc"}, "revision"),
    ],
)
def test_a_question_that_cannot_be_meant_is_refused(query, field):
    with pytest.raises(InputError, match=field):
        ask(libraries("blst"), **query)


def test_our_abe_figure_is_the_sum_that_comes_nearest_and_names_its_own_curve():
    times = {"ms": 1, "load_policy": 2, "load_ciphertext": 4, "decrypt": 8}
    ours = reporting.document(
        lambda _: times, schemes="fame", curves="bn254", workloads={"attributes": 10}
    )
    for task, ms in {"decrypt": 14, "encrypt": 3, "keygen": 1}.items():
        answer = ask(abe("rabe"), ours, task=task)
        assert [(b.build, b.time_ns) for b in answer.baselines] == [("FAME on BN254", ms * 10**6)]
    assert "lower bound" in answer.baseline_note
    assert answer.baseline_sweep.schemes == ["lw11"]


@pytest.mark.parametrize("format", ["json", "csv", "markdown", "latex"])
def test_promises_and_the_caveat_are_in_every_export(format):
    query = KIND.read({"format": format})
    text = " ".join(KIND.export(reporting.read(abe("rabe")).resolver, query, None).text.split())
    assert all(words in text for words in (CAVEAT, "double-and-add", "AES-256-GCM"))
    if format == "csv":
        text = KIND.export(reporting.read(abe("rabe")).resolver, query, None).text
        row = next(csv.DictReader(io.StringIO(text)))
        assert (row["version"], row["curve"], row["cca_security"]) == ("0.4.2", "alt_bn128", "no")


def test_another_version_keeps_the_caveat_and_claims_no_promise():
    results = reporting.read(abe("rabe"))
    newer = CATALOG.adapters["rabe"].model_copy(update={"version": "9", "digest": "other"})
    resolver = replace(results.resolver, catalog=replace(CATALOG, adapters={"rabe": newer}))
    answer = KIND.answer(resolver, KIND.read({}))
    assert answer.stale and CAVEAT in answer.verdict
    assert [row.promises for row in answer.rows] == [None, None]


def test_a_library_prices_only_curves_with_every_batch():
    def prices(*batches):
        document = libraries("mcl", workloads=[{"batch": batch} for batch in batches])
        mcl, resolver = pricing_adapter(CATALOG, "MCL"), reporting.read(document).resolver
        return library_prices(resolver, queries.TestbedQuery(), mcl, "125-128")

    assert prices(1, 10)["costs"] == []
    whole = prices(*BATCHES)
    [costs] = whole["costs"]
    assert costs.cost("g1_fixed_mul", 10) == costs.cost("g1_variable_mul", 10) == 1_020_000
    assert whole["completing_sweep"].curves == ["bls12-377"]
    assert "mcl 1.2.0" in whole["notes"][0]


def test_a_report_of_libraries_alone_is_recomputed_from_their_samples(tmp_path):
    made = reporting.report(libraries("blst,mcl"), abe("rabe"), anonymous=True)
    assert CAVEAT in reporting.text(made, "tables/libraries-cp-abe-alt-bn128-10.tex")
    assert "blst and mcl tie" in reporting.text(made, "index.html")
    write_report(tmp_path, made.files)
    assert verify_report(tmp_path).findings == []

    samples = tmp_path / "data/results.json"
    document = json.loads(samples.read_text())
    for each in next(m for m in document["measurements"] if m["operation"] == "pairing")["rounds"]:
        each["samples_ns"] = [2 * ns for ns in each["samples_ns"]]
    samples.write_text(json.dumps(document))
    findings = " ".join(verify_report(tmp_path).findings)
    assert "tables/libraries-primitive-bls12-381-1.csv differs" in findings


def test_a_promise_does_not_hold_for_a_task_that_it_leaves_out():
    document = libraries("blst,mcl", workloads={"batch": 100})
    assert ranks(ask(document, task="g1_variable_mul", constant_time="partly")) == [(1, "blst")]
    summed = ask(document, task="g1_multi_mul", batch=100, constant_time="partly")
    assert not summed.rows
    assert any("Sums of many points are not" in each.reason for each in summed.declined)
    assert ask(document, task="g1_multi_mul").rows[0].promises.constant_time.holds == "no"
