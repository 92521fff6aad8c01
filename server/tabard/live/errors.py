"""Turns unexpected errors into the refusals that people are shown."""

import logging

from tabard.store.sql.async_database import CommitInDoubt
from tabard.store.sql.database import STORAGE_ERRORS
from tabard_protocol.refusals import Refusal

logger = logging.getLogger(__name__)


def as_refusal(error: Exception) -> Refusal:
    """Return a refusal as it is. Log any other error, and return a refusal without its details."""
    if isinstance(error, Refusal):
        return error
    logger.error("A request failed.", exc_info=error)
    if isinstance(error, CommitInDoubt):
        return Refusal("storage_unsure")
    return Refusal("storage_failed" if isinstance(error, STORAGE_ERRORS) else "server_fault")
