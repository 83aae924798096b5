"""Security headers, metrics, and what a log line may hold."""

import json
import logging
import sys

from fastapi.testclient import TestClient
from prometheus_client.parser import text_string_to_metric_families

from pairbench.api.app import create_app
from pairbench.model.workers import Announcement
from pairbench.services.logs import json_formatter
from pairbench.store import jobs, workers
from tests.service.steps import LONG, OVER, call, run, submit


def test_every_answer_has_the_security_headers_even_a_failure(settings, monkeypatch):
    settings.dashboard_dir.mkdir()
    (settings.dashboard_dir / "index.html").write_text("The dashboard")
    monkeypatch.setattr(jobs, "list_jobs", None)
    expected = {"/": 200, "/docs": 200, "/api/v1/catalog": 200, "/api/v1/tokens": 401}
    with TestClient(create_app(settings), raise_server_exceptions=False) as client:
        for path, status in (expected | {"/api/v1/no": 404, "/api/v1/jobs": 500}).items():
            answer = client.get(path)
            assert answer.status_code == status
            policy = answer.headers["Content-Security-Policy"].split("; ")
            assert {"script-src 'self'", "frame-ancestors 'none'"} <= set(policy)
            assert answer.headers["X-Content-Type-Options"] == "nosniff"


def samples(api):
    text = api.get("http://testserver/metrics").raise_for_status().text
    return {
        (sample.name.removeprefix("pairbench_"), *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }


def test_metrics_count_jobs_pieces_and_live_workers(api, service):
    run(service)
    submit(service, curves="bn254,bn382")
    for name, cause, lease in ("a", None, LONG), ("b", "No RELIC", LONG), ("c", None, OVER):
        news = Announcement(activity="Starting", job=None, testbed=None, problem=cause)
        call(service, workers.announce_worker, name, news, lease)
    found = samples(api)
    assert [found["jobs", status] for status in ("queued", "running", "succeeded")] == [1, 0, 1]
    names = "waiting_pieces", "live_workers", "unable_workers"
    assert [found[name,] for name in names] == [2, 2, 1]


def test_no_request_adds_a_label_of_its_own(api):
    for n in range(3):
        api.get(f"/jobs/{n}")
        api.get(f"/unknown{n}")
        api.request(f"VERB{n}", "/jobs")
    assert {key[1:]: n for key, n in samples(api).items() if key[0] == "requests_total"} == {
        ("GET", "/jobs/{id}", "404"): 3,
        ("GET", "other", "404"): 3,
        ("other", "/jobs", "405"): 3,
    }


def test_a_secret_that_a_library_quotes_is_struck_from_one_plain_line(settings):
    text = "the-token pb_0a1b redis://:s3cr@t@host/0 postgresql://me:s3cr3t@host/db\n\x1b[2J"
    try:
        raise ValueError(text)
    except ValueError:
        record = logging.LogRecord("kombu", logging.ERROR, "", 0, "%s", (text,), sys.exc_info())
    line = json_formatter(settings).format(record)
    assert line.isprintable()
    struck = "*** *** redis://:***@host/0 postgresql://me:***@host/db\n\x1b[2J"
    assert json.loads(line)["message"] == struck
    assert json.loads(line)["exception"].endswith(f"ValueError: {struck}")
