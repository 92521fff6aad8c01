"""What a running server does each hour for the data folder, besides backing it up."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import SQLAlchemyError

from tabard.store.files import upload_references
from tabard.store.storage import Storage
from tabard.store.transfer import backup_erasures

logger = logging.getLogger(__name__)

_INTERVAL_SECONDS = 3600


@contextmanager
def housekeeping(storage: Storage) -> Iterator[None]:
    """Finish erasures and delete the files that nothing needs, now and then, in a thread."""
    stop = threading.Event()

    def work() -> None:
        while not stop.is_set():
            for job in (backup_erasures.resume, upload_references.tidy):
                try:
                    job(storage)
                except (OSError, SQLAlchemyError) as error:
                    logger.error(
                        "The data folder could not be tidied, and will be later: %s", error
                    )
            stop.wait(_INTERVAL_SECONDS)

    thread = threading.Thread(target=work, name="tabard-housekeeping", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(timeout=5)
