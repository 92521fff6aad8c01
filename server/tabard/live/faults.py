"""What a person is told when something other than their request is at fault."""

import logging

from sqlalchemy.exc import SQLAlchemyError

from tabard_protocol.refusals import Refusal

logger = logging.getLogger(__name__)


def as_refusal(error: Exception) -> Refusal:
    """A refusal as it is; any other error is logged, and told without its details."""
    if isinstance(error, Refusal):
        return error
    logger.error("A request failed.", exc_info=error)
    stored = isinstance(error, SQLAlchemyError | OSError)
    return Refusal("storage_failed" if stored else "server_fault")
