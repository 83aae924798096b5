"""Users' own schemes, from a description in a sweep to a row that names its owner and version."""

import json

from pairbench.model.native import NATIVE_DIR
from tests.service.steps import get, job, new_token, problem
from tests.support import eventually, pairbench

TEXT = (NATIVE_DIR / "schemes/cp-abe/ac17-lu.scheme.toml").read_text().replace("AC17-LU", "My ABE")
SWEEP = {"variants": "OE", "curves": "bn254", "workloads": {"attributes": 2}, "effort": "quick"}


def submit(api, text, headers=None, **sweep):
    return api.post("/jobs", json=SWEEP | {"descriptions": [text]} | sweep, headers=headers)


def ids(api, text, headers):
    return submit(api, text, headers).raise_for_status().json()["sweep"]["schemes"]


def submitted(api):
    return [scheme["id"] for scheme in get(api, "/catalog")["schemes"] if scheme["owner"]]


def test_an_edit_is_a_new_version_and_each_owner_has_their_own(api):
    lab, other = new_token(api, "lab"), new_token(api, "other")
    assert ids(api, TEXT, lab) == ["lab/my-abe@1"]
    assert ids(api, "\ufeff" + TEXT.replace("\n", "\r\n") + "\r\n", lab) == ["lab/my-abe@1"]
    assert ids(api, TEXT + "# edited\n", lab) == ["lab/my-abe@2"]
    assert ids(api, TEXT, other) == ["other/my-abe@1"]
    assert submitted(api) == ["lab/my-abe@1", "lab/my-abe@2", "other/my-abe@1"]


def test_nothing_is_kept_of_an_estimate_or_of_a_refused_sweep(api):
    assert api.post("/jobs/estimate", json=SWEEP | {"descriptions": TEXT}).json()["cells"] == 1
    assert "unknown curve" in problem(submit(api, TEXT, curves="none"), 422)
    wrong = problem(submit(api, TEXT.replace("alpha - r", "alpha + r")), 422)
    assert wrong.startswith("descriptions[0]: ")
    assert submitted(api) == []


def test_an_unmeasured_draft_leaves_no_gap_in_other_peoples_leaderboards(api):
    (draft,) = submit(api, TEXT).json()["sweep"]["schemes"]
    assert draft not in json.dumps(get(api, "/leaderboard"))
    assert [each["scheme"] for each in get(api, "/leaderboard", scheme=draft)["missing"]] == [draft]


def test_each_version_keeps_its_own_row_beside_the_catalogs(rig, api, other):
    lab = new_token(api, "lab")
    rig.worker()
    for text, more in ((TEXT, {"schemes": "ac17-lu"}), (TEXT + "# edited\n", {})):
        job_id = submit(api, text, lab, **more).json()["id"]
        eventually(lambda job_id=job_id: job(rig.service, job_id).finished_at)
        assert job(rig.service, job_id).failures == []
    rows = {row["scheme"]: row for row in get(api, "/leaderboard", owner="lab")["rows"]}
    assert rows.keys() == {"ac17-lu", "lab/my-abe@1", "lab/my-abe@2"}
    own, built_in = rows["lab/my-abe@1"], rows["ac17-lu"]
    assert (own["name"], own["properties"]["submitted"]) == ("My ABE (lab, v1)", True)
    assert (own["sizes"], own["security_left"]) == (built_in["sizes"], None)
    assert [row["scheme"] for row in get(api, "/leaderboard", submitted=False)["rows"]] == [
        "ac17-lu"
    ]

    second, _ = other
    second.post("/import", content=api.get("/export").content).raise_for_status()
    assert get(second, "/leaderboard", owner="lab")["rows"] == list(rows.values())


def test_bench_measures_a_description_with_no_server(tmp_path):
    (tmp_path / "mine.toml").write_text(TEXT)
    flags = ["--variant", "OE", "--curve", "bn254", "--attributes", "2", "--effort", "quick"]
    done = pairbench("bench", "--description", tmp_path / "mine.toml", *flags, "--json")
    assert done.returncode == 0, done.stderr
    assert {m["scheme"] for m in json.loads(done.stdout)["measurements"]} == {"local/my-abe@1"}
