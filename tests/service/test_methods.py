"""`HEAD`, and `Allow`."""

import httpx

from pairbench_cli.children import LOOPBACK, reserved_port
from tests.service.steps import problem, run, serving


def test_head_answers_every_get_route_as_get_does_but_without_a_body(settings, service, api):
    job = run(service)
    paths = [path for path, methods in api.app.openapi()["paths"].items() if "get" in methods]
    assert len(paths) > 20
    options = {
        "headers": {"Authorization": "Bearer the-token"},
        "trust_env": False,
        "timeout": None,
    }
    with (
        reserved_port() as port,
        serving(settings, port),
        httpx.Client(base_url=f"http://{LOOPBACK}:{port}", **options) as client,
    ):
        for path in [*(each.replace("{id}", job) for each in paths), "/docs", "/openapi.json"]:
            head, full = client.head(path), client.get(path)
            assert (head.status_code, head.content) == (full.status_code, b""), path
            assert head.status_code != 405
            same = ["content-type", *([] if path == "/metrics" else ["content-length", "etag"])]
            assert [head.headers.get(n) for n in same] == [full.headers.get(n) for n in same], path
        known = {"If-None-Match": client.get("/api/v1/catalog").headers["ETag"]}
        assert client.head("/api/v1/catalog", headers=known).status_code == 304


def test_allow_has_every_method_of_the_path(api):
    for method, path, allowed in [
        ("DELETE", "/jobs", "GET, HEAD, POST"),
        ("PUT", "/uploads", "GET, HEAD, POST"),
        ("POST", "/leaderboard", "GET, HEAD"),
        ("GET", "/jobs/abc/cancel", "POST"),
        ("DELETE", "/jobs/abc", "GET, HEAD"),
        ("POST", "http://testserver/docs", "GET, HEAD"),
    ]:
        answer = api.request(method, path)
        problem(answer, 405)
        assert answer.headers["Allow"] == allowed
    assert api.head("/withdrawals").headers["Allow"] == "POST"
