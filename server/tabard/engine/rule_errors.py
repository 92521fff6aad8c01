"""Logs errors in a rule system's code, and lets play go on without the part that failed.

Refusing instead would leave the world unplayable for good.
"""

import logging
import traceback
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

logger = logging.getLogger(__name__)
reported_errors: set[tuple[str, str, int | None]] = set()


def log_rule_error(what: str, error: Exception) -> None:
    """Log an error once for each line of code, since every view would meet it again.

    `what` says which rule failed, and must name no record.
    """
    *_, (frame, line) = traceback.walk_tb(error.__traceback__)
    if (key := (what, frame.f_code.co_filename, line)) not in reported_errors:
        reported_errors.add(key)
        logger.error("%s failed; play goes on without it.", what, exc_info=error)


def call_with_fallback(what: str, call: Callable[[], T], fallback: Callable[[], T]) -> T:
    """Return `call()`, or log its error and return `fallback()`."""
    try:
        return call()
    except Exception as error:
        log_rule_error(what, error)
    return fallback()
