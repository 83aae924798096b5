"""Loading the shipped figures as the service starts."""

from pairbench.services.connections import connect
from pairbench.services.settings import Settings
from pairbench.services.starter import STARTER_FILE, set_starter
from pairbench_cli.terminal import say


def prepare_starter(settings: Settings) -> None:
    content = STARTER_FILE.read_bytes() if settings.starter else None
    with connect(settings) as service, service.sessions.begin() as session:
        testbed = set_starter(session, content)
    if testbed:
        say(
            f"Loaded figures from another machine, the pairbench developers' {testbed.cpu_model}. "
            "They answer a question until figures from this one cover as much."
        )
