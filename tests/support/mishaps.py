"""The referee plays on without a rule that fails. No test may have that happen unawares."""

import logging
from contextlib import contextmanager
from logging.handlers import BufferingHandler
from sys import maxsize

import pytest

from tabard.engine import mishaps as contained


@contextmanager
def errors_logged(name):
    """The records, as they come."""
    handler, logger = BufferingHandler(maxsize), logging.getLogger(name)
    handler.setLevel(logging.ERROR)
    contained.reported.clear()
    logger.addHandler(handler)
    try:
        yield handler.buffer
    finally:
        logger.removeHandler(handler)


def in_full(records):
    return "\n".join(map(logging.Formatter().format, records))


@pytest.fixture(autouse=True)
def mishaps():
    """A test that expects some calls this, which takes their messages."""
    with errors_logged(contained.logger.name) as records:

        def take():
            taken = {record.getMessage() for record in records}
            records.clear()
            return taken

        yield take
        if records:
            pytest.fail(in_full(records))
