"""Sets up the server's own log, on standard error: lines to read, or one JSON object a line."""

import json
import logging
from datetime import UTC, datetime
from typing import Literal

LogFormat = Literal["text", "json"]


_STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime", "color_message"}


def _extra_fields(record: logging.LogRecord) -> dict[str, object]:
    return {key: value for key, value in vars(record).items() if key not in _STANDARD_FIELDS}


class _TextFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        fields = (f"{key}={value!r}" for key, value in _extra_fields(record).items())
        return " ".join([self.formatTime(record), record.levelname, record.message, *fields])


class _JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
        }
        fault = {"exception": self.formatException(record.exc_info)} if record.exc_info else {}
        return json.dumps(_extra_fields(record) | line | fault, default=str)


def configure_logging(format: LogFormat) -> None:
    """Send the log to standard error. Text is for a terminal, and tells only of what goes wrong."""
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonFormatter() if format == "json" else _TextFormatter())
    logging.basicConfig(handlers=[handler], force=format == "json")
    if format == "json":
        logging.captureWarnings(True)
        logging.getLogger("tabard").setLevel(logging.INFO)
