"""The referee plays on without a rule that fails. No test may have that happen unawares."""

import logging
from contextlib import contextmanager
from logging.handlers import BufferingHandler
from sys import maxsize

import pytest

from tabard.engine import rule_errors as contained


@contextmanager
def capture_logged_errors(name):
    """The records, as they come."""
    handler, logger = BufferingHandler(maxsize), logging.getLogger(name)
    handler.setLevel(logging.ERROR)
    contained.reported_errors.clear()
    logger.addHandler(handler)
    try:
        yield handler.buffer
    finally:
        logger.removeHandler(handler)


def format_log_records(records):
    return "\n".join(map(logging.Formatter().format, records))


@pytest.fixture(autouse=True)
def mishaps():
    """A test that expects some calls this, which takes their messages."""
    with capture_logged_errors(contained.logger.name) as records:

        def take():
            taken = {record.getMessage() for record in records}
            records.clear()
            return taken

        yield take
        if records:
            pytest.fail(format_log_records(records))
