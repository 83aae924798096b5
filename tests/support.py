"""Helpers for tests that run real processes."""

import asyncio
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
from typer.testing import CliRunner

from pairbench_cli.children import LOOPBACK
from pairbench_cli.main import app

ROOT = Path(__file__).resolve().parent.parent
PAIRBENCH = Path(sys.executable).with_name("pairbench")
# It only keeps a broken test from hanging: a sound one may wait for the builds of others.
PATIENCE_SECONDS = 900


def eventually(condition, seconds=PATIENCE_SECONDS):
    """Waits for a condition. It asks less and less often, since asking takes CPU time too."""
    start = time.monotonic()
    while not condition():
        waited = time.monotonic() - start
        assert waited < seconds, "the condition never came true"
        time.sleep(min(max(waited / 10, 0.05), 0.5))


def _parents():
    """The parent of every live process."""
    parents = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, parent = stat.read_text(errors="replace").rpartition(")")[2].split()[:2]
            if state != "Z":
                parents[int(stat.parent.name)] = int(parent)
    return parents


def descendants(pid):
    parents, found = _parents(), {pid}
    while more := {child for child, parent in parents.items() if parent in found} - found:
        found |= more
    return found - {pid}


def alive(pids):
    return set(pids) & set(_parents())


def command_line(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/cmdline").read_text(errors="replace").replace("\0", " ")
    return ""


def pairbench(*arguments, **options):
    command = [PAIRBENCH, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)


def pairbench_in_process(*arguments, input=None):
    """As `pairbench`, without the seconds that a new interpreter takes."""
    words = [*map(str, arguments)]
    done = CliRunner().invoke(app, words, input=input, catch_exceptions=False)
    return subprocess.CompletedProcess(words, done.exit_code, done.stdout, done.stderr)


def api_client(port, token):
    """It drops an idle connection well before the server does, so the two never race."""
    return httpx.Client(
        base_url=f"http://{LOOPBACK}:{port}/api/v1",
        headers={"Authorization": f"Bearer {token}"},
        limits=httpx.Limits(keepalive_expiry=1),
        trust_env=False,
        timeout=PATIENCE_SECONDS,
    )


def run_async(coroutine):
    """In a new thread, because Playwright may have an event loop in this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


def script(path, body):
    """Write an executable shell script."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def output(*command, **options):
    """What a command prints. It must succeed."""
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def compile_latex(body, folder):
    """Runs pdflatex on an article with only booktabs, and returns its log."""
    preamble = r"\documentclass{article}\usepackage{booktabs}\begin{document}"
    (folder / "paper.tex").write_text(f"{preamble}\nText.\n{body}\n\\end{{document}}\n")
    return output("pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper", cwd=folder)


def cases(every, exhaustive, name=str):
    """A test's parameters, of which those in `exhaustive` run only with --exhaustive."""
    mark = pytest.mark.exhaustive
    return [pytest.param(c, id=name(c), marks=[mark] if c in exhaustive else []) for c in every]
