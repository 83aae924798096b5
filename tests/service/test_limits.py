"""The stated limits, and real use within their defaults."""

import asyncio
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from pairbench_cli.children import LOOPBACK, reserved_port
from tests.running import SWEEP
from tests.service.conftest import client_of
from tests.service.steps import get, new_token, problem, run, serving
from tests.support import run_async


def limited(settings, **limits):
    return client_of(settings.model_copy(update={f"max_{k}": v for k, v in limits.items()}))


@pytest.mark.parametrize(
    ("limit", "route"), [("body_bytes", "/jobs"), ("upload_bytes", "/uploads")]
)
def test_a_body_past_its_limit_is_refused_with_or_without_a_stated_length(settings, limit, route):
    with limited(settings, **{limit: 100}) as api:
        assert get(api, "/catalog")["limits"][limit] == 100
        problem(api.post(route, content=b" " * 100), 422)
        for body in (b" " * 101, iter([b" " * 100, b" "])):
            detail = problem(api.post(route, content=body), 413)
            assert f"100 bytes (PAIRBENCH_MAX_{limit.upper()})" in detail


@pytest.mark.parametrize(("limit", "value"), [("cells", 1), ("job_seconds", 5)])
def test_a_job_past_a_limit_is_refused_however_it_is_asked_for(settings, api, limit, value):
    large = SWEEP | {"variants": "named", "effort": "thorough"}
    earlier = api.post("/jobs", json=large).json()["id"]
    with limited(settings, **{limit: value}) as api:
        assert get(api, "/catalog")["limits"][limit] == value
        for route in ("/jobs", "/jobs/estimate", f"/jobs/{earlier}/again"):
            assert f"PAIRBENCH_MAX_{limit.upper()}" in problem(api.post(route, json=large), 422)
        assert len(get(api, "/jobs")["items"]) == 1
        api.post("/jobs", json=SWEEP).raise_for_status()


def test_a_token_has_only_so_many_unfinished_jobs_even_if_they_come_at_once(settings):
    with limited(settings, queued_jobs=3) as api, ThreadPoolExecutor(8) as pool:
        assert get(api, "/catalog")["limits"]["queued_jobs"] == 3
        key = {"Idempotency-Key": "k"}
        first = api.post("/jobs", json=SWEEP, headers=key).json()["id"]
        answers = list(pool.map(lambda _: api.post("/jobs", json=SWEEP), range(8)))
        assert Counter(answer.status_code for answer in answers) == {201: 2, 429: 6}
        refused = api.post("/jobs", json=SWEEP)
        assert "PAIRBENCH_MAX_QUEUED_JOBS" in problem(refused, 429)
        assert int(refused.headers["Retry-After"]) > 0
        assert api.post("/jobs", json=SWEEP, headers=key).json()["id"] == first
        api.post("/jobs", json=SWEEP, headers=new_token(api, "bob")).raise_for_status()
        api.post(f"/jobs/{first}/cancel").raise_for_status()
        api.post("/jobs", json=SWEEP).raise_for_status()


def test_the_rate_is_counted_by_token_or_else_by_address_and_needs_no_redis(settings):
    with reserved_port() as port:
        away = settings.model_copy(update={"redis_url": f"redis://{LOOPBACK}:{port}"})
        with limited(away, requests_per_minute=3) as api:
            alice = new_token(api, "alice")
            guesses = [{"Authorization": f"Bearer pb_{n}"} for n in range(4)]
            for senders in ([alice] * 4, guesses):
                answers = [api.get("/jobs", headers=headers) for headers in senders]
                assert [answer.status_code for answer in answers] == [200, 200, 200, 429]
                assert "PAIRBENCH_MAX_REQUESTS_PER_MINUTE" in problem(answers[-1], 429)
                assert 1 <= int(answers[-1].headers["Retry-After"]) <= 60
            assert get(api, "/catalog")["limits"]["requests_per_minute"] == 3
            assert "Redis" in problem(api.get("/health", headers=alice), 503)


def test_the_defaults_admit_every_preset_at_the_highest_effort(api):
    presets = [p for family in get(api, "/catalog")["families"] for p in family["presets"]]
    assert presets
    for preset in presets:
        api.post("/jobs", json=preset["sweep"] | {"effort": "thorough"}).raise_for_status()


def test_the_defaults_admit_200_jobs_and_300_reads_all_at_once(settings, service, api):
    run(service)
    pipeline = new_token(api, "pipeline")

    async def burst(port):
        async with httpx.AsyncClient(
            base_url=f"http://{LOOPBACK}:{port}/api/v1",
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=0),
            timeout=None,
            trust_env=False,
        ) as client:
            reads = [client.get(route) for route in ("/leaderboard", "/jobs", "/testbeds") * 100]
            writes = [client.post("/jobs", json=SWEEP, headers=pipeline) for _ in range(200)]
            return await asyncio.gather(*reads, *writes)

    with reserved_port() as port, serving(settings, port):
        answers = run_async(burst(port))
    assert Counter(answer.status_code for answer in answers) == {200: 300, 201: 200}
