import re
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import sqlalchemy

from pairbench.api.exports import MEDIA_TYPES
from pairbench.reports import RENDERERS
from tests.service.steps import get, problem, run
from tests.support import compile_latex, output

POLICY = r'"=R&D_50% \x" and ("$☃{" or médecin)'


def exports(api, snapshot_id):
    route = f"/snapshots/{snapshot_id}"
    return {
        (format, unit): api.get(route, params={"format": format, "unit": unit})
        .raise_for_status()
        .content
        for format, unit in product(MEDIA_TYPES, ("ms", "µs"))
    }


def every_kind(api, service):
    workloads = [{"attributes": 100}, {"attributes": 10}, {"policy": POLICY}]
    run(service, [1, 2, 3], schemes="rw13,ac17", workloads=workloads)
    a, b = (row["cell"] for row in get(api, "/leaderboard")["rows"])
    return {
        "leaderboard": {"policy": POLICY, "goal": "keygen=1,decrypt=9"},
        "scaling": {"sizes": [1, 10, 50]},
        "head-to-head": {"a": a, "b": b},
        "layers": {"scheme": "rw13"},
        "trade-offs": {"y": "key"},
    }


def test_later_jobs_and_later_code_change_no_byte_of_a_snapshot(api, service, monkeypatch):
    bodies = [{"kind": kind, **asked} for kind, asked in every_kind(api, service).items()]
    ids = [api.post("/snapshots", json=body).raise_for_status().json()["id"] for body in bodies]
    before = [exports(api, key) for key in ids]
    sweep = get(api, "/jobs")["items"][0]["sweep"]
    run(service, 7, **sweep)
    run(service, 9, revision="second", **sweep)
    for format in RENDERERS:
        monkeypatch.setitem(RENDERERS, format, lambda table, unit: "rendered anew")
    assert not {api.post("/snapshots", json=body).json()["id"] for body in bodies} & set(ids)
    assert [exports(api, key) for key in ids] == before


def test_a_snapshot_has_what_its_route_answered_and_its_latex_compiles(api, service, tmp_path):
    latex = ""
    for kind, asked in every_kind(api, service).items():
        snapshot = api.post("/snapshots", json={"kind": kind, **asked}).json()
        assert snapshot["comparison"].items() <= get(api, f"/{kind}", **asked).items()
        route = f"/snapshots/{snapshot['id']}"
        for format in RENDERERS:
            text = get(api, route, format=format, unit="us")
            assert text == get(api, f"/{kind}", format=format, unit="μs", **asked)
            assert "noisy" in text.lower()
        assert f"@misc{{pairbench-{snapshot['id']}," in get(api, route, format="bibtex")
        latex += get(api, route, format="latex")
    assert "Output written" in compile_latex(latex, tmp_path)


def test_the_same_content_is_one_snapshot_however_and_wherever_it_is_asked_for(api, service, other):
    run(service)
    run(other[1])
    bodies = [
        {"weights": {"decrypt": 2}, "security": "125-128", "kind": None},
        {"goal": "Decrypt = 2.0", "kind": "Leaderboard", "attributes": "100", "format": "csv"},
    ]
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda body: api.post("/snapshots", json=body), bodies * 2))
    assert sorted(answer.status_code for answer in answers) == [200, 200, 200, 201]
    stored = api.get(f"http://testserver{answers[0].headers['location']}")
    assert {answer.content for answer in answers} == {stored.content}
    assert "immutable" in stored.headers["cache-control"]
    assert other[0].post("/snapshots", json=bodies[0]).json()["id"] == stored.json()["id"]


def test_snapshots_are_listed_newest_first_in_pages(api):
    first, second = (api.post("/snapshots", json={"security": s}).json() for s in (100, "129-135"))
    page = get(api, "/snapshots", limit=1)
    rest = get(api, "/snapshots", cursor=page["next"])
    assert [item["id"] for item in page["items"] + rest["items"]] == [second["id"], first["id"]]
    assert rest["items"][0]["title"] == (
        "Leaderboard: fastest encryption at 100 attributes on BN254, "
        "in ciphertext-policy attribute-based encryption"
    )


def test_a_title_says_what_sets_its_question_apart(api, service):
    def title(**body):
        return api.post("/snapshots", json=body).raise_for_status().json()["title"]

    kinds = {kind: title(kind=kind, **asked) for kind, asked in every_kind(api, service).items()}
    assert "lowest weighted time (keygen=1,decrypt=9) (policy: " in kinds["leaderboard"]
    assert kinds["scaling"].startswith("Scaling: fastest encryption from 1 to 50 attributes on ")
    assert re.match(r"Head to head: \w+ against \w+ for the fastest", kinds["head-to-head"])
    assert kinds["layers"].startswith("Layers: RW13 for the fastest encryption at 100 attributes")
    assert kinds["trade-offs"].startswith("Pareto front: fastest encryption against smallest key")
    for asked, words in [
        ({"attributes": 1}, "at 1 attribute on"),
        ({"family": "kp-abe"}, "in key-policy"),
        ({"arithmetic": "plain", "sharing": "tree"}, "plain arithmetic, tree sharing"),
        ({"scheme": "rw13"}, "only RW13"),
        ({"universe": "large"}, "universe: large"),
        ({"uses": 1000}, "spread over 1,000 uses"),
    ]:
        assert words in title(**asked)


def test_snapshots_of_one_question_are_numbered_even_when_made_at_once(api, service):
    run(service, 1)
    first = api.post("/snapshots", json={}).json()
    run(service, 2, revision="second")
    run(service, 3, revision="third")
    with ThreadPoolExecutor() as pool:
        bodies = [{"revision": "second"}, {"revision": "third"}] * 2
        later = list(pool.map(lambda body: api.post("/snapshots", json=body).json(), bodies))
    assert later[:2] == later[2:]
    assert {each["title"] for each in later} == {f"{first['title']} (no. {n})" for n in (2, 3)}
    assert later[0]["title"] in get(api, f"/snapshots/{later[0]['id']}", format="bibtex")
    assert len(get(api, "/snapshots")["items"]) == 3


def test_a_bad_request_gets_its_cause_and_makes_no_snapshot(api):
    for body, cause in [
        (b"", "Invalid JSON"),
        (b"[]", "object"),
        (b'{"kind": "leaderbord"}', "Did you mean leaderboard"),
        (b'{"gaol": "OD"}', "Did you mean goal"),
        (b'{"attributes": true}', "not true or false"),
        (rb'{"revision": "\u0000"}', "revision"),
        (b'{"kind": "scaling", "policy": "a"}', "scaling varies attributes"),
    ]:
        assert cause in problem(api.post("/snapshots", content=body), 422), body
    problem(api.post("/snapshots", json={}, headers={"Authorization": "Bearer wrong"}), 401)
    assert "no snapshot" in problem(api.get("/snapshots/nothing"), 404)
    assert get(api, "/snapshots")["items"] == []


def test_a_restored_backup_serves_the_same_bytes_and_takes_new_jobs(api, service, other, tmp_path):
    def libpq_url(of):
        return of.settings.database_url.replace("+psycopg", "")

    bodies = [{"kind": kind, **asked} for kind, asked in every_kind(api, service).items()]
    ids = [api.post("/snapshots", json=body).raise_for_status().json()["id"] for body in bodies]
    restored_api, restored = other
    with restored.sessions.begin() as session:
        session.execute(sqlalchemy.text("DROP SCHEMA public CASCADE; CREATE SCHEMA public"))
    output("pg_dump", "--format=custom", "--file", tmp_path / "dump", libpq_url(service))
    output("pg_restore", "-1", "--dbname", libpq_url(restored), tmp_path / "dump")
    for key in ids:
        assert exports(restored_api, key) == exports(api, key)
        citation = f"/snapshots/{key}"
        assert get(restored_api, citation, format="bibtex") == get(api, citation, format="bibtex")
    assert get(restored_api, f"/jobs/{run(restored)}")["status"] == "succeeded"
