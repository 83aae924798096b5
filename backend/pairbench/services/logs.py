"""Logs as JSON lines on standard error, for our own messages and those of libraries alike."""

import logging
import re

from structlog import contextvars, processors, stdlib
from structlog.typing import EventDict

from pairbench.model.tokens import PREFIX
from pairbench.services.settings import Settings

_URL_PASSWORD = r"(?P<kept>://[^\s:/]*:)\S+(?=@)"


def json_formatter(settings: Settings) -> logging.Formatter:
    """Formats a record as JSON, with its `extra` and the bound context variables as fields."""
    own = [re.escape(settings.token.get_secret_value())] if settings.token else []
    secret = re.compile("|".join([_URL_PASSWORD, *own, rf"\b{PREFIX}\w+"]))

    def redact(_logger: object, _method: str, line: EventDict) -> EventDict:
        """Removes secrets, which a library's message or an exception may quote."""
        for field in line.keys() & {"message", "exception"}:
            line[field] = secret.sub(r"\g<kept>***", line[field])
        line.pop("color_message", None)  # Uvicorn's copy, for terminals.
        return line

    return stdlib.ProcessorFormatter(
        processors=[
            processors.TimeStamper(fmt="iso", key="time"),
            stdlib.add_log_level,
            stdlib.add_logger_name,
            stdlib.ExtraAdder(),
            contextvars.merge_contextvars,
            stdlib.ProcessorFormatter.remove_processors_meta,
            processors.format_exc_info,
            processors.EventRenamer("message"),
            redact,
            processors.JSONRenderer(),
        ]
    )


def log_as_json(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(json_formatter(settings))
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
    logging.captureWarnings(True)
    # Or else the periodic task would add three lines every few seconds.
    logging.getLogger("celery").setLevel(logging.WARNING)
