"""PostgreSQL's LISTEN and NOTIFY. Whoever is not listening at that moment misses the notice."""

import base64
import logging
import threading
import zlib
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import closing
from typing import Any

from sqlmodel import Session

from tabard.store.sql.database import Database

logger = logging.getLogger(__name__)

_MAX_FRAGMENT_BYTES = 7900
"""A payload must stay under 8,000 bytes."""
_POLL_SECONDS, _RECONNECT_SECONDS = 0.1, 0.25
_NOTIFY = "SELECT pg_notify(c, p) FROM unnest(%s::text[], %s::text[]) AS notices(c, p)"


def send(session: Session, notices: Mapping[str, bytes]) -> None:
    """Send notices of any size, by channel. One statement's pieces arrive together and in order."""
    pieces = [(channel, piece) for channel, data in notices.items() for piece in _fragments(data)]
    session.connection().exec_driver_sql(_NOTIFY, tuple(map(list, zip(*pieces, strict=True))))


def _fragments(data: bytes) -> Iterator[str]:
    text = base64.b64encode(zlib.compress(data, 1)).decode()
    starts = range(0, len(text), _MAX_FRAGMENT_BYTES)
    for left, start in zip(reversed(range(len(starts))), starts, strict=True):
        yield f"{left} {text[start : start + _MAX_FRAGMENT_BYTES]}"


class NoticeListener(threading.Thread):
    """Listens for notices, reconnects when it must, and calls back from its own thread.

    It is a thread since psycopg cannot run on Windows' event loop.
    """

    def __init__(
        self,
        database: Database,
        channels: Collection[str],
        on_listening: Callable[[], object],
        on_notice: Callable[[str, bytes], object],
    ) -> None:
        super().__init__(name="tabard-listen", daemon=True)
        self._database, self._channels = database, channels
        self._on_listening, self._on_notice = on_listening, on_notice
        self._stopped = threading.Event()
        self._disconnected = False

    def stop(self) -> None:
        self._stopped.set()

    def run(self) -> None:
        while not self._stopped.is_set():
            try:
                with closing(self._database.detached_connection()) as connection:
                    self._listen(connection)
            except Exception as error:
                if not self._disconnected and not self._stopped.is_set():
                    logger.warning("The other nodes cannot be heard: %s", error)
                self._disconnected = True
                self._stopped.wait(_RECONNECT_SECONDS)

    def _listen(self, connection: Any) -> None:
        connection.autocommit = True
        for channel in self._channels:
            connection.execute(f"LISTEN {channel}")
        self._disconnected = False
        self._on_listening()
        pieces: list[str] = []
        while not self._stopped.is_set():
            for notice in connection.notifies(timeout=_POLL_SECONDS):
                left, _, piece = notice.payload.partition(" ")
                pieces.append(piece)
                if left == "0":
                    text, pieces = "".join(pieces), []
                    self._on_notice(notice.channel, zlib.decompress(base64.b64decode(text)))
