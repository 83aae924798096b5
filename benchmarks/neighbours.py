"""Other work on the machine, for showing what it does to a figure."""

import multiprocessing
import os
import random
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from pairbench_worker.cores import measuring_cpu

Neighbour = Callable[[], None]


def _interrupt_for(seconds: float) -> None:
    """On the measuring CPU, works for 40 microseconds and sleeps for 15, again and again."""
    os.sched_setaffinity(0, {measuring_cpu()})
    Path("/proc/self/timerslack_ns").write_text("1000")
    end = time.monotonic() + seconds
    while (now := time.monotonic()) < end:
        while time.monotonic() < now + 40e-6:
            pass
        time.sleep(15e-6)


def restless() -> None:
    _interrupt_for(float("inf"))


def bursty() -> None:
    while True:
        _interrupt_for(random.uniform(0.02, 0.5))
        time.sleep(random.uniform(0.02, 0.5))


def spinning() -> None:
    os.sched_setaffinity(0, {measuring_cpu()})
    while True:
        pass


def flooding() -> None:
    """From the other CPUs, reads 256 MiB at random, and so fills the shared cache."""
    os.sched_setaffinity(0, os.sched_getaffinity(0) - {measuring_cpu()} or {measuring_cpu()})
    memory = np.ones(1 << 25)
    places = np.random.default_rng().integers(len(memory), size=1 << 22)
    while True:
        memory.take(places)


@contextmanager
def beside(*neighbours: Neighbour) -> Iterator[None]:
    context = multiprocessing.get_context("fork")
    processes = [context.Process(target=neighbour, daemon=True) for neighbour in neighbours]
    for process in processes:
        process.start()
    try:
        yield
    finally:
        for process in processes:
            process.kill()
            process.join()
