"""Faults of a rule that play goes on without, since refusing would shut the table for good."""

import logging
import traceback
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

logger = logging.getLogger(__name__)
reported_errors: set[tuple[str, str, int | None]] = set()


def log_rule_error(what: str, error: Exception) -> None:
    """Once for each line of code, since every view would meet it again. `what` names no record."""
    *_, (frame, line) = traceback.walk_tb(error.__traceback__)
    if (key := (what, frame.f_code.co_filename, line)) not in reported_errors:
        reported_errors.add(key)
        logger.error("%s failed; play goes on without it.", what, exc_info=error)


def call_with_fallback(what: str, work: Callable[[], T], instead: Callable[[], T]) -> T:
    try:
        return work()
    except Exception as error:
        log_rule_error(what, error)
    return instead()
