"""Fails any test in which a rule raises unexpectedly, since the referee would play on."""

import logging
from contextlib import contextmanager
from logging.handlers import BufferingHandler
from sys import maxsize

import pytest

from tabard.engine import rule_errors


@contextmanager
def capture_logged_errors(name):
    """Yield a list that collects the errors of the named logger as they come."""
    handler, logger = BufferingHandler(maxsize), logging.getLogger(name)
    handler.setLevel(logging.ERROR)
    rule_errors.reported_errors.clear()
    logger.addHandler(handler)
    try:
        yield handler.buffer
    finally:
        logger.removeHandler(handler)


def format_log_records(records):
    return "\n".join(map(logging.Formatter().format, records))


@pytest.fixture(autouse=True)
def take_rule_errors():
    """Give a function that takes the logged rule errors. Any that are left fail the test."""
    with capture_logged_errors(rule_errors.logger.name) as records:

        def take():
            taken = {record.getMessage() for record in records}
            records.clear()
            return taken

        yield take
        if records:
            pytest.fail(format_log_records(records))
