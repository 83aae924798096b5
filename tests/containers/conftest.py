"""`make test-containers` runs these, with the images built and in a network of their own."""

import os
import shutil
import subprocess
from threading import Event, Thread

import pytest

from pairbench_cli.children import child
from tests.support import output


@pytest.fixture(scope="session", autouse=True)
def engine_service(tmp_path_factory):
    """Podman behind Docker's interface, for Compose and for Docker's client."""
    folder = tmp_path_factory.mktemp("engine")
    os.environ["DOCKER_HOST"] = address = f"unix://{folder}/socket"
    # Whatever a run that was killed has left.
    output("podman", "rm", "--all", "--force", "--time=0")
    output("podman", "volume", "rm", "--all")
    command = ["podman", "system", "service", "--time=0", address]
    with child("Podman", command, folder / "log") as service:
        service.wait_ready((folder / "socket").exists)
        yield


@pytest.fixture(scope="module")
def health_checks():
    """Podman leaves their timing to systemd, which this namespace lacks."""
    finished = Event()

    def check():
        while not finished.wait(5):
            for container in output("podman", "ps", "--quiet").split():
                command = ["podman", "healthcheck", "run", container]
                subprocess.run(command, capture_output=True, check=False)

    thread = Thread(target=check)
    thread.start()
    yield
    finished.set()
    thread.join()


@pytest.fixture(params=["podman", "docker"])
def engine(request):
    if not shutil.which(request.param):
        pytest.skip(f"{request.param} is not installed")
    return request.param
