"""A running server's hourly jobs: backups, unfinished erasures, and files that nothing needs."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial

from tabard.store.files import upload_references
from tabard.store.sql.database import STORAGE_ERRORS
from tabard.store.storage import Storage
from tabard.store.transfer import backup_erasures

logger = logging.getLogger(__name__)

_INTERVAL_SECONDS = 3600


@contextmanager
def housekeeping(storage: Storage, *, backups: bool) -> Iterator[None]:
    """Run the jobs until the block ends. Backups have their own thread, since they may be long."""
    with (
        _run_hourly("tabard-housekeeping", lambda _: _tidy(storage)),
        _run_hourly("tabard-backups", partial(_back_up, storage)) if backups else nullcontext(),
    ):
        yield


@contextmanager
def _run_hourly(name: str, job: Callable[[threading.Event], None]) -> Iterator[None]:
    """Run `job` at once and then each hour, in a thread. Its argument is set when it must stop."""
    stop = threading.Event()

    def repeat() -> None:
        while not stop.is_set():
            job(stop)
            stop.wait(_INTERVAL_SECONDS)

    thread = threading.Thread(target=repeat, name=name, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(timeout=5)


def _tidy(storage: Storage) -> None:
    for job in (backup_erasures.resume, upload_references.tidy):
        try:
            job(storage)
        except STORAGE_ERRORS as error:
            logger.error("The data folder could not be tidied, and will be later: %s", error)


def _back_up(storage: Storage, stop: threading.Event) -> None:
    try:
        storage.backups.make_if_due(storage.database, stop.is_set)
    except STORAGE_ERRORS as error:
        if not stop.is_set():
            logger.error("The daily backup failed, and will be tried again: %s", error)
