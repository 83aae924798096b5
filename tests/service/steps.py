"""A worker's steps, one at a time, with made-up results."""

from contextlib import contextmanager
from datetime import timedelta
from threading import Thread

import uvicorn

from pairbench.api.app import create_app
from pairbench.planning.jobs import find_cells
from pairbench.planning.sweeps import read_sweep
from pairbench.services.submissions import submit_sweep
from pairbench.store import jobs, pieces
from pairbench_cli.children import LOOPBACK
from tests.support import eventually
from tests.synthetic import CATALOG, TESTBED, YARDSTICK_NS, result

LONG = timedelta(hours=1)
OVER = timedelta(0)


def call(service, function, *arguments):
    """A function of the store, in a transaction of its own."""
    with service.sessions.begin() as session:
        return function(session, *arguments)


def problem(response, status):
    assert response.status_code == status, response.text
    assert response.headers["content-type"] == "application/problem+json"
    assert response.json()["status"] == status
    return response.json()["detail"]


def submit(service, submitter="someone", **sweep):
    fields = {"schemes": "rw13", "variants": "OE", "effort": "quick"} | sweep
    return submit_sweep(service, read_sweep(fields), submitter)


def job(service, job_id):
    return call(service, jobs.get_job, job_id)


def claim(service, testbed=TESTBED, lease=LONG):
    return call(service, pieces.claim_piece, testbed, lease)


def cells_of(claimed):
    return find_cells(claimed.cells, claimed.workloads, CATALOG)


def record(service, claimed, ms=1, revision=None, **options):
    """`ms` may be a function that gives a cell's times by operation."""
    times = ms if callable(ms) else lambda _: {"ms": ms}
    results = [
        result(cell, **times(cell), revision=revision, **options) for cell in cells_of(claimed)
    ]
    return call(service, pieces.record_piece, claimed, results)


def run(service, ms=1, testbed=TESTBED, revision=None, yardstick_ns=YARDSTICK_NS, **sweep):
    job_id = submit(service, **sweep)
    while claimed := claim(service, testbed):
        assert record(service, claimed, ms, revision, yardstick_ns=yardstick_ns)
    return job_id


@contextmanager
def serving(settings, port):
    """The API on a real socket."""
    # It closes no idle connection, which a client might be reusing at that moment.
    options = {"log_config": None, "timeout_keep_alive": 24 * 3600}
    config = uvicorn.Config(create_app(settings), host=LOOPBACK, port=port, **options)
    server = uvicorn.Server(config)
    thread = Thread(target=server.run)
    thread.start()
    try:
        eventually(lambda: server.started)
        yield
    finally:
        server.should_exit = True
        thread.join()


def get(api, route, **parameters):
    """The answer of a read that must succeed: decoded if it is JSON, or else its text."""
    response = api.get(route, params=parameters)
    assert response.status_code == 200, response.text
    return response.json() if parameters.get("format", "json") == "json" else response.text


def new_token(api, name, role="submitter"):
    """The headers of a request with a new token."""
    made = api.post("/tokens", json={"name": name, "role": role}).raise_for_status()
    return {"Authorization": f"Bearer {made.json()['token']}"}
