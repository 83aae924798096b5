"""Results documents in place of a server."""

import gzip
import json
import random
from dataclasses import replace
from itertools import permutations

import pytest

from pairbench.common import InputError
from pairbench.common.digests import digest_bytes
from pairbench.documents.merging import ResultsFile, read_results
from pairbench.families.abe.submitted import add_local_schemes
from pairbench.families.key_exchange.bristol import read_circuit
from pairbench.families.key_exchange.bristol_writer import write_circuit
from pairbench.families.key_exchange.circuit import Circuit
from pairbench.model.results import to_document
from pairbench.planning.sweeps import expand, read_sweep
from tests.descriptions import SHIPPED
from tests.support import ROOT, pairbench_in_process
from tests.synthetic import CATALOG, OTHER_TESTBED, TESTBED, result
from tests.unit.test_circuits import FILE


def document(ms=1, testbed=TESTBED, catalog=CATALOG, **fields):
    sweep = read_sweep({"schemes": "rw13", "variants": "OE"} | fields)
    times = [ms * (1 + number / 1000) for number in range(5)]
    results = [result(cell, times) for cell in expand(*add_local_schemes(sweep, catalog))]
    return to_document(results, testbed).model_dump(mode="json")


def files(*documents):
    return [ResultsFile(f"{n}.json", json.dumps(d).encode()) for n, d in enumerate(documents)]


def ask(folder, documents, *words, status=0):
    for name, content in files(*documents):
        (folder / name).write_bytes(content)
        words += "--from", folder / name
    done = pairbench_in_process(*words)
    assert done.returncode == status, done.stderr
    return done


def test_rounds_add_up_and_count_once_in_any_order():
    first, second = document(1), document(2, schemes="rw13,ac17")
    given = files(first, second, first | {"release": None})
    merged, *others = (read_results([*order, order[0]]).documents for order in permutations(given))
    assert all(other == merged for other in others)
    [measurements] = (each.measurements for each in merged)
    assert {(m.scheme, m.round_count) for m in measurements} == {("rw13", 10), ("ac17", 5)}
    assert {m.time_ns for m in measurements if m.scheme == "rw13"} == {1_502_000}


def test_figures_come_from_the_samples():
    edited = document(3)
    edited["measurements"][0] |= {"time_ns": 1, "interval_ns": [1, 1]}
    assert read_results(files(edited)).documents[0].measurements[0].time_ns == 3_006_000


def test_testbeds_stand_side_by_side_and_none_is_stale(tmp_path):
    both = document(1, schemes="rw13,ac17"), document(2, OTHER_TESTBED, schemes="bsw07")
    default = ask(tmp_path, both, "leaderboard", "--json")
    assert OTHER_TESTBED.id in default.stderr
    named = ask(tmp_path, both, "leaderboard", "--json", "--testbed", OTHER_TESTBED.id)
    boards = [json.loads(done.stdout) for done in (default, named)]
    assert [{r["scheme"] for r in b["rows"]} for b in boards] == [{"rw13", "ac17"}, {"bsw07"}]
    assert [board["stale"] for board in boards] == [False, False]


def test_an_own_scheme_takes_part_and_its_id_has_one_description(tmp_path):
    mine, changed = (document(descriptions=[SHIPPED["rw13"] + end]) for end in ("", "# changed"))
    rows = json.loads(ask(tmp_path, [mine], "leaderboard", "--json").stdout)["rows"]
    assert {r["scheme"]: r["cell"] for r in rows} == {
        m["scheme"]: m["cell"] for m in mine["measurements"]
    }
    assert "local/rw13@1" in {row["scheme"] for row in rows}
    refusal = ask(tmp_path, [mine, changed], "leaderboard", status=2).stderr
    assert all(part in refusal for part in ("0.json", "1.json", "another description"))


def test_a_documents_circuit_can_be_named(tmp_path):
    circuit = read_circuit(text := b"1 3\n1 2\n1 1\n2 1 0 1 2 AND\n")
    key = digest_bytes(circuit)
    sweep = {"schemes": "abke-elh", "variants": None, "workloads": {"circuit": key, "bits": "11"}}
    own = document(catalog=replace(CATALOG, files={key: circuit}), **sweep)
    own["circuits"] = [text.decode()]
    done = ask(tmp_path, [own], "leaderboard", "--json", "--circuit", key, "--bits", "11")
    assert [row["scheme"] for row in json.loads(done.stdout)["rows"]] == ["abke-elh"]
    assert "only key-exchange. --family" in ask(tmp_path, [own], "leaderboard").stderr


def test_a_written_circuit_keeps_its_canonical_form():
    texts = [FILE, "0 2\n1 2\n1 1\n"]
    for chance in map(random.Random, range(50)):
        # Of the wires 3 to 9, one is never written, and may be an output.
        known, lines = [0, 1, 2], ["6 10", "1 3", f"1 {chance.randint(2, 4)}"]
        for out in chance.sample(range(3, 10), 6):
            lines.append(f"2 1 {chance.choice(known)} {chance.choice(known)} {out} XOR")
            known.append(out)
        texts.append("\n".join(lines))
    for canonical in (read_circuit(text.encode()) for text in texts):
        assert read_circuit(write_circuit(Circuit(canonical)).encode()) == canonical


def test_a_document_of_an_earlier_release_answers_as_earlier(tmp_path):
    old = json.loads(gzip.decompress((ROOT / "tests/releases/0.1.0/results.json.gz").read_bytes()))
    done = ask(tmp_path, [old], "leaderboard", "--json")
    board = json.loads(done.stdout)
    assert {row["cell"] for row in board["rows"]} <= {m["cell"] for m in old["measurements"]}
    assert (len(board["rows"]), board["conditions"]["testbed"]) == (2, old["testbed"]["id"])
    assert board["stale_reason"].endswith("code has changed since they were measured.")
    assert done.stderr == board["stale_reason"] + "\n"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"rounds": []}, "no samples"),
        ({"rounds": None}, r"measurements\[0\].rounds"),
        ({"rounds": [{"samples_ns": [], "yardsticks_ns": []}]}, "samples_ns"),
        ({"counts": {"pairings": 7}}, "differs in `counts`"),
        ({"output": {"g1": 1, "g2": 0, "gt": 0, "bytes": 50}}, "differs in `output`"),
        ({"testbed": OTHER_TESTBED.id}, "Was the file edited"),
    ],
)
def test_a_bad_measurement_is_refused_with_its_file(change, cause):
    bad = document(2)
    bad["measurements"][0] |= change
    with pytest.raises(InputError, match=cause) as refusal:
        read_results(files(document(), bad))
    assert "1.json" in str(refusal.value)


def test_a_document_that_is_cut_short_or_later_is_refused():
    [(name, whole)] = files(document())
    for length in range(0, len(whole), 397):
        with pytest.raises(InputError, match=r"^0\.json: .*JSON"):
            read_results([ResultsFile(name, whole[:length])])
    with pytest.raises(InputError, match=r"^0\.json: format: .*later.*Upgrade pairbench\.$"):
        read_results(files({"format": 2, "machines": []}))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["snapshot"], "only a server keeps snapshots"),
        (["leaderboard", "--renew"], "--from asks none"),
        (["leaderboard", "more.json"], "Put --from before each"),
        (["leaderboard", "--from", "absent.json"], "absent.json: cannot open it"),
    ],
)
def test_what_documents_cannot_do_is_refused(tmp_path, words, cause):
    assert cause in ask(tmp_path, [document()], *words, status=2).stderr
