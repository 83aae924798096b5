"""`pairbench worker`, for tests that need real rounds and do not care about their times.

It takes few samples in each round.
"""

import os
import sys
from dataclasses import replace
from unittest.mock import patch

from pairbench.model import EFFORTS
from pairbench_worker import measuring

COMMAND = [sys.executable, "-P", __file__]
# Another compiler would make a second testbed too, at the price of building RELIC again.
ANOTHER_CPU = "--another-cpu"
STOPPING = "The worker has been told to stop"


def few_samples():
    brief = {"min_samples": 1, "enough_ms": 0, "limit_ms": 0}
    return patch.dict(EFFORTS, {name: replace(each, **brief) for name, each in EFFORTS.items()})


def never_too_busy():
    return patch.object(measuring, "why_unsound", lambda _: None)


def on_another_cpu():
    find = measuring.find_testbed
    another = {"cpu_model": "Another"}
    return patch.object(measuring, "find_testbed", lambda b: find(b).model_copy(update=another))


def main():
    from celery.signals import worker_shutting_down

    from pairbench_cli.main import app

    # Imported first, so that its own receiver of the signal runs before this one.
    from pairbench_worker.app import worker

    @worker_shutting_down.connect
    def tell(**_):
        if worker.stopping.is_set():
            os.write(2, f"{STOPPING}\n".encode())

    if ANOTHER_CPU in sys.argv:
        on_another_cpu().start()
    with few_samples():
        app(["worker"])


if __name__ == "__main__":
    main()
