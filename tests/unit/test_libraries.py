"""Manifests, the cells of libraries, and their figures in results documents."""

import json
from dataclasses import replace

import pytest
from sympy import isprime

from pairbench.common import InputError
from pairbench.documents.merging import ResultsFile, read_results
from pairbench.model.adapters import ADAPTERS_DIR, installed_adapters, read_adapter
from pairbench.model.results import to_document
from pairbench.planning.sweeps import plan_grid, read_sweep
from pairbench_worker.adapters.abe_request import abe_lines
from tests.synthetic import CATALOG, TESTBED, cells, result
from tests.synthetic_libraries import library_result
from tests.toy_adapters import MANIFEST, toy_adapter


def grid(catalog=CATALOG, **sweep):
    return plan_grid(read_sweep(sweep), catalog)


def test_a_library_has_one_cell_for_each_scheme_curve_and_workload_that_it_has():
    planned = grid(
        implementations="pairbench, RABE",
        schemes="bsw07, rw13",
        variants="OE, OK",
        arithmetic="plain, tuned",
        workloads=[{"attributes": 3}, {"attributes": 3, "threshold": 2}],
    )
    [cell] = [each for each in planned.cells if each.ids["implementation"] == "rabe"]
    assert (cell.scheme.id, cell.curve.id, cell.ids["arithmetic"]) == ("bsw07", "alt-bn128", None)
    assert {each.curve.id for each in planned.cells if each is not cell} == {"bls12-381"}
    reasons = " ".join(planned.left_out)
    assert "It has no curve bls12-381, only alt-bn128." in reasons
    assert "does not have that scheme. It has bsw07, fame, fame-kp" in reasons
    assert "It has only AND and OR, and this policy has a threshold." in reasons
    assert "Only outside libraries have alt_bn128." in reasons


def test_a_curve_of_the_same_name_is_another_curve():
    with pytest.raises(InputError, match="no curve bn254, only alt-bn128"):
        grid(implementations="rabe", schemes="fame", curves="bn254")


def test_a_cell_changes_with_the_version_and_the_code_but_not_with_the_prose(tmp_path):
    def cell_id(manifest=MANIFEST, code="none"):
        (toy_adapter(tmp_path, manifest=manifest) / "fault").write_text(code)
        catalog = replace(CATALOG, adapters={"toy": read_adapter(tmp_path / "toy-none")})
        return grid(catalog, implementations="toy", schemes="bsw07").cells[0].id

    assert cell_id() == cell_id(MANIFEST.replace("So it says", "It says so"))
    assert len({cell_id(), cell_id(MANIFEST.replace("1.0", "1.1")), cell_id(code="other")}) == 3


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"alt-bn128"', '"p-256"', "curves"),
        ('"python"', '"c"', "give a `command`"),
        ("g1_addition", "g1_table", "blocks"),
        ("promises.validation", "promises.valid", "valid"),
        ('"1.0"', "1.0.0", "line 3"),
    ],
)
def test_a_wrong_manifest_is_refused_by_name(tmp_path, old, new, complaint):
    with pytest.raises(InputError, match=rf"adapter\.toml: .*{complaint}"):
        read_adapter(toy_adapter(tmp_path, manifest=MANIFEST.replace(old, new)))


def test_an_operators_folder_adds_adapters(tmp_path, monkeypatch):
    folder = toy_adapter(tmp_path)
    monkeypatch.setenv("PAIRBENCH_ADAPTERS_DIR", str(tmp_path))
    assert list(installed_adapters()) == [*CATALOG.adapters, "toy-none"]
    monkeypatch.setenv("PAIRBENCH_ADAPTERS_DIR", str(folder))
    with pytest.raises(InputError, match="no folder of adapters"):
        installed_adapters()


def test_each_seed_gives_its_curves_prime_and_order():
    for curve in (each for each in CATALOG.all_curves.values() if each.pairing):
        assert isprime(curve.seed.prime) and isprime(curve.seed.order), curve.id
        assert curve.seed.prime.bit_length() == int(curve.relic_options.get("FP_PRIME", 254))
        assert -(-curve.seed.order.bit_length() // 8) == curve.scalar_bytes


@pytest.mark.parametrize(
    ("workload", "policy", "unauthorised"),
    [
        ({"policy": "x and (y or z)", "holds": ["x", "z"]}, "2/2 A0 1/2 A1 A2", "A0"),
        ({"attributes": 4, "threshold": 3}, "3/4 A0 A1 A2 A3", "A0 A1"),
        ({"policy": "x or y"}, "1/2 A0 A1", "A2"),
    ],
)
def test_the_unauthorised_set_falls_just_short(workload, policy, unauthorised):
    cell = cells(schemes="bsw07", workloads=workload)[0]
    lines = (line.split() for line in abe_lines(cell.workload, cell.scheme, True)[3:])
    texts = {words[0]: bytes.fromhex(words[-1]).decode() for words in lines}
    assert (texts["policy"], texts["unauthorised"]) == (policy, unauthorised)


def document_with_a_library():
    [theirs] = cells(implementations="rabe", schemes="bsw07")
    results = [result(cells(schemes="bsw07")[0]), library_result(theirs)]
    return json.loads(to_document(results, TESTBED).model_dump_json())


def read(document):
    return read_results([ResultsFile("results.json", json.dumps(document).encode())])


def test_a_documents_libraries_keep_their_ids_and_stay_out_of_comparisons():
    document = document_with_a_library()
    merged, written = read(document), document["measurements"]
    theirs = merged.source.library_measurements("cp-abe", [TESTBED.id])
    assert [m.id for m in theirs] == [m["id"] for m in written[-4:]]
    assert [m.id for m in merged.documents[0].measurements] == [m["id"] for m in written[:-4]]
    assert merged.source.find(theirs[0].id, [TESTBED.id]) == []
    assert not merged.source.has_revision(theirs[0].revision)
    assert not merged.resolver.release.library_staleness(CATALOG, theirs).stale


def test_a_testbed_with_only_libraries_has_no_document_to_report_on():
    document = document_with_a_library()
    merged = read(document | {"measurements": document["measurements"][-4:]})
    assert merged.documents == []
    assert len(merged.source.library_measurements("cp-abe", [TESTBED.id])) == 4


def test_a_library_that_is_not_installed_is_read_as_earlier():
    document = document_with_a_library()
    document["measurements"][-1]["implementation"] = "elsewhere"
    merged = read(document)
    theirs = merged.source.library_measurements("cp-abe", [TESTBED.id])
    assert "elsewhere" in merged.resolver.release.library_staleness(CATALOG, theirs).stale_reason


@pytest.mark.parametrize(
    ("index", "change", "field"),
    [
        (0, {"arithmetic": None}, "arithmetic"),
        (-1, {"arithmetic": "tuned"}, "arithmetic"),
        (-1, {"implementation_version": None}, "implementation_version"),
        (-1, {"implementation_version": "9.9"}, "implementation_version"),
    ],
)
def test_a_figure_that_is_half_a_librarys_is_refused(index, change, field):
    document = document_with_a_library()
    document["measurements"][index] |= change
    with pytest.raises(InputError, match=rf"\]\.{field}: "):
        read(document)


def test_a_remark_on_a_curve_that_the_adapter_lacks_is_refused(tmp_path):
    manifest = (ADAPTERS_DIR / "mcl/adapter.toml").read_text()
    (tmp_path / "mcl").mkdir()
    (tmp_path / "mcl/adapter.toml").write_text(manifest.replace('["bls12-381"]', '["bn446"]'))
    with pytest.raises(InputError, match="a remark is on 'bn446'"):
        read_adapter(tmp_path / "mcl")
