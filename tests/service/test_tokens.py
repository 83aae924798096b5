"""Tokens, roles and private reads."""

import gzip
import re

import pytest
from sqlalchemy import text

from pairbench.api.examples import results_document
from pairbench.model.tokens import hash_secret
from tests.running import SWEEP
from tests.service.conftest import client_of
from tests.service.steps import get, new_token, problem, run

NOBODY = {"Authorization": ""}


def secret_of(headers):
    return headers["Authorization"].removeprefix("Bearer ")


def operations(api):
    """Each route as a request, with what its schema says of tokens."""
    for path, methods in api.app.openapi()["paths"].items():
        for method, operation in methods.items():
            yield method, f"http://testserver{re.sub('{.*}', 'x', path)}", operation.get("security")


def test_a_token_is_shown_once_stored_as_a_hash_and_names_its_jobs(api, service):
    alice = new_token(api, "Alice")
    assert re.fullmatch("pb_[0-9a-f]{48}", secret_of(alice))
    assert api.post("/jobs", json=SWEEP, headers=alice).json()["submitter"] == "alice"
    [listed] = get(api, "/tokens")["items"]
    assert listed.keys() == {"name", "role", "created_at", "revoked_at"}
    with service.sessions() as session:
        stored = session.scalar(text("SELECT tokens::text FROM tokens"))
    assert hash_secret(secret_of(alice)) in stored
    assert secret_of(alice)[3:] not in stored
    as_hash = {"Authorization": f"Bearer {hash_secret(secret_of(alice))}"}
    problem(api.post("/jobs", json=SWEEP, headers=as_hash), 401)


def test_a_holder_learns_whose_token_it_is_and_whether_it_still_works(api):
    alice = new_token(api, "alice")
    assert get(api, "/tokens/current") == {"name": "owner", "role": "admin"}
    answer = api.get("/tokens/current", headers=alice)
    assert answer.json() == {"name": "alice", "role": "submitter"}
    api.post("/tokens/alice/revoke").raise_for_status()
    assert "wrong or revoked" in problem(api.get("/tokens/current", headers=alice), 401)


def test_every_route_asks_for_the_role_that_its_schema_states(api):
    holders = NOBODY, new_token(api, "alice"), new_token(api, "root", "admin")
    refusals = {"": [None] * 3, "submitter": [401, None, None], "admin": [401, 403, None]}
    by_role = {role: set() for role in refusals}
    for method, url, security in operations(api):
        role = "".join(security[0]["HTTPBearer"]) if security else ""
        statuses = [api.request(method, url, headers=holder).status_code for holder in holders]
        assert [s if s in (401, 403) else None for s in statuses] == refusals[role], url
        by_role[role].add((method, url.partition("/v1/")[2]))
    assert {path for method, path in by_role[""] if method != "get"} == {
        "jobs/estimate",
        "policies/check",
        *(f"designer/{name}" for name in ("c", "check", "cost-table", "estimates")),
    }
    assert {path for _, path in by_role["admin"]} == {
        "export",
        "import",
        "listings",
        "tokens",
        "tokens/x/revoke",
    }


def test_a_submitter_cancels_only_their_own_jobs_and_an_admin_any(api):
    alice, bob = new_token(api, "alice"), new_token(api, "bob")
    first, second = (api.post("/jobs", json=SWEEP, headers=alice).json()["id"] for _ in range(2))
    assert "alice's" in problem(api.post(f"/jobs/{first}/cancel", headers=bob), 403)
    assert get(api, f"/jobs/{first}")["status"] == "queued"
    assert api.post(f"/jobs/{first}/again", headers=bob).json()["submitter"] == "bob"
    for job, holder in (first, alice), (second, new_token(api, "root", "admin")):
        assert api.post(f"/jobs/{job}/cancel", headers=holder).json()["status"] == "cancelled"


def test_a_revoked_token_is_refused_at_once_and_its_name_is_never_given_again(api):
    alice = new_token(api, "alice")
    api.post("/uploads", json=results_document(), headers=alice).raise_for_status()
    revoked = api.post("/tokens/ALICE/revoke").json()
    assert revoked["revoked_at"]
    assert api.post("/tokens/alice/revoke").json() == revoked
    assert "revoked" in problem(api.post("/jobs", json=SWEEP, headers=alice), 401)
    assert api.get("/jobs", headers=alice).status_code == 200
    for name in ("alice", "Alice", "owner", "starter"):
        assert "taken" in problem(api.post("/tokens", json={"name": name}), 409)
    assert "PAIRBENCH_TOKEN" in problem(api.post("/tokens/owner/revoke"), 404)


def test_a_name_is_short_plain_text_and_a_role_is_one_of_two(api):
    for name in ("", "a b", "a/b", "..", "a\n", "\x1b[2J", "\0", "аlice", "pb_" + "0" * 48, 7):  # noqa: RUF001
        assert problem(api.post("/tokens", json={"name": name}), 422).startswith("name:")
    assert "admin" in problem(api.post("/tokens", json={"name": "a", "role": "king"}), 422)
    assert get(api, "/tokens")["items"] == []


def test_an_export_holds_no_token_and_an_imported_name_cannot_be_taken_over(api, other):
    other_api, _ = other
    alice, admin = new_token(api, "alice", "admin"), new_token(other_api, "root", "admin")
    api.post("/jobs", json=SWEEP, headers=alice).raise_for_status()
    export = api.get("/export").content
    for secret in ("the-token", secret_of(alice), hash_secret(secret_of(alice))):
        assert secret.encode() not in gzip.decompress(export)
    other_api.post("/import", content=export, headers=admin).raise_for_status()
    problem(other_api.post("/jobs", json=SWEEP, headers=alice), 401)
    problem(other_api.post("/tokens", json={"name": "alice"}), 409)


@pytest.fixture
def private(settings):
    settings.dashboard_dir.mkdir()
    (settings.dashboard_dir / "index.html").write_text("The dashboard")
    with client_of(settings.model_copy(update={"private_reads": True})) as client:
        yield client


def test_private_reads_leave_open_only_health_and_static_files(private):
    for method, url, _ in operations(private):
        for headers in NOBODY, {"Authorization": "Bearer pb_wrong"}:
            status = private.request(method, url, headers=headers).status_code
            assert status == (200 if url.endswith("/health") else 401), url
    for path in ("/", "/jobs/1", "/docs", "/openapi.json"):
        assert private.get(f"http://testserver{path}", headers=NOBODY).status_code == 200


def test_no_cache_may_keep_a_private_read(private, service):
    run(service)
    reader = new_token(private, "reader")
    snapshot = private.post("/snapshots", json={}).json()["id"]
    for path in (f"/snapshots/{snapshot}", "/leaderboard?format=csv", "/catalog"):
        answer = private.get(path, headers=reader).raise_for_status()
        assert answer.headers["Cache-Control"] == "private, no-store"
        problem(private.get(path, headers=NOBODY | {"If-None-Match": answer.headers["ETag"]}), 401)
