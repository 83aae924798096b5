"""Heavy requests take turns in a pool, and cheap ones pass it by."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from threading import Event

import pytest

from pairbench.api import pool as pools
from pairbench.api.pool import Lane, Pool, PoolFullError
from pairbench.families.abe import designer
from pairbench_cli.children import LOOPBACK, reserved_port
from tests.running import SWEEP
from tests.service.conftest import client_of
from tests.service.steps import get, new_token, problem, run, serving
from tests.support import api_client, eventually, run_async
from tests.synthetic import CATALOG

STRANGER = {"Authorization": ""}
CHECK = {"description": designer.shipped()["rw13"]}


@contextmanager
def occupied(api, monkeypatch, lane, count, headers=None):
    """So many checks of a description hold their places until the block ends."""
    released, plan = Event(), designer.plan

    def stuck(text):
        released.wait()
        return plan(text)

    monkeypatch.setattr(designer, "plan", stuck)
    with ThreadPoolExecutor(count) as senders:
        try:
            sent = [
                senders.submit(api.post, "/designer/check", json=CHECK, headers=headers)
                for _ in range(count)
            ]
            eventually(lambda: lane.taken == count)
            yield
        finally:
            released.set()
    assert all(each.result().json()["plan"] for each in sent)
    eventually(lambda: lane.taken == 0)


def test_strangers_who_fill_the_pool_stop_no_cheap_read_and_no_token(api, service, monkeypatch):
    run(service)
    places = get(api, "/catalog")["limits"]["public_heavy_requests"]
    with occupied(api, monkeypatch, api.app.state.pool.public, places, STRANGER):
        for refused in (
            api.post("/designer/c", json=CHECK, headers=STRANGER),
            # This one is heavy only by what it asks.
            api.get("/leaderboard?attributes=10000&threshold=1&holds=a2", headers=STRANGER),
        ):
            assert f"limit of {places} heavy requests" in problem(refused, 503)
            assert int(refused.headers["Retry-After"]) >= 1
        for route in ("/leaderboard", "/scaling", "/catalog", "/jobs", "/health"):
            api.get(route, headers=STRANGER).raise_for_status()
        api.post("/jobs/estimate", json=SWEEP, headers=STRANGER).raise_for_status()
        api.post("/jobs", json=SWEEP).raise_for_status()


def test_a_whole_familys_leaderboard_never_waits_for_the_pool(api, service):
    schemes = [scheme.id for scheme in CATALOG.schemes_of("cp-abe")]
    run(service, schemes=schemes, variants="all", curves=CATALOG.curves_in("125-128", "cp-abe"))
    goals = ("BED", "smallest-key")
    first = [get(api, "/leaderboard", goal=goal) for goal in goals]  # these read the descriptions
    api.app.state.pool = Pool(tokens=Lane(1, places=0, places_per_sender=0))
    assert [get(api, "/leaderboard", goal=goal) for goal in goals] == first


def test_reads_are_answered_while_more_requests_wait_than_there_are_threads(api, monkeypatch):
    alice = new_token(api, "alice")
    with occupied(api, monkeypatch, api.app.state.pool.tokens, 45):
        assert get(api, "/catalog")["schemes"]
        api.post("/jobs", json=SWEEP, headers=alice).raise_for_status()


def test_a_write_that_finds_the_pool_full_does_nothing(api, monkeypatch):
    api.app.state.pool = pool = Pool(tokens=Lane(1, places=1, places_per_sender=1))
    with occupied(api, monkeypatch, pool.tokens, 1):
        assert "Nothing was done" in problem(api.post("/jobs", json=SWEEP), 503)
    assert get(api, "/jobs")["items"] == []
    api.post("/jobs", json=SWEEP).raise_for_status()
    assert len(get(api, "/jobs")["items"]) == 1


def test_a_heavy_request_counts_once_against_the_rate_and_in_the_metrics(settings):
    with client_of(settings.model_copy(update={"max_requests_per_minute": 2})) as api:
        statuses = [api.post("/designer/check", json=CHECK).status_code for _ in range(3)]
        assert statuses == [200, 200, 429]
        metrics = api.get("http://testserver/metrics", headers=STRANGER).text
        assert 'pairbench_heavy_requests_total{route="/designer/check"} 2.0' in metrics


def test_senders_alternate_and_a_full_lane_refuses_everyone():
    async def scenario():
        lane, order, go = Lane(1, places=5, places_per_sender=3), [], asyncio.Event()

        async def request(sender):
            async with lane.turn(sender):
                await go.wait()
                order.append(sender)

        sent = [asyncio.create_task(request(sender)) for sender in "aaabb"]
        await asyncio.sleep(0)
        for sender, cause in (("a", "You are at the limit of 3"), ("c", "limit of 5")):
            with pytest.raises(PoolFullError, match=cause):
                await request(sender)
        go.set()
        await asyncio.gather(*sent)
        return "".join(order)

    assert run_async(scenario()) == "ababa"


def test_a_request_that_waits_too_long_gives_up_its_place(monkeypatch):
    monkeypatch.setattr(pools, "MOST_WAIT_SECONDS", 0)

    async def scenario():
        lane = Lane(1, places=2, places_per_sender=2)
        async with lane.turn("a"):
            with pytest.raises(PoolFullError, match="waited"):
                async with lane.turn("b"):
                    pass
        async with lane.turn("b"):
            return lane.taken

    assert run_async(scenario()) == 1


def test_a_write_whose_sender_left_while_it_waited_does_nothing(settings, api, monkeypatch):
    lane = Lane(1, places=9, places_per_sender=9)
    monkeypatch.setattr("pairbench.api.app.Pool", lambda: Pool(tokens=lane))
    with (
        reserved_port() as port,
        serving(settings, port),
        api_client(port, "the-token") as client,
        occupied(client, monkeypatch, lane, 1),
    ):
        with closing(HTTPConnection(LOOPBACK, port)) as sender:
            sender.request("POST", "/api/v1/jobs", json.dumps(SWEEP), dict(client.headers))
            eventually(lambda: lane.taken == 2)
        get(client, "/catalog")  # by now the server has seen the connection close
    assert get(api, "/jobs")["items"] == []
